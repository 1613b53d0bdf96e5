"""Exercises and labs whose answer is a function, tried beside the solution and known mistakes."""

import ast
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc, getsource
from numbers import Real
from typing import Any

from evalkit.practice.answers import as_values, is_same, result_of
from evalkit.practice.exercises import UNTOUCHED, Exercise
from evalkit.practice.feedback import RIGHT, WAITING, WRONG, Feedback, literal


@dataclass(kw_only=True, repr=False)
class Function(Exercise):
    """The answer is a function that returns a number, a word, or a dictionary of those.

    It is tried on `cases`, which feedback quotes, or on the data sets that `trials` makes. It is
    right when it always agrees with `answer`, or with a function in `also_right`.
    """

    cases: Sequence[dict[str, Any]] = ()
    trials: Callable[[], Sequence[dict[str, Any]]] = list
    tolerance: float | Mapping[str, float] = 0
    also_right: Sequence[Callable[..., Any]] = ()

    def __post_init__(self) -> None:
        # Loading data and fitting models are slow, so each is done once, when first needed.
        self._data_sets = cache(self.trials)
        self._known_results = cache(self._results)

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            advice = "Pass the function itself: its name, with no quotes and no brackets after it."
            return Feedback(WRONG, advice)
        results = self._results(answer)
        if all(result is ... for result in results):
            return UNTOUCHED
        if all(result is None for result in results):
            return Feedback(WAITING, "Your function returns nothing yet. End it with `return`.")
        for result in results:
            if isinstance(result, NameError):  # after a restart, this is no wrong answer
                advice = "If a cell above defines it, choose *Run → Run All Above Selected Cell*."
                return Feedback(WAITING, f"Your function raised {literal(result)}. {advice}")
        if all(self._differences(results, sound) for sound in (self.answer, *self.also_right)):
            return Feedback(WRONG, self._fault(results))
        return Feedback(RIGHT, f"It passed all {len(results)} trials. {cleandoc(self.explanation)}")

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        with warnings.catch_warnings(action="ignore"):  # they would be about data out of view
            return [result_of(function, arguments) for arguments in self.cases or self._data_sets()]

    def _differences(self, results: list[Any], known: Callable[..., Any]) -> dict[str, int]:
        """The values that are not those of a known function, each with a trial that shows it."""
        found: dict[str, int] = {}
        for trial, expected in enumerate(self._known_results(known)):
            given = as_values(results[trial], like=expected)
            for key, true in as_values(expected, like=expected).items():
                if not is_same(given.get(key), true, self._allowed(key)):
                    found.setdefault(key, trial)
        return found

    def _allowed(self, key: str) -> float:
        return self.tolerance.get(key, 0) if isinstance(self.tolerance, Mapping) else self.tolerance

    def _known_mistake(self, results: list[Any]) -> str:
        """The mistake that explains every value, or else one whose own wrong values all show."""
        partly = []
        for mistake in self.mistakes:
            unexplained = self._differences(results, mistake.answer)
            if not unexplained:
                return mistake.message
            its_own = self._differences(self._known_results(mistake.answer), self.answer)
            if unexplained.keys().isdisjoint(its_own):
                partly.append(mistake.message)
        return partly[0] if partly else ""

    def _fault(self, results: list[Any]) -> str:
        """Where the function first goes wrong, and why, if that is known."""
        cause = self._known_mistake(results)
        key, trial = next(iter(self._differences(results, self.answer).items()))
        expected = self._known_results(self.answer)[trial]
        failure = _failure(results[trial], expected, key)
        if self.cases:
            inputs = ", ".join(f"{name}={value!r}" for name, value in self.cases[trial].items())
            return f"With `{inputs}` {failure}. {cleandoc(cause)}"
        values = [as_values(result, like=expected).get(key) for result in results]
        advice = "Read the task again, and check each step against it."
        if all(isinstance(value, Real | str) and value == values[0] for value in values):
            advice = "Its answer never changes. Does it use its own arguments, and the right rows?"
        return cause or f"On one of the trial data sets {failure}. {advice}"

    def _written(self) -> str:
        code = re.sub(r"def \w+\(.*?:\n", _unannotated, getsource(self.answer), flags=re.DOTALL)
        return f"Here is one way.\n\n```python\n{code}```"


class Lab(Function):
    """The learner's own evaluation, tried on data where each known fault shows."""

    def _repr_markdown_(self) -> str:
        task = "Evaluate" if self.name.endswith("evaluate") else "Review and repair"
        return f"**{task}.** {cleandoc(self.question)}"


def _failure(result: Any, expected: Any, key: str) -> str:
    did = "raised" if isinstance(result, Exception) else "returned"
    given = as_values(result, like=expected)
    if not isinstance(expected, dict):
        return f"it {did} {_rounded(result)}, and should give {_rounded(expected)}"
    if key not in given:
        wanted = f"a dictionary with the keys {literal(list(expected))}"
        return f"it {did} {literal(result)}, and should give {wanted}"
    return f"`{key}` is {_rounded(given[key])}, and should be {_rounded(expected[key])}"


def _rounded(value: Any) -> str:
    return f"`{value:.4g}`" if isinstance(value, float) else literal(value)


def _unannotated(header: re.Match[str]) -> str:
    """A `def` line without its types, which name things that a lesson has not imported."""
    function: Any = ast.parse(f"{header[0]} pass").body[0]
    for parameter in function.args.args:
        parameter.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):\n"
