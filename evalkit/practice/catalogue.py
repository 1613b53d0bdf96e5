"""Finds the exercises and quizzes in content/, and writes the answer key from them."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from inspect import cleandoc
from pkgutil import iter_modules
from types import ModuleType
from typing import TypeVar

from evalkit.practice import content
from evalkit.practice.exercises import Exercise
from evalkit.practice.quizzes import Quiz

Item = TypeVar("Item", Exercise, Quiz)


@cache
def lessons() -> list[ModuleType]:
    """The content files in lesson order. Each has a title as its docstring, EXERCISES and QUIZ."""
    names = sorted(module.name for module in iter_modules(content.__path__))
    return [import_module(f"{content.__name__}.{name}") for name in names]


def exercise(name: str) -> Exercise:
    """An exercise, with check(answer), hint() and solution()."""
    return _named(name, [each for lesson in lessons() for each in lesson.EXERCISES], "exercise")


def quiz(name: str) -> Quiz:
    """The quiz that closes a lesson."""
    return _named(name, [lesson.QUIZ for lesson in lessons()], "quiz")


def _named(name: str, items: Sequence[Item], kind: str) -> Item:
    for item in items:
        if item.name == name:
            return item
    raise ValueError(f"There is no {kind} {name!r}. Choose from {[item.name for item in items]}.")


def answer_key() -> str:
    """Every question, answer and known mistake, as Markdown."""
    parts = ["# Answer key"]
    for lesson in lessons():
        parts.append(f"## {lesson.__doc__}")
        for each in lesson.EXERCISES:
            mistakes = (f"- {' '.join(mistake.message.split())}" for mistake in each.mistakes)
            parts += [f"### `{each.name}`", cleandoc(each.question)]
            parts += [each.solution()._repr_markdown_(), "What known mistakes are told:"]
            parts.append("\n".join(mistakes))
        parts += ["### Quiz", lesson.QUIZ.written(answers=True)]
    return "\n\n".join(parts)
