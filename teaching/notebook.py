"""One student's notebook: their data and the questions, and no answer."""

from inspect import getsource

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teaching import recorder
from teaching.course import Course
from teaching.homework import HOMEWORKS, studies
from teaching.homework.questions import Choice, Question, Study
from tools.metadata import MAY_FAIL, METADATA

_INTRODUCTION = """The data in this notebook is simulated, and drawn for you alone, so a classmate's
numbers will not be yours. Work as you would in a lab, with pandas, scikit-learn or `evalkit`, and
add as many cells as you like.

Each answer is worth one point. A number must be right to three decimal places, or to four if you
give more, so round nothing along the way: it is safest to put the calculation itself in place of
`...`. Give a share as 0.125, not as 12.5%, and a choice in quotes. A choice counts only if at least
half of the numbers under the same heading come from your own data, even by a common mistake.

An answer is handed in when its cell shows **Recorded** and you have saved the notebook. Do not
clear the outputs. Start by running the next cell, which holds your data."""
_CLOSING = """## Before you hand in

Restart the kernel and run all the cells. The last one says which answers are not yet recorded.
Then save the notebook, and hand in the `.ipynb` file under the name that it came with."""


def notebook_for(course: Course, student_id: str) -> NotebookNode:
    drawn = studies(course.homework, student_id, course.secret)
    cells = [
        new_markdown_cell(f"# {HOMEWORKS[course.homework].title}\n\n{_INTRODUCTION}"),
        _set_up(course, student_id, drawn),
    ]
    for study in drawn:
        cells += [new_markdown_cell(f"## {study.title}\n\n{study.story}")]
        cells += [new_code_cell(f"{study.name}.head()")]
        for question in study.questions:
            cells += _asked(question)
    cells += [new_markdown_cell(_CLOSING), new_code_cell("answers.check()")]
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    return new_notebook(cells=cells, metadata=METADATA)


def _set_up(course: Course, student_id: str, drawn: list[Study]) -> NotebookNode:
    lines = ["# Your data. Run this cell, and leave it as it is."]
    lines += [getsource(recorder).partition("\n\n")[2], "from io import StringIO\n"]
    lines += ["import numpy as np", "import pandas as pd\n"]
    for study in drawn:
        text = study.table.to_csv(index=False, lineterminator="\n")
        lines.append(f"{study.name} = pd.read_csv(StringIO({text!r}))")
    who = {"homework": course.homework, "student": student_id, "code": course.code(student_id)}
    options = {
        question.name: list(question.options) if isinstance(question, Choice) else None
        for study in drawn
        for question in study.questions
    }
    lines.append(f"answers = Answers({who!r}, {options!r})")
    return new_code_cell("\n".join(lines), metadata={"jupyter": {"source_hidden": True}})


def _asked(question: Question) -> list[NotebookNode]:
    text = question.text
    if isinstance(question, Choice):
        text += " Choose from " + ", ".join(f'`"{option}"`' for option in question.options) + "."
    answer = new_code_cell(f'answers.record("{question.name}", ...)', metadata={"tags": [MAY_FAIL]})
    return [new_markdown_cell(text), answer]
