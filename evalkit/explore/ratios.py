"""What figures about the cost ratio share: its slider, its axis, and each model's least cost."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from evalkit.checks.columns import is_number
from evalkit.drawing.look import LINES
from evalkit.drawing.panels import Panel, formula, title
from evalkit.drawing.plot import Plot
from evalkit.explore.controls import Control, slider
from evalkit.metrics.confusion import Confusion
from evalkit.metrics.display import as_ratio
from evalkit.metrics.hull import cheapest
from evalkit.metrics.scores import Scores


def ratio_slider(start: float, most: float = 100) -> Control:
    """Round ratios from 1 : 10 up to `most`, or further by whole powers of ten to hold `start`."""
    if not (is_number(start) and 1e-4 <= start <= 1e4):
        raise ValueError(f"ratio is a miss's cost in false alarms, 0.0001 to 10000, not {start!r}.")
    ladder = [step * 10**power for power in range(5) for step in (1, 1.5, 2, 3, 4, 5, 6, 8)]
    down, up = 10 ** np.ceil(np.log10([max(10, 1 / start), max(most, start)]))
    steps = [1 / step for step in ladder if step <= down] + [step for step in ladder if step <= up]
    return slider("Miss : false alarm", steps, start, as_ratio)


def ratio_presets(control: Control, *others: float) -> dict[str, dict[str, float]]:
    """Buttons for the opening ratio and some round ones, each set to the slider's own value."""
    names = map(as_ratio, sorted({control.start, *others}))
    return {name: {"ratio": control.options[name]} for name in names}


def ratio_plot(control: Control, height: int, **settings: Any) -> Plot:
    """A wide plot with the cost ratio along the bottom, where it can be dragged."""
    low, *_, high = control.values
    plot = Plot(height, wide=True, xscale="log", xlim=(low, high), **settings)
    ticks = np.geomspace(low, high, round(math.log10(high / low)) + 1)
    if len(ticks) > 5 or high > 1000:  # their labels would collide
        ticks = np.array([low, 1, high])
    plot.axes.set_xticks(ticks, map(as_ratio, ticks))
    plot.drag("ratio", control.values)
    return plot


def cost_at(tables: Confusion, ratio: Any) -> Any:
    """The cost per case, counted in false alarms."""
    return tables.cost(miss=ratio, false_alarm=1)


def cheapest_table(scores: Scores, ratio: float) -> Confusion:
    return scores.hull.tables[cheapest(scores.hull.tables, miss=ratio, false_alarm=1)]


def least_costs(models: Mapping[str, Scores], ratio: float) -> tuple[list[Panel], str]:
    """A sum for each model, and the same as a caption."""
    sums, said = [title("Least cost: price × misses + false alarms")], []
    for (name, scores), (colour, _) in zip(models.items(), LINES, strict=False):
        table = cheapest_table(scores, ratio)
        cost = ratio * table.fn + table.fp
        total = f"{round(cost, 2):,.10g}" if cost >= 1 else f"{cost:.2g}"
        sums.append(formula(name, f"{ratio:.4g}" + " × {fn} + {fp}", "", total, table, colour))
        said.append(f"{name} {total}")
    return sums, f"Least costs on these cases at {as_ratio(ratio)}: {', '.join(said)}."
