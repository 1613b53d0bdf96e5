"""Hand's critique: the weights that a model chooses for itself in AUC and in F1."""

from collections.abc import Mapping

import numpy as np

from evalkit.drawing.look import GREEN, GREY, LINES, PURPLE, short_names, tint
from evalkit.drawing.panels import formula, title
from evalkit.drawing.plot import Plot
from evalkit.explore.controls import threshold_slider, threshold_span
from evalkit.explore.given import named_models, some_scores
from evalkit.explore.live import Live, Scene
from evalkit.explore.ratios import least_costs, ratio_plot, ratio_presets, ratio_slider
from evalkit.metrics.confusion import divide, spoken
from evalkit.metrics.display import as_ratio, number
from evalkit.metrics.hull import hidden_weights
from evalkit.metrics.scores import Scores

_WHOLE_CIRCLE = 56**2  # the size of a circle that holds all of the weight


def auc_weights(models: Mapping[str, Scores], *, ratio: float = 4) -> Live:
    """The cost ratios at which AUC judges each model, beside the one ratio that you choose."""
    models, control = named_models(models), ratio_slider(ratio, most=1000)
    low, *_, high = control.values
    plot = ratio_plot(control, 56 + 72 * len(models), left=36, right=36, yticks=[])
    plot.axes.set(
        ylim=(len(models) - 0.5, -0.6), xlabel="cost ratio (each end holds all beyond it)"
    )
    about = "For each model, the weight that AUC gives to each cost ratio."
    labels = short_names(models)
    for row, (name, scores) in enumerate(models.items()):
        # Each group's tipping point and its share of the cases. Those off the scale join its ends.
        shares, sizes = hidden_weights(scores.hull.tables)
        tips, groups = np.unique(divide(1 - shares, shares).clip(low, high), return_inverse=True)
        weights, colour = np.bincount(groups, sizes), LINES[row][0]
        tip, heaviest = tips[weights.argmax()], f"{weights.max():.0%}"
        plot.axes.axhline(row, color=tint(GREY, 0.4), lw=1)
        y, areas = [row] * len(tips), weights * _WHOLE_CIRCLE
        plot.axes.scatter(tips, y, areas, color=tint(colour, 0.3), edgecolor=colour, clip_on=False)
        plot.axes.text(tip, row, heaviest, ha="center", va="center")
        label = f" {labels[row]}: AUC {scores.auc:.3f}"
        plot.axes.text(low, row - 0.38, label, color=colour, weight="bold")
        beyond = {low: " or less", high: " or more"}.get(tip, "")
        about += f" For {name}, {heaviest} lies at {as_ratio(tip)}{beyond}."
    heading = title("Circles: where AUC puts its weight. Line: your own ratio, which you can drag.")

    def show(ratio: float) -> Scene:
        plot.handle(ratio)
        sums, caption = least_costs(models, ratio)
        return Scene([[heading, plot], sums], caption)

    return Live([plot], show, {"ratio": control}, about, ratio_presets(control, 1, 5, 50))


def f1_weight(scores: Scores) -> Live:
    """F1 as a weighted average of recall and precision, with weights that follow the threshold."""
    control = threshold_slider(some_scores(scores), steps=40)
    positives, span = scores.class_sizes[0], threshold_span(control)

    votes = Plot(210, left=58, right=72, xlabel="threshold", xlim=span, ylim=(0, 4 * positives))
    votes.axes.locator_params(nbins=3, integer=True, min_n_ticks=1)
    grid = np.linspace(*span, 200)
    tables = scores.at(grid)
    votes.line(span, [positives] * 2, GREEN, label="positives", ls="--")
    votes.line(grid, tables.tp + tables.fp, PURPLE, label="flagged")
    votes.name_lines()
    votes.drag("threshold", control.values)

    blend = Plot(210, right=34, xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[0, 0.5, 1])
    blend.axes.text(0, -0.12, "recall", color=GREEN, weight="bold")
    blend.axes.text(1, -0.12, "precision", color=PURPLE, weight="bold", ha="right")

    def show(threshold: float) -> Scene:
        table = scores.at(threshold)
        flagged = table.tp + table.fp
        weight = positives / (positives + flagged)
        votes.handle(threshold)
        blend.axes.axvspan(0, weight, 0, table.recall, color=tint(GREEN, 0.45), lw=0)
        if flagged:
            blend.axes.axvspan(weight, 1, 0, table.precision, color=tint(PURPLE, 0.45), lw=0)
        blend.line([0, 1], [table.f1] * 2, label="F1", clip_on=False)
        blend.name_lines()
        on_recall, rest = number(weight), number(1 - weight)
        share = formula(
            "weight on recall", "{positives}", "{positives} + {flagged}", on_recall, table, GREEN
        )
        terms = f"{on_recall} × {number(table.recall)} + {rest} × {number(table.precision)}"
        average = formula("F1", terms, "", number(table.f1))
        return Scene(
            [
                [title("Drag the threshold"), votes, share],
                [title("Width is weight; F1 is the mean height"), blend, average],
            ],
            f"Threshold: {control.reading(threshold)}. It flags {flagged:,}; "
            f"{spoken(table, 'recall')} with weight {on_recall}, "
            f"{spoken(table, 'precision')} with weight {rest}, {spoken(table, 'f1')}.",
        )

    picks = {
        "Flag many": control.values[1],
        "The middle": control.start,
        "Flag few": control.values[-4],
    }
    presets = {name: {"threshold": cut} for name, cut in picks.items()}
    about = "The weights that F1 gives to recall and to precision, at every threshold."
    return Live([votes, blend], show, {"threshold": control}, about, presets)
