"""A live figure on a plain web page, with no Jupyter behind it."""

import json
from html import escape

from evalkit.explore.controls import Control
from evalkit.explore.live import Live
from evalkit.explore.widget import SCRIPT, STYLE

# A page with figures includes this once, anywhere.
ASSETS = (
    f'<style>{STYLE}</style><script type="module">{SCRIPT}\n'
    'document.querySelectorAll(".ek-figure").forEach(start)</script>'
)


def figure_html(live: Live, name: str, source: str | None = None) -> str:
    """The figure in its opening state, which shows before any script runs, with plain controls.

    `name` is unique on the page. The states are written into the HTML, unless `source` is the
    address of a file in which you have saved `live.states`.
    """
    controls = "".join(
        _control_html(control, f"{name}-{number}")
        for number, control in enumerate(live.controls.values())
    )
    states = f'data-source="{escape(source)}"' if source else f'data-states="{live.states}"'
    return (
        f'<div class="ek-figure" {states}><fieldset disabled>'
        f'<div class="ek-controls">{controls}</div><div class="ek-view">{live.html}</div>'
        "</fieldset></div>"
    )


def _control_html(control: Control, name: str) -> str:
    label, opening = escape(control.label), control.reading(control.start)
    if control.slides:
        return (
            f'<div class="ek-control"><label for="{name}">{label}</label>'
            f'<input id="{name}" type="range" max="{len(control.options) - 1}" autocomplete="off" '
            f'value="{control.values.index(control.start)}" aria-valuetext="{escape(opening)}" '
            f'data-readings="{escape(json.dumps(list(control.options)))}">'
            f'<span class="ek-reading">{escape(opening)}</span></div>'
        )
    radios = "".join(
        f'<label><input type="radio" name="{name}" autocomplete="off"'
        f"{' checked' if reading == opening else ''}> {escape(reading)}</label>"
        for reading in control.options
    )
    return (
        f'<div class="ek-control"><span id="{name}">{label}</span>'
        f'<div role="radiogroup" aria-labelledby="{name}">{radios}</div></div>'
    )
