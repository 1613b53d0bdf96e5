"""Which cases each model flags: as it stands, at a given threshold, or at the cheapest one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalkit.metrics.confusion import Confusion, count_flags
from evalkit.own_model.reporting.inputs.cases import Cases
from evalkit.own_model.reporting.inputs.options import Use
from evalkit.own_model.reporting.judging.calibration import are_probabilities
from evalkit.own_model.reporting.judging.held_out import cheapest_thresholds, times_flagged
from evalkit.own_model.reporting.judging.held_out import repeats as repeats_needed


@dataclass(frozen=True)
class Decision:
    """One model's flags. A tuned threshold also has held-out ones, from several repeats."""

    flags: np.ndarray
    threshold: float | None = None
    times_held_out: np.ndarray | None = None  # in how many repeats each row was flagged
    repeats: int = 1

    @property
    def views(self) -> list[np.ndarray]:
        """The flags to count, each indexed [repeat, row]. The first gives every estimate.

        Held-out flags are fair, but come from other thresholds than the one reported. Its own
        flags are about that threshold, but flatter it. An honest interval spans both.
        """
        if self.times_held_out is None:
            return [self.flags[None]]
        by_repeat = self.times_held_out > np.arange(self.repeats, dtype=np.uint8)[:, None]
        return [by_repeat, self.flags[None]]


def decide(
    cases: Cases, use: Use, ratios: Sequence[float], prevalence: float | None
) -> dict[float, dict[str, Decision]]:
    """Each model's decision at each cost ratio. Scores that nothing says how to cut have none."""
    decisions: dict[float, dict[str, Decision]] = {ratio: {} for ratio in ratios}
    for name in cases.models:
        if name in cases.scores and name not in use.thresholds and use.costs:
            for ratio, tuned in zip(ratios, _tuned(cases, name, ratios, prevalence), strict=True):
                decisions[ratio][name] = tuned
        elif fixed := _fixed(cases, name, use):
            for ratio in ratios:
                decisions[ratio][name] = fixed
    return decisions


def table_of(cases: Cases, flags: np.ndarray | bool, prevalence: float | None) -> Confusion:
    table = count_flags(cases.actual, flags, cases.groups)
    return table.at_prevalence(prevalence) if prevalence else table


def tables_of(cases: Cases, decision: Decision, prevalence: float | None) -> list[Confusion]:
    return [table_of(cases, flags, prevalence) for flags in decision.views]


def _fixed(cases: Cases, name: str, use: Use) -> Decision | None:
    if name in cases.calls:
        return Decision(cases.calls[name] == 1)
    if name not in use.thresholds and not are_probabilities(cases.scores[name]):
        return None
    threshold = use.thresholds.get(name, 0.5)
    return Decision(cases.scores[name] >= threshold, threshold)


def _tuned(
    cases: Cases, name: str, ratios: Sequence[float], prevalence: float | None
) -> list[Decision]:
    actual, scores = cases.actual, cases.scores[name]
    held_out = times_flagged(actual, scores, ratios, prevalence, cases.groups)
    thresholds = cheapest_thresholds(actual, scores, ratios, prevalence)
    return [
        Decision(scores >= threshold, threshold, times, repeats_needed(actual))
        for times, threshold in zip(held_out, thresholds, strict=True)
    ]
