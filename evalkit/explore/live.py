"""The one mechanism behind every live figure.

Python draws every state beforehand. `figure.js` then shows the one that the controls point to, in
a notebook or on a web page, and never needs the kernel.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from evalkit.drawing import still
from evalkit.drawing.look import styled
from evalkit.drawing.panels import note
from evalkit.drawing.plot import Plot
from evalkit.explore.controls import Control
from evalkit.explore.widget import figure_widget
from evalkit.metrics.display import as_html, widget_form

State = Mapping[str, Any]
_MOST_STATES = 50_000


class Scene(NamedTuple):
    """One state of a figure. Every state has the same panels in the same places."""

    columns: Sequence[still.Column]  # they wrap on a phone
    caption: str  # the numbers on view, as a sentence

    def slots(self) -> list[str]:
        """The pieces of the page that may differ from state to state."""
        slots = []
        for column in self.columns:
            for panel in column:
                slots += panel.slots() if isinstance(panel, Plot) else [panel.html]
        return [*slots, as_html(self.caption)]

    def html(self) -> str:
        html = ""
        for column in self.columns:
            html += f'<div class="ek-column{" ek-whole-row" if still.is_wide(column) else ""}">'
            for panel in column:
                if isinstance(panel, Plot):
                    html += panel.html()
                else:
                    html += f"<div data-slot>{panel.html}</div>"
            html += "</div>"
        caption = f'<div class="ek-caption" role="status" data-slot>{as_html(self.caption)}</div>'
        return f'<div class="ek-panels">{html}</div>{caption}'


class Live:
    """A figure. `show` takes one keyword for each control, and may draw on the `plots`.

    A preset names a value for some of the controls; the others return to where they started.
    """

    def __init__(
        self,
        plots: Sequence[Plot],
        show: Callable[..., Scene],
        controls: Mapping[str, Control],
        about: str,
        presets: Mapping[str, State],
    ) -> None:
        self.plots, self._show, self.controls, self.about = plots, show, controls, about
        self.start = {name: control.start for name, control in controls.items()}
        self.presets = {name: {**self.start, **state} for name, state in presets.items()}
        self.settings = {name: control.values for name, control in controls.items()}
        if (states := prod(map(len, self.settings.values()))) > _MOST_STATES:
            raise ValueError(
                f"This figure would have {states:,} states, and the most is {_MOST_STATES:,}. "
                "Give it fewer presets, or its sliders fewer steps."
            )
        for plot in plots:
            plot.keep_as_backdrop()

    def show(self, **state: Any) -> Scene:
        for plot in self.plots:
            for mark in plot.marks():
                mark.remove()
        return self._show(**self.start | state)

    def places(self, state: State) -> list[int]:
        """How far along each control is."""
        return [values.index(state[name]) for name, values in self.settings.items()]

    @cached_property
    @styled
    def states(self) -> str:
        """What each slot holds in every state: JSON, gzipped, in base 64."""
        every_state = [
            self.show(**dict(zip(self.settings, values, strict=True))).slots()
            for values in product(*self.settings.values())
        ]
        sizes = {name: len(values) for name, values in self.settings.items()}
        slots = list(zip(*every_state, strict=True))  # like beside like, which compresses well
        packed = gzip.compress(json.dumps({"sizes": sizes, "slots": slots}).encode(), 6, mtime=0)
        return b64encode(packed).decode()

    @cached_property
    @styled
    def html(self) -> str:
        """The presets, panels and caption, in the opening state."""
        _ = self.states  # the page defines the shapes of every state, so those are drawn first
        buttons = "".join(
            f'<button type="button" data-places="{self.places(state)}">{as_html(name)}</button>'
            for name, state in self.presets.items()
        )
        about = f'<div class="ek-spoken">{as_html(self.about)}</div>'
        return f'{about}<div class="ek-presets">{buttons}</div>{self.show().html()}'

    @styled
    def png(self, **state: Any) -> bytes:
        columns, caption = self.show(**state)
        return still.png(columns, note(caption))

    @styled
    def __repr__(self) -> str:
        others = {name: state for name, state in self.presets.items() if state != self.start}
        states = {"On view": self.start, **others}
        captions = [f"{name}: {self.show(**state).caption}" for name, state in states.items()]
        return "\n".join([self.about, *captions])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        forms = widget_form(figure_widget(self.controls.values(), self.html, self.states))
        # A saved lesson keeps the picture, and nbval compares the text.
        forms |= {"image/png": b64encode(self.png()).decode(), "text/plain": repr(self)}
        return forms, {"evalkit": "figure", "image/png": {"width": still.WIDTH, "alt": self.about}}
