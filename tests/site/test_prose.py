"""No code runs on the site, so what it shows must not ask the reader to run any."""

import re

import pytest

from evalkit.launch.copies import lessons
from evalkit.practice import syllabus
from evalkit.practice.exercises import Choice, Number
from tools.lessons import read

NEEDS_A_NOTEBOOK = re.compile(
    r"\b(re-?)?run (the|this|that|these|each|every|any|all) (\w+ )?cells?\b"
    r"|\b(re-?)?run (`|it again|all\b)|\b(a|the) new cell\b|\bshift ?\+ ?enter\b|\bkernel\b"
    r"|\b(use|try|in) the form\b(?! with)|\bform below\b|\bellipsis\b|\bin place of `\.\.\.`"
    r"|(^|[.!?] )(now )?(change|edit|replace) (`|the (code|cell|seed))",
    re.IGNORECASE | re.MULTILINE,
)


def orders_in(text):
    """A sentence that says "in the notebook" has told the reader where it can be done."""
    sentences = re.split(r"(?<=[.!?])\s+", text)
    return [s for s in sentences if NEEDS_A_NOTEBOOK.search(s) and "notebook" not in s]


def test_an_order_is_noticed():
    assert orders_in("Guess. Then run the next cell.") == ["Then run the next cell."]
    assert orders_in("Change `miss` to 5.") and orders_in("Use the form below.")
    assert not orders_in("The next cell shows it. In the notebook, run the cell again.")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_prose_that_needs_a_notebook_is_tagged_notebook_only(lesson):
    shown = [
        cell.source
        for cell in read(lesson).cells
        if cell.cell_type == "markdown" and "notebook-only" not in cell.metadata.get("tags", [])
    ]
    assert [order for text in shown for order in orders_in(text)] == []


def test_short_exercises_need_no_notebook():
    exercises = [each for lesson in syllabus.lessons() for each in lesson.exercises]
    short = [each for each in exercises if isinstance(each, Number | Choice)]
    texts = [text for each in short for text in (each.question, *each.hints)]
    assert [order for text in texts for order in orders_in(text)] == []
