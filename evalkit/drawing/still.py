"""The picture that a saved notebook keeps, for readers with no kernel and no scripts."""

import textwrap
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox

from evalkit.drawing.look import tint
from evalkit.drawing.panels import Panel
from evalkit.drawing.plot import NARROW, Plot

WIDTH = 720  # pixels on the page
_TALLEST, _LINE, _LETTER = 2000, 16, 7.2
_DPI = 144  # two dots to a pixel

Column = Sequence[Panel | Plot]


def is_wide(column: Column) -> bool:
    return any(isinstance(panel, Plot) and len(panel.widths) > 1 for panel in column)


def png(columns: Sequence[Column], caption: Panel) -> bytes:
    """The columns two abreast, and the caption below."""
    figure = Figure(figsize=(WIDTH / 72, _TALLEST / 72))
    sheet = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(_TALLEST, 0))
    sheet.set_axis_off()
    top = bottom = 6.0
    on_right = False
    for column in columns:
        x, top = (370, top) if on_right and not is_wide(column) else (10, bottom)
        y, width = top, WIDTH - 20 if is_wide(column) else NARROW
        for panel in column:
            y = 6 + _paint(sheet, panel, x, y, width)
        bottom, on_right = max(bottom, y), x == 10 and not is_wide(column)
    bottom = _paint(sheet, caption, 10, bottom, WIDTH - 20)
    used, file = Bbox.from_bounds(0, (_TALLEST - bottom) / 72, WIDTH / 72, bottom / 72), BytesIO()
    figure.savefig(file, format="png", dpi=_DPI, bbox_inches=used, metadata={"Software": None})
    return file.getvalue()


def _paint(sheet: Axes, panel: Panel | Plot, x: float, y: float, width: int) -> float:
    """Put a panel's top left corner at (x, y), and say where its bottom is."""
    if isinstance(panel, Plot):
        width, dots = panel.widths[-1], BytesIO()
        panel.resize(width)
        panel.figure.savefig(dots, format="rgba", dpi=_DPI)
        pixels = np.frombuffer(dots.getvalue(), np.uint8).reshape(-1, 2 * width, 4)
        sheet.imshow(pixels, extent=(x, x + width, y + panel.height, y), interpolation="nearest")
        return y + panel.height
    for row in panel.rows:
        step = width / len(row)
        texts = [_wrapped(text, int(step / _LETTER) + 2) for text, _ in row]
        height = 8 + _LINE * max(text.count("\n") + 1 for text in texts)
        for place, (text, (_, colour)) in enumerate(zip(texts, row, strict=True)):
            left, weight = x + place * step, "normal" if colour else "bold"
            sheet.text(left + 4, y + height / 2, text, va="center", weight=weight)
            if colour:
                sheet.add_artist(Rectangle((left, y), step - 2, height - 2, fc=tint(colour)))
        y += height
    return y


def _wrapped(text: str, letters: int) -> str:
    return "\n".join(textwrap.fill(line, letters, max_lines=8) for line in text.splitlines())
