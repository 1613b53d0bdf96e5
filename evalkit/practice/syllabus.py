"""The whole course's practice, lesson by lesson, for the overview, the answer key and exports."""

from collections.abc import Sequence
from typing import NamedTuple

from evalkit.practice.catalogue import files
from evalkit.practice.exercises import Exercise
from evalkit.practice.functions import Lab
from evalkit.practice.quizzes import Quiz


class Practice(NamedTuple):
    """All that one lesson asks of the learner."""

    number: int
    title: str
    exercises: Sequence[Exercise]
    quiz: Quiz

    @property
    def labs(self) -> Sequence[Lab]:
        """Loaded apart from the rest, because labs need scikit-learn, which is slow to import."""
        return [lab for file in files(f"lab{self.number:02}") for lab in file.LABS]


def lessons() -> list[Practice]:
    return [
        Practice(int(file.__name__[-2:]), str(file.__doc__), file.EXERCISES, file.QUIZ)
        for file in files("lesson")
    ]
