"""What stands in for an interval when there are too few groups or too few negatives."""

import math

from evalkit.metrics.intervals import Interval


class _Unsupported(Interval):
    why = ""

    def __repr__(self) -> str:
        if math.isnan(self.low):
            return f"no interval: {self.why}"
        return f"{super().__repr__()} ({self.why})"


def unsupported(why: str, low: float = math.nan, high: float = math.nan) -> Interval:
    interval = _Unsupported(low, high)
    interval.why = why
    return interval
