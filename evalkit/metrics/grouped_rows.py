"""Counting rows that come in groups, and keeping them until a table's interval needs them."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from evalkit.checks.labels import Labels, encode
from evalkit.metrics.confusion import Confusion, from_cells
from evalkit.metrics.groups import DesignEffect, design_effect_of_cells
from evalkit.metrics.intervals import JEFFREYS, Cells, Statistic

_CELLS_OF_CLASS = np.array([[1, 1, 0, 0], [0, 0, 1, 1]])


@dataclass(eq=False)
class GroupedRows:
    """The rows behind a table, or behind each entry of an array of tables."""

    is_swapped: bool = field(default=False, kw_only=True)
    # The entry last counted, and its counts: one table is often asked for several intervals.
    latest: tuple[Any, np.ndarray] | None = field(default=None, kw_only=True)

    def by_group(self, entry: Any) -> np.ndarray:
        """Counts by [cell, group], before any swap."""
        raise NotImplementedError

    def swapped(self) -> Self:
        return replace(self, is_swapped=not self.is_swapped)

    def design_effect(self, table: Confusion, value: Statistic) -> DesignEffect:
        """How many rows are worth one independent case, for this statistic of one table."""
        entry = table.entries[1] if table.entries else None
        if self.latest is None or self.latest[0] is not entry:
            self.latest = entry, self.by_group(entry)
        by_group = self.latest[1][::-1] if self.is_swapped else self.latest[1]
        cells = Cells(np.array(table.counts), JEFFREYS, _CELLS_OF_CLASS, [np.eye(4)], by_group)
        return design_effect_of_cells(cells, value)


@dataclass(eq=False)
class GroupedFlags(GroupedRows):
    """There is only one table, so its rows are counted already."""

    counts: np.ndarray

    def by_group(self, entry: None) -> np.ndarray:
        return self.counts


@dataclass(eq=False)
class GroupedScores(GroupedRows):
    """Each entry is a threshold."""

    actual: np.ndarray
    scores: np.ndarray
    groups: np.ndarray

    def by_group(self, entry: float) -> np.ndarray:
        return _four_cells(self.actual, self.scores >= entry, self.groups)


@dataclass(eq=False)
class GroupedClasses(GroupedRows):
    """Each entry is a class, against the rest."""

    truth: Labels
    predicted: Labels
    groups: np.ndarray

    def by_group(self, entry: Any) -> np.ndarray:
        return _four_cells(self.truth.equal_to(entry), self.predicted.equal_to(entry), self.groups)


def group_codes(column: Any) -> np.ndarray:
    """Each row's group as a number from 0, whatever the order of the rows."""
    groups = encode(column, "groups")
    in_order = np.argsort(np.array([str(label) for label in groups.classes], object))
    return np.argsort(in_order)[groups.codes]


def count_flags(
    actual: np.ndarray, flagged: Any, groups: np.ndarray | None = None, **names: Any
) -> Confusion:
    """A table from booleans: a flag for each row, one for all, or [repeat, row] to average."""
    cells = _four_cells(actual, flagged, groups)
    if groups is None:
        return from_cells(cells, **names)
    return from_cells(cells.sum(1), grouped_rows=GroupedFlags(cells), **names)


def count_cells(cell_of_row: np.ndarray, cells: int, groups: np.ndarray | None) -> np.ndarray:
    """The rows in each cell, or in each [cell, group]. Leading repeats of the rows are averaged."""
    width = 1 if groups is None else int(groups.max()) + 1
    places = cell_of_row if groups is None else cell_of_row.astype(np.intp) * width + groups
    counts = np.bincount(places.ravel(), minlength=cells * width)
    counts = counts if groups is None else counts.reshape(cells, width)
    return counts / len(places) if places.ndim == 2 else counts


def _four_cells(actual: np.ndarray, flagged: Any, groups: np.ndarray | None) -> np.ndarray:
    return count_cells(np.uint8(2) * ~actual + np.invert(flagged), 4, groups)
