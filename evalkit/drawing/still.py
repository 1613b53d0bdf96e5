"""The picture that a saved notebook keeps, for readers with no kernel and no scripts."""

import textwrap
from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from evalkit.drawing.look import tint
from evalkit.drawing.panels import Panel
from evalkit.drawing.plot import NARROW, Plot

WIDTH = 720  # pixels on the page
_LINE, _LETTER = 16, 7.2

Column = Sequence[Panel | Plot]


def is_wide(column: Column) -> bool:
    return any(isinstance(panel, Plot) and len(panel.widths) > 1 for panel in column)


def png(columns: Sequence[Column], caption: Panel) -> bytes:
    """The columns two abreast, and the caption below."""
    figure = Figure()
    sheet = figure.add_axes((0, 0, 1, 1))
    sheet.set_axis_off()
    top, bottom, on_right, plots = 6, 6, False, {}
    for column in columns:
        x, top = (370, top) if on_right and not is_wide(column) else (10, bottom)
        y = top
        for panel in column:
            if isinstance(panel, Plot):
                panel.resize(panel.widths[-1])
                plots[2 * x, 2 * y] = _image(panel.figure)
                y += panel.height + 6
            else:
                y = _write(sheet, panel, x, y, WIDTH - 20 if is_wide(column) else NARROW) + 6
        bottom, on_right = max(bottom, y), x == 10 and not is_wide(column)
    bottom = _write(sheet, caption, 10, bottom, WIDTH - 20)
    sheet.set(xlim=(0, WIDTH), ylim=(bottom, 0))
    figure.set_size_inches(WIDTH / 72, bottom / 72)
    whole, file = _image(figure), BytesIO()
    for corner, plot in plots.items():
        whole.paste(plot, corner)
    whole.save(file, "png")
    return file.getvalue()


def _image(figure: Figure) -> Image.Image:
    """With two dots to a pixel, for sharp screens."""
    file = BytesIO()
    figure.savefig(file, format="tiff", dpi=2 * 72)
    return Image.open(file).convert("RGB")


def _write(sheet: Axes, panel: Panel, x: int, y: int, width: int) -> int:
    """Put a panel's top left corner at (x, y), and say where its bottom is."""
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
