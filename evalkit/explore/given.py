"""Checks on what a learner hands to a figure."""

from typing import Any

import numpy as np

from evalkit.metrics.confusion import Confusion
from evalkit.metrics.scores import Scores


def one_table(table: Any) -> Confusion:
    if not isinstance(table, Confusion) or np.ndim(table.tp):
        raise ValueError(
            "This figure needs one table: ek.Confusion.from_labels(y_true, y_pred, positive=...)."
        )
    return table


def some_scores(scores: Any) -> Scores:
    if not isinstance(scores, Scores):
        raise ValueError("This figure needs scores: ek.Scores(y_true, y_score, positive=...).")
    if not min(scores._sizes):
        raise ValueError("This figure needs cases of both classes, but y_true holds only one.")
    return scores
