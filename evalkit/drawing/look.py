"""One look for every figure: colours, marks and type."""

import os
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.font_manager import get_font_names

# The four cells own blue, red, amber and grey (after Okabe and Ito). Lines use the rest.
BLUE, RED, AMBER, GREY = "#0072b2", "#c85200", "#e69f00", "#68737d"
INK, PAPER, PURPLE, GREEN, BROWN = "#1b1f23", "#ffffff", "#7b3fa0", "#00805e", "#8c5a2b"
IN_THE_DARK = {
    BLUE: "#56b4e9",
    RED: "#ff7f50",
    AMBER: "#f5c84c",
    GREY: "#a0aab4",
    INK: "#e8eaed",
    PAPER: "#14181e",
    PURPLE: "#c79bf0",
    GREEN: "#3ecf9f",
    BROWN: "#d9a873",
}
LINES = [(PURPLE, "-"), (GREEN, "--"), (BROWN, "-.")]  # they differ by dash as well as by colour
TEXT_SIZE = 12  # pixels


class Cell(NamedTuple):
    word: str
    colour: str
    marker: str  # matplotlib's name for the shape
    sign: str  # the same shape, as a character


CELL_LOOKS = {
    "tp": Cell("found", BLUE, "o", "●"),
    "fn": Cell("missed", RED, "X", "✖"),
    "fp": Cell("false alarms", AMBER, "^", "▲"),
    "tn": Cell("cleared", GREY, ".", "•"),
}

# A saved picture cannot borrow the browser's fonts, so it tries these for other scripts.
_OTHER_SCRIPTS = {"Arial Unicode MS", "Microsoft YaHei", "Nirmala UI", "Noto Sans CJK JP"}
_OTHER_SCRIPTS |= {"Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Thai"}

_STYLE = {
    "font.family": ["DejaVu Sans", *sorted(_OTHER_SCRIPTS.intersection(get_font_names()))],
    "font.size": TEXT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # a learner's label such as "$x$" stays text
    "svg.fonttype": "none",
    "axes.facecolor": "none",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.formatter.useoffset": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "lines.color": INK,
    "lines.linewidth": 2.2,
    "patch.edgecolor": INK,
    "legend.frameon": False,
}


@contextmanager
def _course_style() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield


# A function marked @styled draws in the course's style, and leaves the learner's own as it was.
styled = _course_style()


def themed(colour: str) -> str:
    """One of the colours above, as CSS that follows the page's light or dark theme."""
    return f"light-dark({colour},{IN_THE_DARK[colour]})"


def tint(colour: str, strength: float = 0.18) -> tuple[str, float]:
    """A see-through colour, which suits a light page and a dark one."""
    return colour, strength


def short(label: Any, most: int = 14) -> str:
    """A learner's label, cut in the middle to the width of `most` letters."""
    text = " ".join(str(label).split())
    if any(unicodedata.east_asian_width(letter) == "W" for letter in text):
        most = most * 3 // 5
    if len(text) <= most:
        return text
    head, tail = most // 2, (most - 1) // 2
    return f"{text[:head]}…{text[-tail:]}"


def short_names(labels: Iterable[Any], most: int = 14) -> list[str]:
    """Several labels, each cut short, that can still be told apart."""
    names = [str(label) for label in labels]
    if len(names) > 1 and any(len(name) > most for name in names):
        shared = os.path.commonprefix(names)
        if len(shared) > 3 and shared not in names:
            names = ["…" + name.removeprefix(shared) for name in names]
    cut = [short(name, most) for name in names]
    if len(set(cut)) == len(cut):
        return cut
    return [f"{place}: {short(name, most - 3)}" for place, name in enumerate(names, 1)]
