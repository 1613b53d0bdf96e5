"""Intervals for AUC, which ranks cases and so is not a function of four counts."""

import math
from statistics import NormalDist

import numpy as np

from evalkit.metrics.intervals import LEVEL, UNDEFINED, Interval

_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
_FEWEST_FOR_A_CORRELATION = 5


def newcombe(auc: float, positives: int, negatives: int) -> Interval:
    """Every true AUC from which the observed one would be no surprise (a score interval)."""
    if math.isnan(auc):
        return UNDEFINED
    average_size = (positives + negatives) / 2

    def end(outside: float) -> float:
        inside = auc
        for _ in range(50):  # bisection; importing SciPy's would take far longer than this runs
            true = (inside + outside) / 2
            shape = 1 + (average_size - 1) * ((1 - true) / (2 - true) + true / (1 + true))
            variance = true * (1 - true) * shape / (positives * negatives)
            plausible = (auc - true) ** 2 <= _Z**2 * variance
            inside, outside = (true, outside) if plausible else (inside, true)
        return inside

    return Interval(end(0.0), end(1.0))


def delong_covariance(actual: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The 2 x 2 covariance of two models' AUCs on the same cases."""
    placements = np.array([_placements(actual, scores) for scores in (a, b)])
    return np.add(*(np.cov(placements[:, side]) / side.sum() for side in (actual, ~actual)))


def _placements(actual: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each case, the share of the other class that scores lower, with ties as a half."""
    _, group = np.unique(scores, return_inverse=True)
    shares = []
    for side in (actual, ~actual):
        tied = np.bincount(group, weights=side)
        shares.append((tied.cumsum() - tied / 2) / side.sum())
    return np.where(actual, shares[1][group], shares[0][group])


def paired_difference(
    actual: np.ndarray, a: np.ndarray, b: np.ndarray, auc_a: float, auc_b: float
) -> Interval:
    """An interval for AUC b - AUC a: two Newcombe intervals joined by MOVER."""
    sizes = int(actual.sum()), int((~actual).sum())
    if min(sizes) == 0:
        return UNDEFINED
    correlation = 0.0
    if min(sizes) >= _FEWEST_FOR_A_CORRELATION:
        covariance = delong_covariance(actual, a, b)
        if (spread := math.sqrt(covariance[0, 0] * covariance[1, 1])) > 1e-18:
            correlation = covariance[0, 1] / spread

    def joined(one: float, other: float) -> float:
        return math.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    (low_a, high_a), (low_b, high_b) = newcombe(auc_a, *sizes), newcombe(auc_b, *sizes)
    low = auc_b - auc_a - joined(auc_b - low_b, high_a - auc_a)
    high = auc_b - auc_a + joined(high_b - auc_b, auc_a - low_a)
    return Interval(max(low, -1.0), min(high, 1.0))
