"""What practice says back to the learner."""

from dataclasses import dataclass
from inspect import cleandoc
from typing import Any


@dataclass(frozen=True, repr=False)
class Feedback:
    """A headline and some Markdown. The headline says the outcome in words, not only in colour."""

    headline: str
    text: str = ""

    def __repr__(self) -> str:
        return f"{self.headline} {cleandoc(self.text)}".strip()

    def _repr_markdown_(self) -> str:
        return f"**{self.headline}** {cleandoc(self.text)}".strip()


RIGHT, WRONG, WAITING = "Right.", "Not yet.", "Your turn."


def literal(value: Any) -> str:
    """A learner's value as Markdown code, so that whatever it holds stays text."""
    text = " ".join(repr(value).replace("`", "'").split())
    return f"`{text if len(text) <= 200 else text[:200] + '...'}`"
