"""Two models on the same cases: is the gap between them more than noise?"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from evalkit.checks.columns import as_scores, check_share, paired
from evalkit.checks.labels import encode, group_codes, two_classes
from evalkit.metrics import exact, intervals
from evalkit.metrics.confusion import count_cells, from_cells, measure
from evalkit.metrics.display import Rows, Tabular, number, percent
from evalkit.metrics.intervals import JEFFREYS, LEVEL, Cells, Statistic
from evalkit.metrics.names import DESCRIBED, check_settings, limits, metric_name
from evalkit.metrics.scores import Scores


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """A metric for models a and b, and an interval for b - a, or `why` there is none."""

    metric: str
    a: float
    b: float
    low: float = math.nan
    high: float = math.nan
    why: str = ""
    level: float = LEVEL
    average: str | None = None

    @property
    def difference(self) -> float:
        return self.b - self.a

    @property
    def verdict(self) -> str | None:
        """Either "a is better", "b is better" or "cannot tell"; None for an undefined metric."""
        if math.isnan(self.difference):
            return None
        if self.why or self.low <= 0 <= self.high:
            return "cannot tell"
        b_is_better = self.high < 0 if self.metric == "cost" else self.low > 0
        return "b is better" if b_is_better else "a is better"

    def rows_and_notes(self) -> tuple[Rows, list[str]]:
        name, undefined_when = DESCRIBED[self.metric]
        if self.average:
            name = f"{self.average} {name}"
        values = {"model a": self.a, "model b": self.b, "difference, b - a": self.difference}
        rows = [["", name], *([row, number(value, 3)] for row, value in values.items())]
        if self.verdict is None:
            return rows, [f"No verdict: {name} is undefined when {undefined_when}."]
        if self.why:
            return rows, [f"Verdict: {self.verdict}. There are {self.why}."]
        span = intervals.Interval(self.low, self.high)
        interval = f"{percent(self.level)} interval for the difference: {span!r}."
        return rows, [f"{interval} Verdict: {self.verdict}."]


def compare(
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    metric: str,
    positive: Any = None,
    groups: Any = None,
    level: float = LEVEL,
    **settings: Any,
) -> Comparison:
    """Compare two models case by case. "auc" takes scores; the other metrics take labels.

    For more than two classes, ask for "accuracy" or give `average=`, such as "macro".
    """
    metric = metric_name(metric)
    labels, a, b, groups = paired(y_true=y_true, pred_a=pred_a, pred_b=pred_b, groups=groups)
    if metric == "average_precision":
        raise ValueError("Average precision has no paired comparison. Compare scores by 'auc'.")
    if metric == "auc":
        from evalkit.metrics.ranking import compare_aucs

        check_settings(metric, settings)
        a, b = as_scores(a, "pred_a"), as_scores(b, "pred_b")
        first = Scores(labels, a, positive=positive, groups=groups)
        return compare_aucs(first, Scores(labels, b, positive=positive), level=level)
    truth, a, b = encode(labels, "y_true"), encode(a, "pred_a"), encode(b, "pred_b")
    groups = group_codes(groups)
    many_classes = positive is None and len(truth.classes) > 2
    if "average" in settings or (many_classes and metric == "accuracy"):
        from evalkit.metrics.class_intervals import compare_classes

        return compare_classes(truth, a, b, metric, groups=groups, level=level, **settings)
    positive, _ = two_classes(positive, truth, a, b)
    joint = joint_counts(
        truth.equal_to(positive), a.equal_to(positive), b.equal_to(positive), groups
    )
    return compare_counts(joint, metric, level=level, **settings)


def joint_counts(
    actual: np.ndarray, flagged_a: Any, flagged_b: Any, groups: np.ndarray | None = None
) -> np.ndarray:
    """Counts by [truth, a's call, b's call], where 0 is positive, and then by group if any.

    Flags are one for each row, one for all rows, or [repeat, row] for the average of the repeats.
    """
    cell = np.uint8(4) * ~actual + np.uint8(2) * np.invert(flagged_a) + np.invert(flagged_b)
    counts = count_cells(cell, 8, groups)
    return counts.reshape(2, 2, 2, *counts.shape[1:])


def compare_counts(
    joint: np.ndarray,
    metric: str,
    *,
    prevalence: float | None = None,
    level: float = LEVEL,
    **settings: float,
) -> Comparison:
    """The comparison from `joint_counts`, at their own prevalence or another."""
    metric, by_group = metric_name(metric), joint.reshape(8, -1)
    if prevalence is not None:
        prevalence = check_share(prevalence, "prevalence")
    truth, *calls = np.indices((2, 2, 2)).reshape(3, 8)
    cells = Cells(
        counts=by_group.sum(1),
        prior=np.full(8, JEFFREYS),
        classes=np.eye(2)[:, truth],
        totals=[np.eye(4)[:, 2 * truth + call] for call in calls],
        by_group=by_group if joint.ndim == 4 else None,
    )

    def value(four_counts: np.ndarray) -> Any:
        table = from_cells(four_counts)
        moved = table if prevalence is None else table.at_prevalence(prevalence)
        return measure(moved, metric, **settings)

    return compare_cells(cells, value, metric, level, settings)


def compare_cells(
    cells: Cells, value: Statistic, metric: str, level: float, settings: dict[str, float]
) -> Comparison:
    """Draw tables of both models' calls at once, and keep the middle of the differences."""
    least, most = limits(metric, **settings)
    of_a, of_b = cells.totals
    a, b = value(of_a @ cells.counts), value(of_b @ cells.counts)
    if math.isnan(b - a):
        return Comparison(metric, a, b)
    effect = cells.design_effect(value)
    if effect.why:
        return Comparison(metric, a, b, why=effect.why)
    cells = cells._replace(counts=cells.counts / effect.rows)

    def gap(drawn: np.ndarray) -> np.ndarray:
        return value(of_b @ drawn) - value(of_a @ drawn)

    draws = intervals.draw(cells.counts + cells.prior, gap)
    low, high = intervals.widened(draws, b - a, (least - most, most - least), level)
    if not low <= 0 <= high and exact.gap_may_be_luck(cells, value, level):
        low, high = intervals.holding(low, high, 0)
    return Comparison(metric, a, b, low, high, level=level)
