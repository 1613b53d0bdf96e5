"""Figures that start from one confusion matrix."""

from collections.abc import Mapping, Sequence

import numpy as np

from evalkit.explore.controls import slider
from evalkit.explore.given import one_table
from evalkit.explore.live import Live
from evalkit.metrics.confusion import CELLS, METRICS, Confusion, from_cells, measure, spoken
from evalkit.metrics.display import count, number
from evalkit.pictures import parts
from evalkit.pictures.look import CELL_LOOKS, Canvas, styled

_EVERY_METRIC = ("accuracy", "precision", "recall", "specificity", "f1", "f1_macro", "mcc")


@styled
def cells(
    table: Confusion,
    *,
    metrics: Sequence[str] = _EVERY_METRIC,
    presets: Mapping[str, Confusion] | None = None,
) -> Live:
    """A slider for each of the four cells, with the metrics beside them."""
    metrics = [metrics] if isinstance(metrics, str) else metrics
    tables = {"Start again": table, **(presets or {})}
    counts = np.array([one_table(each)._counts for each in tables.values()])
    for metric in metrics:
        measure(table, metric)
    steps = np.linspace(0, max(20, counts.max()), 21).round()
    controls = {
        cell: slider(f"{look.word.capitalize()} ({cell.upper()})", [*steps, *own], own[0], count)
        for (cell, look), own in zip(CELL_LOOKS.items(), counts.T, strict=True)
    }

    canvas = Canvas(2.7)
    show_matrix = parts.matrix(canvas.panel(1.05, 0.45, 2.1, 1.8))
    tall = min(2.0, 0.35 * len(metrics))
    names = [METRICS[metric][0] for metric in metrics]
    beside = canvas.panel(4.5, 1.55 - tall / 2, 1.8, tall)
    show_bars = parts.bars(beside, names, least=-1 if "mcc" in metrics else 0)
    formula = canvas.write(3.6, 0.1, ha="center", animated=True)

    def show(**now: float) -> str:
        shown = table._with([now[cell] for cell in CELLS], _observed=None)
        show_matrix(shown)
        show_bars([measure(shown, metric) for metric in metrics])
        formula.set_text(_formula(shown, "mcc" in metrics))
        said = ", ".join(f"{cell.upper()} {count(now[cell])}" for cell in CELLS)
        return f"{said}: {', '.join(spoken(shown, metric, 3) for metric in metrics)}."

    states = {
        name: {cell: controls[cell].options[count(getattr(each, cell))] for cell in CELLS}
        for name, each in tables.items()
    }
    about = "A confusion matrix with a slider for each cell, and a bar for each metric."
    return Live(canvas, show, controls, about=about, presets=states)


def _formula(table: Confusion, mcc: bool) -> str:
    tp, fn, fp, tn = map(count, table._counts)
    if mcc:
        top = count(1.0 * table.tp * table.tn - 1.0 * table.fp * table.fn)
        return f"top of MCC = {tp} × {tn} − {fp} × {fn} = {top}"
    return f"accuracy = ({tp} + {tn}) / {count(table.n)} = {number(table.accuracy, 3)}"


@styled
def ward(*, recall: float = 0.8, specificity: float = 0.8) -> Live:
    """A useful model beside one that calls everyone susceptible, as resistance gets rarer."""
    if not (0 <= recall <= 1 and 0 <= specificity <= 1):
        raise ValueError("recall and specificity are shares from 0 to 1 (80% is 0.8).")
    patients = 200
    canvas = Canvas(3.1)
    parts.key(canvas, 0.15)
    sides = []
    for left, title in (0.15, "The useful model"), (3.8, "“Everyone is susceptible”"):
        canvas.write(left, 2.85, title, weight="bold")
        ahead = canvas.write(left + 3.25, 2.85, "AHEAD", ha="right", weight="bold", animated=True)
        ahead.set(color="white", size=9, backgroundcolor=CELL_LOOKS["tp"].colour)
        crowd = parts.crowd(canvas.panel(left, 0.95, 3.25, 1.75), 20, 10, size=8)
        sides.append((crowd, canvas.write(left, 0.82, va="top", animated=True), ahead))

    def show(resistant: int) -> str:
        susceptible = patients - resistant
        found, cleared = round(recall * resistant), round(specificity * susceptible)
        useful = from_cells([found, resistant - found, susceptible - cleared, cleared])
        idle = from_cells([0, resistant, 0, susceptible])
        for (crowd, text, ahead), table in zip(sides, (useful, idle), strict=True):
            crowd(table)
            text.set_text(f"{_formula(table, mcc=False)}\nfinds {table.tp} of {resistant}")
            ahead.set_visible(table.accuracy > min(useful.accuracy, idle.accuracy))
        return (
            f"{resistant} of {patients} patients are resistant ({useful.prevalence:.1%}). The "
            f"useful model has {spoken(useful, 'accuracy', 3)} and finds {found}. Calling everyone "
            f"susceptible has {spoken(idle, 'accuracy', 3)} and finds none."
        )

    control = slider(f"Resistant patients, out of {patients}", range(0, 101, 5), 100)
    about = "The same ward of patients, as called by a useful model and by a do-nothing model."
    presets = {"Half resistant": {}, "A tie": {"resistant": 40}, "Rare": {"resistant": 10}}
    if (recall, specificity) != (0.8, 0.8):
        del presets["A tie"]
    return Live(canvas, show, {"resistant": control}, about=about, presets=presets)
