"""What the scores show before any threshold is chosen."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from evalkit.metrics.ranking import compare_aucs
from evalkit.metrics.scores import Scores
from evalkit.own_model.reporting.inputs.cases import Cases
from evalkit.own_model.reporting.inputs.options import Use
from evalkit.own_model.reporting.judging.contests import contest, paired, unpaired
from evalkit.own_model.reporting.judging.findings import Contest, Estimate, Results
from evalkit.own_model.reporting.judging.measures import (
    recall_at,
    scores_of,
)

DOUBT = "a column of scores may not be what it seems"


class Ranking(NamedTuple):
    results: Results
    contests: list[Contest]
    confidences: dict[str, float]


def find_ranking(cases: Cases, use: Use) -> Ranking:
    scores = {n: scores_of(cases.actual, s, cases.groups) for n, s in cases.scores.items()}
    results = {name: _measures(each, use.specificity) for name, each in scores.items()}
    uncut = {name: each for name, each in scores.items() if name not in use.thresholds}
    confidences = find_confidences(cases, uncut)
    contests = _contests(scores, results, use.specificity, DOUBT if confidences else "")
    return Ranking(results, contests, confidences)


def _measures(scores: Scores, specificity: float | None) -> dict[str, Estimate]:
    """The measures that need no threshold."""
    found = {
        "AUC": Estimate.of(scores.auc, scores.interval("auc")),
        "average precision": Estimate.of(
            scores.average_precision, scores.interval("average_precision")
        ),
    }
    if specificity:
        found[recall_at(specificity)] = Estimate.of(
            scores.recall_at(specificity=specificity),
            scores.interval("recall", specificity=specificity),
        )
    return found


def _contests(
    scores: dict[str, Scores], ranking: Results, specificity: float | None, doubt: str
) -> list[Contest]:
    """The contests that need no threshold, with the one that the user asked for first."""
    if not scores:
        return []
    aucs = {name: ranking[name]["AUC"] for name in scores}
    on_auc = contest(
        "AUC",
        aucs,
        0.5,
        difference=lambda a, b, level: paired(compare_aucs(scores[a], scores[b], level=level)),
        beats_baseline=lambda name, level: scores[name].interval("auc", level=level).low > 0.5,
        withheld=doubt,
    )
    if not specificity:
        return [on_auc]
    recalls = {name: ranking[name][recall_at(specificity)] for name in scores}

    def recall(name: str, level: float) -> Estimate:
        span = scores[name].interval("recall", specificity=specificity, level=level)
        return Estimate(recalls[name].value, *span)

    on_recall = contest(
        recall_at(specificity),
        recalls,
        1 - specificity,
        difference=lambda a, b, level: unpaired(recall(a, level), recall(b, level)),
        beats_baseline=lambda name, level: recall(name, level).low > 1 - specificity,
        withheld=doubt,
    )
    return [on_recall, on_auc]


def find_confidences(cases: Cases, uncut: Mapping[str, Scores]) -> dict[str, float]:
    """Scores that may be the confidence in the predicted class, which runs from 0.5 towards 1.

    Beside predicted labels we can check, by turning the score round wherever they say negative.
    """
    suspects = {}
    for name in uncut:
        in_percent = cases.scores[name].max() > 1
        scores, auc = cases.scores[name] / (100 if in_percent else 1), uncut[name].auc
        if not (0.5 <= scores.min() < scores.max() <= 1 and scores.max() > 0.75 and auc < 0.9):
            continue
        turned = [
            roc_auc_score(cases.actual, np.where(calls == 1, scores, 1 - scores))
            for calls in cases.calls.values()
        ]
        if turned and max(turned) > auc:
            suspects[name] = max(turned)
        elif not turned and not in_percent:  # much else runs from 50 to 100
            suspects[name] = math.nan
    return suspects
