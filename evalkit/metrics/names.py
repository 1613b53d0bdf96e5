"""What each metric is called, when it is undefined, and the values that it can take."""

import re
from typing import Any

import numpy as np

from evalkit.checks.columns import check_costs

# Every metric of one table: what to call it, and when it is 0/0.
METRICS = {
    "accuracy": ("accuracy", "there are no cases"),
    "precision": ("precision", "nothing was flagged"),
    "recall": ("recall", "no case is truly positive"),
    "specificity": ("specificity", "no case is truly negative"),
    "npv": ("NPV", "nothing was cleared"),
    "balanced_accuracy": ("balanced accuracy", "one class has no cases"),
    "f1": ("F1", "no case is positive or flagged"),
    "f1_macro": ("F1-macro", "one class neither occurs nor is predicted"),
    "mcc": ("MCC", "a row or column of the table is empty"),
    "prevalence": ("prevalence", "there are no cases"),
    "fbeta": ("F-beta", "no case is positive or flagged"),
    "cost": ("cost per case", "there are no cases"),
}
DESCRIBED = METRICS | {
    "auc": ("AUC", "one class has no cases"),
    "average_precision": ("average precision", "no case is truly positive"),
}
_OTHER_NAMES = {
    "recall": ["sensitivity", "tpr", "true_positive_rate"],
    "precision": ["ppv", "positive_predictive_value"],
    "specificity": ["tnr", "true_negative_rate"],
    "npv": ["negative_predictive_value"],
    "fbeta": ["f_beta"],
    "auc": ["auroc", "roc_auc", "c_statistic"],
}
_SETTINGS = {"fbeta": {"beta"}, "cost": {"miss", "false_alarm"}}


def metric_name(metric: Any) -> str:
    """The package's own spelling of a metric, such as "precision" for "PPV"."""
    name = re.sub("[ -]", "_", str(metric).strip().lower())
    for own in DESCRIBED:
        if name == own or name in _OTHER_NAMES.get(own, []):
            return own
    raise ValueError(f"There is no metric {metric!r}. Choose from {', '.join(DESCRIBED)}.")


def check_settings(metric: str, settings: dict[str, Any]) -> None:
    needed = _SETTINGS.get(metric, set())
    if set(settings) != needed:
        wanted = " and ".join(f"{name}=" for name in sorted(needed)) or "no settings"
        raise ValueError(f"{metric!r} takes {wanted}, but got {sorted(settings) or 'none'}.")


def limits(metric: str, **settings: float) -> tuple[float, float]:
    """The least and the most that a metric can be."""
    check_settings(metric, settings)
    if any(np.ndim(value) for value in settings.values()):
        raise ValueError(f"An interval needs one number for each of {' and '.join(settings)}.")
    if metric == "cost":
        return 0.0, float(max(check_costs(**settings)))
    return (-1.0, 1.0) if metric == "mcc" else (0.0, 1.0)


def undefined_note(metric: str) -> str:
    return "Where {} is undefined, {}.".format(*DESCRIBED[metric_name(metric)])
