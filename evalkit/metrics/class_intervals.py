"""Intervals and comparisons for many classes. They list only the occupied cells of a matrix."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.stats import random_table

from evalkit.checks.labels import Labels
from evalkit.metrics import intervals
from evalkit.metrics.comparison import Comparison, compare_cells
from evalkit.metrics.exact import PLENTY
from evalkit.metrics.intervals import JEFFREYS, LEVEL, Cells, Interval, batches, tail
from evalkit.metrics.multiclass import Multiclass, averaged, places, shared_classes
from evalkit.metrics.names import limits, metric_name


def class_interval(
    classes: Multiclass, metric: str, average: str | None, level: float, **settings: float
) -> Interval:
    within, estimate = limits(metric, **settings), classes.measure(metric, average, **settings)
    if np.isnan(estimate):
        return intervals.UNDEFINED
    sizes = np.maximum(classes.matrix.sum(1)[classes.voters], 1)
    votes = np.full(len(sizes), 1 / len(sizes)) if average == "macro" else sizes / sizes.sum()
    cells = _cells(classes, metric, votes**2 / sizes, by_class=average == "macro")

    def value(totals: np.ndarray) -> Any:
        return averaged(totals, classes.voters, metric, average, **settings)

    effect = cells.design_effect(value)
    if effect.why:
        return intervals.unsupported(effect.why)
    counts = cells.counts / effect.rows
    if average in ("macro", "weighted"):
        # Draws for a small class vary too little. A discount of three cases a class mends it.
        typical_size = 1 / (votes / sizes).sum() / effect.rows
        counts *= typical_size / (typical_size + 3)
    draws = intervals.draw(counts + cells.prior, lambda drawn: value(cells.totals[0] @ drawn))
    # Small classes bias the estimate, and the draws repeat that bias, so allow for it twice.
    low, high = intervals.widened(draws, estimate, within, level, times=2)
    beats_guessing = metric == "mcc" and not low <= 0 <= high
    if beats_guessing and _matrix_may_be_luck(classes.matrix / effect.rows, level):
        return intervals.holding(low, high, 0)
    return Interval(low, high)


def compare_classes(
    truth: Labels,
    a: Labels,
    b: Labels,
    metric: str,
    *,
    average: str | None = None,
    groups: np.ndarray | None = None,
    level: float = LEVEL,
    **settings: float,
) -> Comparison:
    """Many classes. An answer that is no true class is an error, and gets no vote in an average."""
    metric, labels = metric_name(metric), shared_classes(truth, a, b)
    real = np.sort(places(truth, labels))
    rows = [places(column, labels)[column.codes] for column in (truth, a, b)]
    # The prior gives each class cases that only a gets right, and as many that only b does.
    wrong = np.roll(real, 1)
    imagined = np.hstack([[real, real, wrong], [real, wrong, real]])
    prior = np.full(2 * len(real), JEFFREYS if average == "macro" else 1 / len(real))
    cells = _occupied_cells(
        rows, imagined, prior, size=len(labels), by_class=average == "macro", groups=groups
    )

    def value(totals: np.ndarray) -> Any:
        return averaged(totals, real, metric, average, **settings)

    return replace(compare_cells(cells, value, metric, level, settings), average=average)


def _cells(classes: Multiclass, metric: str, doubt: np.ndarray, by_class: bool) -> Cells:
    """The prior is one right call and one wrong in all, shared out by each class's doubt."""
    voters = classes.voters
    others = np.roll(voters, 1)
    # A class's precision suffers from a false alarm, and its other metrics from a miss.
    wrong = [others, voters] if by_class and metric == "precision" else [voters, others]
    imagined = np.hstack([[voters, voters], wrong])
    prior = np.tile(doubt / doubt.sum(), 2)
    count_rows = partial(_occupied_cells, size=len(classes.labels), by_class=by_class)
    if classes.grouped_rows:
        true, called, groups = classes.grouped_rows
        return count_rows([true, called], imagined, prior, groups=groups)
    occupied = classes.matrix.nonzero()
    return count_rows(occupied, imagined, prior, repeats=classes.matrix[occupied])


def _occupied_cells(
    rows: Sequence[np.ndarray],
    imagined: np.ndarray,
    prior: np.ndarray,
    *,
    size: int,
    by_class: bool,
    groups: np.ndarray | None = None,
    repeats: np.ndarray | None = None,
) -> Cells:
    """Count `rows`, which are the truth and then each model's calls, as numbers below `size`.

    The `imagined` rows are added as empty cells, to hold the `prior`. Without `by_class`, all
    cases count as one class, as they do for accuracy.
    """
    shape = [size] * len(rows)
    seen, cell_of_row = np.unique(np.ravel_multi_index(rows, shape), return_inverse=True)
    true, *calls = np.hstack([np.unravel_index(seen, shape), imagined])
    cells = len(true)

    def adding(into: np.ndarray, counted: Any = True) -> Any:
        return csr_array((np.ones(cells) * counted, (into, np.arange(cells))), (size, cells))

    by_group = None
    if groups is not None:
        ones = np.ones(len(groups))
        by_group = csr_array((ones, (cell_of_row, groups)), (cells, groups.max() + 1))
    return Cells(
        counts=np.bincount(cell_of_row, repeats, cells),
        prior=np.append(np.zeros(len(seen)), prior),
        classes=adding(true if by_class else np.zeros_like(true)),
        totals=[vstack([adding(true, true == call), adding(true), adding(call)]) for call in calls],
        by_group=by_group,
    )


def _matrix_may_be_luck(matrix: np.ndarray, level: float) -> bool:
    """Fisher's test for many classes, from random matrices that have the same totals."""
    true, called = matrix.round().astype(int).sum(1), matrix.round().astype(int).sum(0)
    if true.sum() - true.max() >= PLENTY:
        return False
    real, observed = np.flatnonzero(true), matrix.round().trace()
    if len(real) < 2:
        return True
    shuffled = random_table(true[real], called, seed=0)
    right = np.hstack(
        [shuffled.rvs(n)[:, :, real].trace(0, 1, 2) for _, n in batches(len(real) * len(called))]
    )
    return min(np.mean(right <= observed), np.mean(right >= observed)) > tail(level)
