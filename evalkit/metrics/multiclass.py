"""Many classes: one two-class table for each, and the ways to average them."""

from functools import cached_property
from typing import Any

import numpy as np

from evalkit.checks.columns import non_negative, paired
from evalkit.checks.labels import MAX_CLASSES, encode, many_classes
from evalkit.metrics.confusion import Confusion, divide, from_cells, measure
from evalkit.metrics.display import Rows, Tabular, count
from evalkit.metrics.intervals import LEVEL, Interval
from evalkit.metrics.names import metric_name

_CLASSES_SHOWN = 25


class ClassMetrics:
    """Every metric of many classes, from three totals for each class."""

    voters: np.ndarray  # the classes that a macro average is taken over

    def totals(self) -> list[np.ndarray]:
        """The diagonal, row sums and column sums. For many matrices each is [class, matrix]."""
        raise NotImplementedError

    def one_against_rest(self) -> list[np.ndarray]:
        """Each class's TP, FN, FP and TN."""
        right, true, called = self.totals()
        cells = right, true - right, called - right, true.sum(0) - true - called + right
        return [np.maximum(cell, 0) for cell in cells]  # fractional counts can round below zero

    def macro(self, metric: str, **settings: float) -> Any:
        """One vote for each class. Undefined if the metric is undefined for any class."""
        values = _to_average(self.one_against_rest(), metric, settings)
        return divide(values[self.voters].sum(0), len(self.voters))

    def micro(self, metric: str, **settings: float) -> Any:
        """One vote for each case: the metric of the pooled counts."""
        return _to_average([cell.sum(0) for cell in self.one_against_rest()], metric, settings)

    def weighted(self, metric: str, **settings: float) -> Any:
        """Each class votes in proportion to its true size."""
        values = _to_average(self.one_against_rest(), metric, settings)
        _, true, _ = self.totals()
        return divide(np.where(true > 0, values * true, 0).sum(0), true.sum(0))

    @property
    def accuracy(self) -> Any:
        right, true, _ = self.totals()
        return divide(right.sum(0), true.sum(0))

    @property
    def mcc(self) -> Any:
        """Gorodkin's form of MCC for many classes."""
        right, true, called = (1.0 * total for total in self.totals())  # integers would overflow
        n = true.sum(0)
        spread = np.sqrt((true * (n - true)).sum(0) * (called * (n - called)).sum(0))
        agreement = right.sum(0) * n - (true * called).sum(0)
        return divide(np.clip(agreement, -spread, spread), spread)


class Multiclass(ClassMetrics, Tabular):
    """A confusion matrix with a row for each true class and a column for each predicted one."""

    def __init__(self, *, matrix: Any, labels: Any = None) -> None:
        if not bool(np.iterable(matrix)) or not len(matrix):
            raise ValueError("matrix has no rows. It needs one row of counts for each class.")
        if len(matrix) > MAX_CLASSES:
            raise ValueError(f"matrix has {len(matrix):,} classes; the limit is {MAX_CLASSES:,}.")
        if hasattr(matrix, "columns"):
            _check_crosstab(matrix)
            labels, matrix = matrix.index if labels is None else labels, matrix.to_numpy()
        if any(np.shape(row) != (len(matrix),) for row in matrix):
            raise ValueError("matrix must be square: one row and one column for each class.")
        self.matrix = non_negative(matrix, "A count in matrix")
        self.labels = list(range(len(matrix)) if labels is None else labels)
        if not len(set(self.labels)) == len(self.labels) == len(matrix):
            raise ValueError(f"labels needs {len(matrix)} different names, one for each row.")
        self.voters = np.arange(len(matrix))
        self.grouped_rows: Any = None

    @classmethod
    def from_labels(cls, y_true: Any, y_pred: Any, *, groups: Any = None) -> "Multiclass":
        """Count true labels against predicted ones. A label in either column is a class."""
        y_true, y_pred, groups = paired(y_true=y_true, y_pred=y_pred, groups=groups)
        truth, predicted = encode(y_true, "y_true"), encode(y_pred, "y_pred")
        labels = many_classes(truth, predicted)
        true, called, size = truth.places_among(labels), predicted.places_among(labels), len(labels)
        matrix = np.bincount(true * size + called, minlength=size * size).reshape(size, size)
        classes = cls(matrix=matrix, labels=labels)
        if groups is not None:
            from evalkit.metrics.grouped_rows import GroupedClasses, group_codes

            classes.grouped_rows = GroupedClasses(truth, predicted, group_codes(groups))
        return classes

    def totals(self) -> list[np.ndarray]:
        return [self.matrix.diagonal(), self.matrix.sum(1), self.matrix.sum(0)]

    @cached_property
    def per_class(self) -> Confusion:
        """Each class against all the rest, in the order of `labels`."""
        entries = "class", np.array(self.labels, dtype=object)
        return from_cells(self.one_against_rest(), entries=entries, grouped_rows=self.grouped_rows)

    def interval(
        self, metric: str, *, average: str | None = None, level: float = LEVEL, **settings: float
    ) -> Interval:
        """A 95% interval, as in interval("f1", average="macro") or interval("accuracy")."""
        from evalkit.metrics.class_intervals import class_interval

        return class_interval(self, metric_name(metric), average, level, **settings)

    def rows_and_notes(self) -> tuple[Rows, list[str]]:
        shown = self.labels[:_CLASSES_SHOWN]
        rows = [["", *(f"called {label}" for label in shown)]]
        for label, row in zip(shown, self.matrix, strict=False):
            rows.append([f"truly {label}", *map(count, row[: len(shown)])])
        cut = f"Showing {len(shown)} of {len(self.labels):,} classes; .matrix has them all."
        return rows, [cut] if len(shown) < len(self.labels) else []


def _check_crosstab(frame: Any) -> None:
    if list(frame.index) != list(frame.columns):
        raise ValueError("matrix must name the same classes in its rows and its columns.")
    named_as_total = str(frame.index[-1]).casefold() in ("all", "total")
    if named_as_total and len(frame) > 2 and (frame.iloc[:-1].sum() == frame.iloc[-1]).all():
        raise ValueError("The last row and column are totals. Leave out margins=True.")


def _to_average(cells: list[np.ndarray], metric: str, settings: dict[str, float]) -> Any:
    if metric_name(metric) == "accuracy":
        raise ValueError("Accuracy is not averaged over classes. Use .accuracy, with no average.")
    return measure(from_cells(cells), metric, **settings)
