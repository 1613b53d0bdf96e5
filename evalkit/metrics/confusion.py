"""Four counts, and every metric as one line on them. The counts may be arrays."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from evalkit.checks.columns import check_costs, check_share, is_number, non_negative, paired
from evalkit.checks.labels import encode, two_classes
from evalkit.metrics import exact, intervals
from evalkit.metrics.display import Rows, Tabular, count, number, percent
from evalkit.metrics.intervals import LEVEL, Interval
from evalkit.metrics.names import METRICS, check_settings, limits, metric_name

CELLS = ("tp", "fn", "fp", "tn")
_ROWS_SHOWN = 20


def divide(top: Any, bottom: Any) -> Any:
    """Division in which 0/0 is NaN, quietly, and a single number is a plain float."""
    with np.errstate(invalid="ignore", divide="ignore"):
        result = np.divide(top, bottom)
    return result if result.ndim else float(result)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Confusion(Tabular):
    """A two-class confusion matrix: found (tp), missed (fn), false alarms (fp), cleared (tn).

    With arrays for counts it is many tables at once, and each metric is an array.
    """

    tp: Any
    fn: Any
    fp: Any
    tn: Any
    positive: Any = "positive"
    negative: Any = "negative"
    # What an array's entries stand for: a heading, and a name or number for each.
    entries: tuple[str, Any] | None = None
    # Counts moved to another prevalence are not observations; intervals need the originals.
    observed: "Confusion | None" = None
    # If the rows came in groups, the GroupedRows that an interval must allow for.
    grouped_rows: Any = None

    def __post_init__(self) -> None:
        counts = [non_negative(getattr(self, cell), f"The count {cell}") for cell in CELLS]
        shapes = {np.shape(cell) for cell in counts}
        if len(shapes - {()}) > 1:
            raise ValueError(f"The four counts have different lengths: {sorted(shapes)}.")
        if len(shapes) > 1:
            counts = list(np.broadcast_arrays(*counts))
        for cell, value in zip(CELLS, counts, strict=True):
            object.__setattr__(self, cell, value)

    @classmethod
    def from_labels(
        cls, y_true: Any, y_pred: Any, *, positive: Any = None, groups: Any = None
    ) -> "Confusion":
        """Count true labels against predicted ones. `positive` is the class you look for.

        `groups` says which rows belong together, such as the samples of one patient.
        """
        y_true, y_pred, groups = paired(y_true=y_true, y_pred=y_pred, groups=groups)
        truth, predicted = encode(y_true, "y_true"), encode(y_pred, "y_pred")
        positive, negative = two_classes(positive, truth, predicted)
        actual, flagged = truth.equal_to(positive), predicted.equal_to(positive)
        if groups is not None:
            from evalkit.metrics.grouped_rows import count_flags, group_codes

            codes = group_codes(groups)
            return count_flags(actual, flagged, codes, positive=positive, negative=negative)
        tp = np.count_nonzero(actual & flagged)
        fn, fp = np.count_nonzero(actual) - tp, np.count_nonzero(flagged) - tp
        tn = len(actual) - tp - fn - fp
        return cls(tp=tp, fn=fn, fp=fp, tn=tn, positive=positive, negative=negative)

    @property
    def counts(self) -> tuple[Any, Any, Any, Any]:
        return self.tp, self.fn, self.fp, self.tn

    @property
    def n(self) -> Any:
        return self.tp + self.fn + self.fp + self.tn

    @property
    def prevalence(self) -> Any:
        return divide(self.tp + self.fn, self.n)

    @property
    def accuracy(self) -> Any:
        return divide(self.tp + self.tn, self.n)

    @property
    def precision(self) -> Any:
        return divide(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return divide(self.tp, self.tp + self.fn)

    sensitivity, ppv = recall, precision

    @property
    def specificity(self) -> Any:
        return divide(self.tn, self.tn + self.fp)

    @property
    def npv(self) -> Any:
        return divide(self.tn, self.tn + self.fn)

    @property
    def balanced_accuracy(self) -> Any:
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> Any:
        return self.fbeta(1)

    @property
    def f1_macro(self) -> Any:
        return (self.f1 + self.swapped().f1) / 2

    @property
    def mcc(self) -> Any:
        tp, fn, fp, tn = (1.0 * cell for cell in self.counts)  # integers would overflow
        spread = np.sqrt(((tp + fp) * (tn + fn)) * ((tp + fn) * (tn + fp)))
        return divide(tp * tn - fp * fn, spread)

    def fbeta(self, beta: float) -> Any:
        """Precision at beta = 0, F1 at 1, and ever closer to recall as beta grows."""
        if not is_number(beta) or not beta >= 0:
            raise ValueError(f"beta must be a number from 0 upwards, not {beta!r}.")
        on_false_alarms = 1 / (1 + float(beta) * float(beta))
        errors = (1 - on_false_alarms) * self.fn + on_false_alarms * self.fp
        return divide(self.tp, self.tp + errors)

    def cost(self, *, miss: Any, false_alarm: Any) -> Any:
        """The average cost of a case, given the price of each kind of error."""
        miss, false_alarm = check_costs(miss, false_alarm)
        return divide(1.0 * miss * self.fn + 1.0 * false_alarm * self.fp, self.n)

    def swapped(self) -> "Confusion":
        """The same predictions, with the other class called positive."""
        return self.with_counts(
            self.counts[::-1],
            positive=self.negative,
            negative=self.positive,
            observed=self.observed and self.observed.swapped(),
            grouped_rows=self.grouped_rows and self.grouped_rows.swapped(),
        )

    def at_prevalence(self, prevalence: Any) -> "Confusion":
        """The table expected at another prevalence, if recall and specificity stay the same."""
        prevalence = non_negative(prevalence, "prevalence")
        check_share(np.max(prevalence, initial=0).item(), "prevalence")
        if np.any(self.tp + self.fn == 0) or np.any(self.fp + self.tn == 0):
            raise ValueError("A table needs cases of both classes to move to another prevalence.")
        up = divide(prevalence * self.n, self.tp + self.fn)
        down = divide((1 - prevalence) * self.n, self.fp + self.tn)
        counts = self.tp * up, self.fn * up, self.fp * down, self.tn * down
        entries = self.entries if np.ndim(self.tp) else None
        return self.with_counts(counts, observed=self.observed or self, entries=entries)

    def interval(self, metric: str, *, level: float = LEVEL, **settings: float) -> Interval:
        """A 95% interval, as in interval("mcc") or interval("cost", miss=20, false_alarm=1)."""
        metric, estimate = metric_name(metric), measure(self, metric, **settings)
        if np.ndim(estimate):
            raise ValueError("An interval is for one table. Pick one first, as in tables[0].")
        if np.isnan(estimate):
            return intervals.UNDEFINED
        observed, prevalence = (self.observed, self.prevalence) if self.observed else (self, None)
        counts = np.array(observed.counts, float)
        value = partial(measure_cells, metric=metric, prevalence=prevalence, **settings)
        if observed.grouped_rows:
            effect = observed.grouped_rows.design_effect(observed, value)
            if effect.why:
                return effect.no_interval
            counts /= effect.rows
        ends = np.clip(intervals.jeffreys(counts, value, level), *limits(metric, **settings))
        low, high = intervals.holding(*ends, estimate)
        # An MCC whose interval leaves out 0 claims to beat guessing, so Fisher must agree.
        if metric == "mcc" and not low <= 0 <= high and exact.table_may_be_luck(counts, level):
            return intervals.holding(low, high, 0)
        return Interval(low, high)

    def __getitem__(self, index: Any) -> "Confusion":
        """One table, or several, out of an array of them."""
        if not np.ndim(self.tp):
            raise TypeError("This is a single table. Its counts are .tp, .fn, .fp and .tn.")
        observed = self.observed
        if observed and np.ndim(observed.tp):
            observed = observed[index]
        entries = self.entries and (self.entries[0], self.entries[1][index])
        picked = {cell: getattr(self, cell)[index] for cell in CELLS}
        return replace(self, **picked, observed=observed, entries=entries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Confusion) and np.array_equal(self.counts, other.counts)

    def with_counts(self, counts: Any, **changes: Any) -> "Confusion":
        """A table with the same names and other counts."""
        fresh = dict(zip(CELLS, counts, strict=True), observed=None, grouped_rows=None)
        return replace(self, **fresh | changes)

    def rows_and_notes(self) -> tuple[Rows, list[str]]:
        if np.ndim(self.tp):
            return self._table_of_many()
        tp, fn, fp, tn = map(count, self.counts)
        rows = [
            ["", f"called {self.positive}", f"called {self.negative}"],
            [f"truly {self.positive}", f"{tp} found (TP)", f"{fn} missed (FN)"],
            [f"truly {self.negative}", f"{fp} falsely flagged (FP)", f"{tn} cleared (TN)"],
        ]
        moved = f"Expected counts at a prevalence of {percent(self.prevalence)}."
        return rows, [moved] if self.observed else []

    def _table_of_many(self) -> tuple[Rows, list[str]]:
        total, metrics = self.tp.size, ("precision", "recall", "f1")
        heading, names = self.entries or ("table", range(total))
        rows = [[heading, *map(str.upper, CELLS), *(METRICS[metric][0] for metric in metrics)]]
        notes = {}
        for entry in np.linspace(0, total - 1, min(total, _ROWS_SHOWN)).round().astype(int):
            one = from_cells([cell.flat[entry] for cell in self.counts])
            name = names[entry] if np.ndim(names) == self.tp.ndim == 1 else entry
            values = [number(measure(one, metric), 3) for metric in metrics]
            title = f"{name:.6g}" if isinstance(name, float | np.floating) else str(name)
            rows.append([title, *map(count, one.counts), *values])
            for metric in metrics:
                if np.isnan(measure(one, metric)):
                    notes[metric] = "Where {} is undefined, {}.".format(*METRICS[metric])
        cut = [f"Showing {_ROWS_SHOWN} of {total:,} tables."] if total > _ROWS_SHOWN else []
        return rows, [*cut, *notes.values()]


def from_cells(cells: Any, **names: Any) -> Confusion:
    """A table from counts in the order TP, FN, FP, TN."""
    return Confusion(**dict(zip(CELLS, cells, strict=True)), **names)


def measure(table: Confusion, metric: str, **settings: float) -> Any:
    """A metric asked for by name."""
    metric = metric_name(metric)
    if metric not in METRICS:
        raise ValueError(f"One table has no metric {metric!r}. It needs ek.Scores.")
    check_settings(metric, settings)
    value = getattr(table, metric)
    return value(**settings) if settings else value


def measure_cells(cells: Any, metric: str, prevalence: float | None, **settings: float) -> Any:
    """A metric of four counts, at their own prevalence or another."""
    table = from_cells(cells)
    moved = table if prevalence is None else table.at_prevalence(prevalence)
    return measure(moved, metric, **settings)


def spoken(table: Confusion, metric: str, digits: int = 2, **settings: float) -> str:
    """A metric with its name: "recall 0.75", or "precision undefined (nothing was flagged)"."""
    value = measure(table, metric, **settings)
    name, why = METRICS[metric_name(metric)]
    return f"{name} {number(value, digits)}" + (f" ({why})" if np.isnan(value) else "")
