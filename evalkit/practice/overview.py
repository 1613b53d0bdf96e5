"""The start page's table of what is finished and what to revisit."""

import os
from collections.abc import Mapping
from typing import Any

import ipywidgets

from evalkit.metrics.display import as_html
from evalkit.practice import record
from evalkit.practice.exercises import Exercise
from evalkit.practice.feedback import as_widget
from evalkit.practice.quizzes import CLEARED, Question
from evalkit.practice.syllabus import Practice, lessons

OnRecord = Mapping[str, list[record.Attempt]]

_CSS = """<style>
.ek-progress { font-size: var(--jp-content-font-size1); line-height: 1.4; }
.ek-progress table { border-collapse: collapse; }
.ek-progress th, .ek-progress td { padding: 3px 10px; text-align: left; vertical-align: top;
  border-bottom: 1px solid #8886; }
.ek-progress td:not(:last-child) { white-space: nowrap; }
</style>"""
_HEADINGS = "Lesson", "Exercises", "Lab", "Quiz", "Where you are"


class Progress:
    """Shows the record only inside a widget, so that a saved or tested lesson never holds it."""

    def __repr__(self) -> str:
        return "Run this cell to see what you have finished and what to revisit."

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        table = ipywidgets.HTML(_table()).add_class("ek-progress")
        again = ipywidgets.Button(description="Refresh")
        again.on_click(lambda _button: setattr(table, "value", _table()))
        return as_widget(ipywidgets.VBox([table, again]))


def progress() -> Progress:
    """What the learner has finished, and what to revisit."""
    return Progress()


def _table() -> str:
    on_record = record.attempts()
    head = "".join(f'<th scope="col">{heading}</th>' for heading in _HEADINGS)
    rows = []
    for lesson in lessons():
        cells = "".join(f"<td>{as_html(cell)}</td>" for cell in standing(lesson, on_record))
        rows.append(f'<tr><th scope="row">{as_html(lesson.title)}</th>{cells}</tr>')
    return f"{_CSS}<table><tr>{head}</tr>{''.join(rows)}</table>{_warning()}"


def standing(lesson: Practice, on_record: OnRecord) -> list[str]:
    """How much of the exercises, the lab and the quiz is right, and what is left to do."""
    answers = [_since_cleared(question, on_record) for question in lesson.quiz.questions]
    parts = [
        [_is_solved(task, on_record) for task in lesson.exercises],
        [_is_solved(task, on_record) for task in lesson.labs],
        [any(attempt.right for attempt in attempts) for attempts in answers],
    ]
    tried = [task for task in [*lesson.exercises, *lesson.labs] if task.name in on_record]
    revisit = [task.name for task in tried if not _is_solved(task, on_record)]
    for place, attempts in enumerate(answers, 1):
        if attempts and not attempts[0].right:  # anyone gets there by trying every option
            revisit.append(f"quiz question {place}")

    if all(map(all, parts)):
        status = "Finished."
    elif any(map(any, parts)) or revisit:
        status = "Begun."
    else:
        status = ""
    if revisit:
        status += f" Revisit {', '.join(revisit)}."
    return [*(f"{sum(part)} of {len(part)}" for part in parts), status]


def _since_cleared(question: Question, on_record: OnRecord) -> list[record.Attempt]:
    """The answers given since the quiz was last started afresh."""
    since: list[record.Attempt] = []
    for attempt in on_record.get(question.text, []):
        since = [] if attempt.answer == CLEARED else [*since, attempt]
    return since


def _is_solved(task: Exercise, on_record: OnRecord) -> bool:
    return any(attempt.right for attempt in on_record.get(task.name, []))


def _warning() -> str:
    file = record.path()
    if file and (file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK)):
        return f"<p>New answers are not being kept: {record.FILE_NAME} cannot be written here.</p>"
    return ""
