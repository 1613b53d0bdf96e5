"""Multiple-choice questions in which every option explains itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

import ipywidgets

from evalkit.metrics.display import as_html
from evalkit.practice.feedback import RIGHT, WRONG

_CSS = """<style>
.ek-quiz { max-width: 720px; }
.ek-quiz p { line-height: 1.4; margin: 0.4em 0; font-size: var(--jp-content-font-size1); }
.ek-quiz .widget-radio { width: 98%; }
.ek-quiz .widget-radio-box label { height: auto; line-height: 1.4; margin: 3px 0; display: flex;
  flex-direction: row-reverse; justify-content: flex-end; align-items: baseline; gap: 4px;
  font-size: var(--jp-content-font-size1); }
.ek-quiz .widget-radio-box input { height: auto; flex: none; }
.ek-question { margin-bottom: 1em; }
</style>"""


class Option(NamedTuple):
    text: str
    explanation: str
    right: bool

    @property
    def headline(self) -> str:
        return RIGHT if self.right else WRONG


@dataclass(frozen=True, kw_only=True)
class Question:
    """Plain text throughout. `right` and `wrong` map each option to its explanation."""

    text: str
    right: Mapping[str, str]
    wrong: Mapping[str, str]
    revisits: int | None = None  # the earlier lesson that it goes back to

    def options(self, right_at: int = 0) -> list[Option]:
        wrong = [Option(*pair, right=False) for pair in self.wrong.items()]
        place = right_at % (len(wrong) + 1)
        right = [Option(*pair, right=True) for pair in self.right.items()]
        return [*wrong[:place], *right, *wrong[place:]]

    @property
    def prompt(self) -> str:
        return self.text if self.revisits is None else f"From lesson {self.revisits}: {self.text}"

    def widget(self, place: int, offered: list[Option]) -> ipywidgets.VBox:
        options = ipywidgets.RadioButtons(options=[(o.text, o) for o in offered], value=None)
        # The reply waits for a button, so that passing over an option gives nothing away.
        button = ipywidgets.Button(description=f"Check answer {place}")
        reply = ipywidgets.HTML()

        def check(_button: object) -> None:
            said = "Choose an option first."
            if chosen := options.value:
                said = f"<b>{chosen.headline}</b> {as_html(chosen.explanation)}"
            reply.value = f'<p role="status">{said}</p>'

        button.on_click(check)
        options.observe(lambda _change: setattr(reply, "value", ""), "value")
        asked = ipywidgets.HTML(f"<p><b>{place}. {as_html(self.prompt)}</b></p>")
        return ipywidgets.VBox([asked, options, button, reply]).add_class("ek-question")


@dataclass(frozen=True, repr=False)
class Quiz:
    name: str
    questions: Sequence[Question]

    def dealt(self) -> list[tuple[int, Question, list[Option]]]:
        """Numbered questions. The right options are spread over the places, alike for everyone."""
        turns = sorted(self.questions, key=lambda each: sha256(each.text.encode()).digest())
        return [
            (place, question, question.options(turns.index(question) + len(self.name)))
            for place, question in enumerate(self.questions, 1)
        ]

    def written(self, *, answers: bool = False) -> str:
        """The quiz as Markdown."""
        lines = []
        for place, question, options in self.dealt():
            lines += [f"**{place}. {question.prompt}**", ""]
            for option in options:
                reply = f" **{option.headline}** {option.explanation}" if answers else ""
                lines.append(f"- {option.text}{reply}")
            lines.append("")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"Quiz {self.name!r}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        style = ipywidgets.HTML(_CSS, layout={"display": "none"})
        asked = [question.widget(place, options) for place, question, options in self.dealt()]
        widget = ipywidgets.VBox([style, *asked]).add_class("ek-quiz")
        still = {"text/markdown": self.written(), "text/plain": repr(self)}
        return widget._repr_mimebundle_() | still, {"evalkit": "quiz"}
