"""Figures along the threshold: the cases that it divides, and the F scores that it gives."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from evalkit.checks.columns import is_number
from evalkit.drawing.look import (
    BROWN,
    CELL_LOOKS,
    GREEN,
    GREY,
    INK,
    PAPER,
    PURPLE,
    short_names,
    tint,
)
from evalkit.drawing.panels import bars, matrix, title
from evalkit.drawing.plot import Plot
from evalkit.explore.controls import choice, slider, threshold_slider, threshold_span
from evalkit.explore.formulas import working
from evalkit.explore.given import named_presets, some_scores
from evalkit.explore.live import Live, Scene
from evalkit.metrics.confusion import spoken
from evalkit.metrics.display import number
from evalkit.metrics.scores import Scores

_MOST_MARKS, _FEW_CASES, _POINTS = 600, 100, 120
_BETAS = {"precision": 0, "F0.5": 0.5, "F1": 1, "F2": 2, "recall": math.inf}
_COLOURS = {"precision": PURPLE, "F0.5": PURPLE, "F1": INK, "F2": GREEN, "recall": GREEN}


def threshold(
    scores: Scores, *, start: float | None = None, presets: Mapping[str, float] | None = None
) -> Live:
    """One threshold drives the cases, the matrix, precision and recall."""
    presets = named_presets(presets, '{"Cautious": 0.2}')
    for cut in [*presets.values(), 0 if start is None else start]:
        if not is_number(cut) or math.isnan(cut):
            raise ValueError(f"The threshold must be a number, not {cut!r}.")
    control = threshold_slider(some_scores(scores), start, presets.values())

    plot = Plot(190, wide=True, left=92, xlim=threshold_span(control), ylim=(-1, 1), xlabel="score")
    names = short_names([scores.positive, scores.negative], 11)
    plot.axes.set_yticks([0.5, -0.5], [f"truly\n{name}" for name in names], color=INK)
    plot.axes.locator_params(axis="x", nbins=5, min_n_ticks=2)
    plot.drag("threshold", control.values)
    # Both rows are thinned alike, so that the marks keep the proportions of the table.
    each = math.ceil(len(scores.values) / _MOST_MARKS)
    rows = []
    for side, row in (1, scores.positive_scores), (-1, scores.negative_scores):
        x = row[min(each, len(row)) // 2 :: each]
        # Golden-ratio steps spread neighbouring marks evenly over the height of their row.
        y = side * (0.15 + 0.45 * ((np.arange(len(x)) * 0.618 + 0.5) % 1))
        plot.dots(x, y, ms=5)
        rows.append((x, y))
    one_mark = "one case" if each == 1 else f"about {each:,} cases"
    heading = title(f"Drag the line: scores at or above it are flagged. A mark is {one_mark}.")

    def show(threshold: float) -> Scene:
        table = scores.at(threshold)
        cut_into_cells(plot, threshold)
        if len(scores.values) <= _FEW_CASES:  # few enough to give each the look of its cell
            for look, ((x, y), flagged) in zip(
                CELL_LOOKS.values(), product(rows, [True, False]), strict=True
            ):
                inside = (x >= threshold) == flagged
                plot.dots(x[inside], y[inside], look.colour, marker=look.marker, ms=13)
        rates = f"{spoken(table, 'precision', 3)}, {spoken(table, 'recall', 3)}"
        sums = [
            title("Of the flagged, how many are right?"),
            working("precision", table, PURPLE),
            title("Of the positives, how many are found?"),
            working("recall", table, GREEN),
        ]
        return Scene(
            [[heading, plot], [matrix(table)], sums],
            f"Threshold: {control.reading(threshold)}. Found {table.tp:,}, missed {table.fn:,}, "
            f"false alarms {table.fp:,}; {rates}.",
        )

    about = "Cases placed by score, a threshold between them, and the table that it makes."
    buttons = {name: {"threshold": cut} for name, cut in presets.items()}
    return Live([plot], show, {"threshold": control}, about, buttons)


def cut_into_cells(plot: Plot, threshold: float) -> None:
    """Colour the four cells, on a plot that has the positives above 0 and the negatives below."""
    (left, right), (bottom, top) = plot.axes.get_xlim(), plot.axes.get_ylim()
    cut = np.clip(threshold, left, right)
    corners = (right, top), (left, top), (right, bottom), (left, bottom)
    for look, (x, y) in zip(CELL_LOOKS.values(), corners, strict=True):
        plot.area([cut, x, x, cut], [0, 0, y, y], tint(look.colour, 0.22))
        if abs(x - cut) > 0.03 * (len(look.word) + 1) * (right - left):  # there is room to name it
            plot.axes.text((x + cut) / 2, 0.85 * y, look.word, ha="center", va="center")
    plot.handle(cut)


def f_curves(scores: Scores) -> Live:
    """Precision, recall, F0.5, F1 and F2 at every threshold."""
    control = threshold_slider(some_scores(scores))
    plot, cuts = _against_threshold(scores, control.values)
    for name, weight in _BETAS.items():
        dash, curve = ":" if weight in (0.5, 2) else "-", scores.at(cuts).fbeta(weight)
        plot.line(cuts, curve, _COLOURS[name], label=name, ls=dash, lw=1.7, ds="steps-pre")
    plot.name_lines("left")
    plot.drag("threshold", control.values)

    def show(threshold: float) -> Scene:
        plot.handle(threshold)
        values = {name: scores.at(threshold).fbeta(weight) for name, weight in _BETAS.items()}
        said = ", ".join(f"{name} {number(value, 4)}" for name, value in values.items())
        why = " Nothing is flagged." if math.isnan(values["precision"]) else ""
        columns = [plot], [title("At the threshold"), bars(values, _COLOURS, digits=4)]
        return Scene(columns, f"Threshold: {control.reading(threshold)}. It gives {said}.{why}")

    about = "Precision, recall and three F scores against the threshold."
    return Live([plot], show, {"threshold": control}, about, {})


def beta(scores: Scores, *, betas: float | Sequence[float] = (0.1, 0.3, 0.5, 0.7, 1, 2, 5)) -> Live:
    """F-beta at every threshold, and the threshold where it peaks, for the beta that you choose.

    Each of `betas` gets a button, and a switch draws all of their curves together.
    """
    # F-beta is a ratio of linear counts, so it peaks at a corner of the ROC convex hull.
    corners, at_corners = some_scores(scores).hull
    betas = np.ravel(betas).tolist()
    plot, cuts = _against_threshold(scores, corners, height=max(260, 16 * len(betas) + 80))
    tables = scores.at(cuts)
    fan = {each: tables.fbeta(each) for each in [1, *betas]}
    plot.dots(corners[np.nanargmax(at_corners.f1)], np.nanmax(at_corners.f1), GREY)

    def show(beta: float, together: bool) -> Scene:
        best = int(np.nanargmax(at_corners.fbeta(beta)))
        cut, table = corners[best], at_corners[best]
        for each in fan if together else [1]:
            plot.line(cuts, fan[each], GREY, label=f"β = {each:g}", lw=1, ds="steps-pre")
        plot.line(cuts, tables.fbeta(beta), BROWN, label="your β", lw=2.6, ds="steps-pre")
        plot.trail([cut, cut], [0, table.fbeta(beta)], BROWN, "--", lw=1.2, ms=13, mec=PAPER)
        plot.name_lines("left")
        peak = f"F{beta:g} peaks at {number(table.fbeta(beta), 3)}, at threshold {cut:.3g}"
        rates = bars({"precision": table.precision, "recall": table.recall}, _COLOURS)
        return Scene(
            [[title(peak), plot], [title("At the peak"), matrix(table), rates]],
            f"{peak}, with {spoken(table, 'precision', 3)} and {spoken(table, 'recall', 3)}.",
        )

    steps = [*np.arange(1, 10) / 10, 1.25, 1.5, 1.75, 2, 2.5, *range(3, 11), *betas]
    controls = {
        "beta": slider("Beta (β)", steps, 1),
        "together": choice("Grey curves", {"F1 alone": False, "several betas": True}),
    }
    about = "F-beta against the threshold for the chosen beta, with its peak marked."
    return Live([plot], show, controls, about, {f"β = {each:g}": {"beta": each} for each in betas})


def _against_threshold(scores: Scores, also: Any, height: int = 260) -> tuple[Plot, np.ndarray]:
    """Axes for metrics against the threshold, and the thresholds at which to draw the curves."""
    span = threshold_span(threshold_slider(scores))
    plot = Plot(height, left=70, right=34, xlabel="threshold", xlim=span, ylim=(0, 1.05))
    plot.axes.yaxis.tick_right()
    plot.axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
    by_rank = scores.sorted_scores[np.linspace(0, len(scores.values) - 1, _POINTS).astype(int)]
    cuts = np.unique([*by_rank, *np.linspace(*span, _POINTS), *also])
    return plot, cuts[np.isfinite(cuts)]
