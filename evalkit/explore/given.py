"""Checks on what a learner hands to a figure."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from evalkit.explore.formulas import WORKING
from evalkit.metrics.confusion import Confusion
from evalkit.metrics.scores import Scores


def one_table(table: Any) -> Confusion:
    if not isinstance(table, Confusion) or np.ndim(table.tp):
        raise ValueError(
            "This figure needs one table: ek.Confusion.from_labels(y_true, y_pred, positive=...)."
        )
    return table


def some_scores(scores: Any) -> Scores:
    if not isinstance(scores, Scores):
        raise ValueError("This figure needs scores: ek.Scores(y_true, y_score, positive=...).")
    if not min(scores.class_sizes):
        raise ValueError("This figure needs cases of both classes, but y_true holds only one.")
    return scores


def named_models(models: Any) -> dict[str, Scores]:
    if not isinstance(models, Mapping) or not 1 <= len(models) <= 3:
        raise ValueError('This figure needs one to three named models: {"tree": ek.Scores(...)}.')
    first, *others = map(some_scores, models.values())
    if not all(np.array_equal(first.is_positive, other.is_positive) for other in others):
        raise ValueError(
            "Judge the models on the same cases in the same order, with the same positive class."
        )
    return {str(name): scores for name, scores in models.items()}


def named_presets(presets: Any, example: str) -> dict[str, Any]:
    if presets is not None and not isinstance(presets, Mapping):
        raise ValueError(f"presets gives each button a name, as in presets={example}.")
    return {str(name): value for name, value in (presets or {}).items()}


def metric_names(metrics: Any) -> list[str]:
    """One metric's name or several, each of which needs nothing but a table."""
    names = list(metrics) if np.iterable(metrics) and not isinstance(metrics, str) else [metrics]
    if not names or any(str(name) not in WORKING for name in names):
        raise ValueError(f"This figure can show {', '.join(WORKING)}, but not {metrics!r}.")
    return list(dict.fromkeys(names))
