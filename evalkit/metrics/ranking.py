"""Intervals for the measures that rank cases, and so are no function of four counts."""

import math

import numpy as np
from scipy.special import stdtrit

from evalkit.metrics import intervals
from evalkit.metrics.comparison import Comparison
from evalkit.metrics.confusion import count_cells
from evalkit.metrics.groups import design_effect
from evalkit.metrics.intervals import (
    LEVEL,
    UNDEFINED,
    DesignEffect,
    Interval,
    holding,
    tail,
    unsupported,
)
from evalkit.metrics.scores import Scores


def ranking_interval(scores: Scores, metric: str, level: float) -> Interval:
    """For "auc" or "average_precision"."""
    estimate = getattr(scores, metric)
    if math.isnan(estimate):
        return UNDEFINED
    if metric == "auc":
        pulls, fall = auc_pulls(scores), estimate
    else:
        pulls = _average_precision_pulls(scores)
        # A few negatives at the very top would cost more than as many positives at the bottom.
        tables = scores.at(scores.positive_scores)
        for_each = (estimate - np.mean(tables.tp / (tables.tp + tables.fp + 2))) / 2
        fall = max(estimate, for_each * min(scores.class_sizes))
    span = _from_pulls(estimate, pulls, scores, (fall, 1 - estimate), level)
    return span if span.why else holding(*np.clip(span, 0, 1))


def compare_aucs(a: Scores, b: Scores, *, level: float = LEVEL) -> Comparison:
    """Two models' scores for the same rows in the same order. The groups are a's."""
    if math.isnan(a.auc):
        return Comparison("auc", a.auc, b.auc)
    pulls = auc_pulls(b) - auc_pulls(a)
    gap = b.auc - a.auc
    # Unseen cases could sink one model, lift the other, or turn the gap round.
    at_stake = max(b.auc, 1 - a.auc, 2 * gap), max(a.auc, 1 - b.auc, -2 * gap)
    span = _from_pulls(gap, pulls, a, at_stake, level)
    low, high = np.clip(span, -1, 1).tolist()
    return Comparison("auc", a.auc, b.auc, low, high, span.why, level)


def auc_pulls(scores: Scores) -> np.ndarray:
    """How far each row moves AUC (DeLong's placements)."""
    sweep, (positives, negatives) = scores.sweep, scores.class_sizes
    # The share of the other class that such a case is rightly ordered with. A tie counts half.
    of_positive = (sweep.tn + np.append(sweep.tn[1:], negatives)) / 2 / negatives
    of_negative = (sweep.tp + np.append(sweep.tp[1:], 0)) / 2 / positives
    auc = scores.auc
    return _for_each_row(scores, (of_positive - auc) / positives, (of_negative - auc) / negatives)


def _average_precision_pulls(scores: Scores) -> np.ndarray:
    """The same for average precision. A case changes the precision at every score up to its own."""
    sweep = scores.sweep
    positives, precision = sweep.tp[0], sweep.precision
    weights = np.diff(sweep.fn, append=positives) / positives
    change = weights / (sweep.tp + sweep.fp)
    own = (precision - weights @ precision) / positives
    if_positive = own + np.cumsum(change * (1 - precision))
    return _for_each_row(scores, if_positive, -np.cumsum(change * precision))


def _for_each_row(scores: Scores, if_positive: np.ndarray, if_negative: np.ndarray) -> np.ndarray:
    """From a value for each class at each threshold."""
    return np.where(scores.is_positive, if_positive[scores.ranks], if_negative[scores.ranks])


def _from_pulls(
    estimate: float,
    pulls: np.ndarray,
    scores: Scores,
    at_stake: tuple[float, float],
    level: float,
) -> Interval:
    """The estimate plus or minus t standard errors, with two allowances.

    The end on the side of a long tail reaches further (Cornish and Fisher's correction for skew).
    And a sample may hold none of the few cases that a model ranks quite wrongly, so each end
    reaches at least as far as such cases could take it. `at_stake` is the fall and the rise if
    a whole class were like them.
    """
    is_positive, groups = scores.is_positive, scores.groups
    sides = [pulls[side] for side in (is_positive, ~is_positive) if side.any()]
    sizes = np.array([len(side) for side in sides])
    effect = DesignEffect()
    if groups is not None:
        class_sizes = count_cells(~is_positive, 2, groups)[: len(sides)]
        unseen = (0.5 / sizes) ** 2  # a case that is wrongly ordered with half the other class
        effect = design_effect(np.bincount(groups, pulls), pulls @ pulls, class_sizes, unseen)
    if effect.why:
        return unsupported(effect.why)
    unseen_share = 1 - (2 * tail(level)) ** (effect.rows / sizes.min())
    fall, rise = np.multiply(at_stake, unseen_share)
    if pulls.any():
        freedom = np.maximum(sizes - 1, 1)
        variances = np.array([side @ side for side in sides]) * sizes / freedom
        welch_freedom = variances.sum() ** 2 / (variances**2 / freedom).sum()
        t, z = stdtrit([welch_freedom, math.inf], 1 - tail(level))
        margin = t * math.sqrt(variances.sum() * effect.rows)
        skew = (2 * z**2 + 1) / 6 * effect.rows * (pulls**2 @ pulls) / (pulls @ pulls)
        fall, rise = max(fall, margin + max(-skew, 0)), max(rise, margin + max(skew, 0))
    return Interval(float(estimate - fall), float(estimate + rise))


def recall_interval(scores: Scores, specificity: float, level: float) -> Interval:
    """For recall at a specificity, allowing that the threshold is itself an estimate.

    The true threshold lies just above the k lowest negatives, where k is binomial. The low end
    puts it at the next negative, and the high end at the kth.
    """
    table = scores.at_specificity(specificity)
    if not min(scores.class_sizes):
        return UNDEFINED
    effects = [table.design_effect(metric) for metric in ("recall", "specificity")]
    if why := effects[0].why or effects[1].why:
        return unsupported(why)
    rows = max(effect.rows for effect in effects)
    positives, negatives = scores.positive_scores, scores.negative_scores
    random, cases = np.random.default_rng(0), max(1, round(len(negatives) / rows))
    below = random.binomial(cases, specificity, intervals.DRAWS)

    def recalls(cleared: np.ndarray, lean: int) -> np.ndarray:
        place = np.ceil(cleared * len(negatives) / cases).astype(int) - 1
        missed = positives.searchsorted(negatives.take(place, mode="clip"), "right")
        found = random.standard_gamma(intervals.with_prior((len(positives) - missed) / rows, lean))
        lost = random.standard_gamma(intervals.with_prior(missed / rows, -lean))
        return np.select([cleared > cases, cleared == 0], [0, 1], found / (found + lost))

    low = float(np.quantile(recalls(below + 1, -1), tail(level)))
    high = float(np.quantile(recalls(below, 1), 1 - tail(level)))
    low, high = holding(low, high, table.recall)
    needed = math.ceil(math.log(tail(level)) / math.log(specificity))
    if cases >= needed:
        return Interval(low, high)
    why = (
        f"too few negatives: a specificity of {specificity:g} needs {needed:,} independent ones, "
        f"and there are {cases:,}"
    )
    return unsupported(why, 0.0, high)
