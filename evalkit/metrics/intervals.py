"""The one method behind every interval for a count metric.

Draw many tables that could have produced the observed one (a Dirichlet distribution on its
cells), compute the metric on each, and keep the middle 95%. Unlike the bootstrap, this allows
that an empty cell may be empty by luck.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from evalkit.checks.columns import check_share
from evalkit.metrics.display import number

LEVEL = 0.95
JEFFREYS = 0.5
DRAWS = 10_000
_CELLS_AT_ONCE = 1_000_000
_CELLS_IN_ALL = 10_000_000

# A metric of counts that have one row a cell and, if there are many tables, one column a table.
Statistic = Callable[[np.ndarray], Any]


class _Ends(NamedTuple):
    low: float
    high: float


class Interval(_Ends):
    """An interval's two ends. If the cases cannot support one, `why` gives the reason."""

    why = ""

    def __repr__(self) -> str:
        if math.isnan(self.low):
            return f"no interval: {self.why}" if self.why else "undefined, as the metric itself is"
        ends = f"{number(self.low, 3)} to {number(self.high, 3)}"
        return f"{ends} ({self.why})" if self.why else ends


UNDEFINED = Interval(math.nan, math.nan)


class DesignEffect(NamedTuple):
    """Rows for each independent case, or why there are too few groups to say."""

    rows: float = 1.0
    why: str = ""


class Cells(NamedTuple):
    """Cases counted by their true class and the call of one model, or the calls of two."""

    counts: np.ndarray
    prior: Any
    classes: Any  # a matrix that adds the cells up by true class
    totals: list[Any]  # for each model, a matrix that adds them up into what its metric needs
    by_group: Any  # counts by [cell, group], or None

    def design_effect(self, value: Statistic) -> DesignEffect:
        if self.by_group is None:
            return DesignEffect()
        from evalkit.metrics.groups import design_effect_of_cells

        return design_effect_of_cells(self, value)


def unsupported(why: str, low: float = math.nan, high: float = math.nan) -> Interval:
    interval = Interval(low, high)
    interval.why = why
    return interval


def holding(*values: float) -> Interval:
    """The shortest interval that holds all the values."""
    return Interval(float(min(values)), float(max(values)))


def tail(level: float) -> float:
    """The chance left out at each end of an interval."""
    return (1 - check_share(level, "level", ends=False)) / 2


def batches(cells: int) -> list[tuple[int, int]]:
    """The shapes of the arrays to draw, so that a huge matrix takes bounded time and memory."""
    total = int(np.clip(_CELLS_IN_ALL // cells, 400, DRAWS))
    step = max(1, _CELLS_AT_ONCE // cells)
    return [(cells, min(step, total - done)) for done in range(0, total, step)]


def draw(cells: np.ndarray, statistic: Statistic) -> np.ndarray:
    """The statistic on plausible tables, given counts with their prior already added."""
    random = np.random.default_rng(0)
    # The tables are not scaled to sum to 1, because no metric depends on the size of its table.
    tables = (random.standard_gamma(cells[:, None], shape) for shape in batches(len(cells)))
    return np.concatenate([statistic(each) for each in tables])


def slopes(statistic: Statistic, cells: np.ndarray) -> np.ndarray:
    """How far one more case in each cell would move the statistic."""
    start, found = statistic(cells), np.zeros(len(cells))
    for cell, step in enumerate(1e-5 * (cells + 1)):
        nudged = cells.copy()
        nudged[cell] += step
        found[cell] = (statistic(nudged) - start) / step
    return np.where(abs(found) > 1e-4 * abs(found).max(), found, 0)  # the rest is rounding


def with_prior(counts: Any, lean: Any) -> Any:
    """Counts plus half a case. A count of 0 or 1 gets a whole case if `lean` is 1, none if -1.

    With the half alone, recall's interval would cover as little as 87% beside such a count.
    """
    return counts + JEFFREYS * (1 + lean * (counts < 2))


def jeffreys(counts: np.ndarray, statistic: Statistic, level: float) -> Interval:
    """The middle of the draws for one table. Each end leans the prior its own way."""
    if counts.min() >= 2:
        for_low = for_high = draw(counts + JEFFREYS, statistic)
    else:
        raises = np.sign(slopes(statistic, counts + JEFFREYS))
        for_low = draw(with_prior(counts, -raises), statistic)
        for_high = draw(with_prior(counts, raises), statistic)
    return holding(np.nanquantile(for_low, tail(level)), np.nanquantile(for_high, 1 - tail(level)))


def widened(
    draws: np.ndarray, estimate: float, within: tuple[float, float], level: float, times: int = 1
) -> Interval:
    """The middle of the draws, extended by as far as the prior pulled them from the estimate.

    With few cases that pull is too strong for a statistic of many cells.
    """
    ends = np.nanquantile(draws, [tail(level), 1 - tail(level)])
    shifted = ends + times * (estimate - np.nanmean(draws))
    return holding(*np.clip([*ends, *shifted], *within), estimate)
