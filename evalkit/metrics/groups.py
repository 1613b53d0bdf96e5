"""Rows that belong together, such as one patient's samples, say less than separate cases.

The design effect is how many rows are worth one independent case. Every interval and test
divides the counts by it, and then carries on as it would without groups.
"""

import math
from typing import Any

import numpy as np

from evalkit.metrics.intervals import Cells, DesignEffect, Statistic, slopes

FEWEST_GROUPS = 5
_UNSEEN = 0.1


def design_effect(
    group_pulls: np.ndarray, row_variance: float, class_sizes: Any, unseen: np.ndarray
) -> DesignEffect:
    """A statistic's variance over groups, divided by its variance over rows.

    A row's pull is how far it moves the statistic. `group_pulls` adds them up in each group, and
    `row_variance` adds up their squares. `class_sizes` counts rows by [class, group]. `unseen` is
    for each class the squared pull of the rows that a sample may lack, such as rare errors.
    """
    rows, squares = class_sizes.sum(1), (class_sizes**2).sum(1)
    matters = (unseen > 0) & (rows > 0)
    if not matters.any():
        return DesignEffect()
    # Uneven groups count as fewer: one huge group beside many small ones is worth about one.
    groups = (rows[matters] ** 2 / squares[matters]).min()
    if groups < FEWEST_GROUPS - 1e-9:
        return DesignEffect(
            math.nan,
            f"too few groups: one class's rows are worth {math.floor(groups * 10 + 1e-9) / 10} "
            f"groups of equal size, and an interval needs {FEWEST_GROUPS}",
        )
    # Allow for part of a typical group that is all errors, which the sample may lack by luck.
    typical, unseen = squares[matters] / rows[matters], _UNSEEN * unseen[matters]
    over_groups = group_pulls @ group_pulls + unseen @ typical**2
    over_rows = row_variance + unseen @ typical
    caution = 1 + 4 / groups  # as Student's t does: few groups give a rough, low variance
    largest = class_sizes.sum(0).max()
    return DesignEffect(float(np.clip(caution * over_groups / over_rows, 1, largest)))


def design_effect_of_cells(cells: Cells, value: Statistic) -> DesignEffect:
    """The design effect for one model's value, or for the difference between two."""
    each = [slopes(value, add @ (cells.counts + cells.prior)) @ add for add in cells.totals]
    pulls = each[0] if len(each) == 1 else each[1] - each[0]
    unseen = cells.classes @ (cells.prior * pulls**2)
    by_class = cells.classes @ cells.by_group
    return design_effect(pulls @ cells.by_group, cells.counts @ pulls**2, by_class, unseen)
