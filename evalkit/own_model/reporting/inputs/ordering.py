"""An order for rows that depends on what they hold, and not on where they stood."""

from collections.abc import Sequence

import numpy as np


def sorted_by(keys: Sequence[np.ndarray]) -> np.ndarray:
    """As np.lexsort: by the last key, with ties settled by the one before it, and so on."""
    order = keys[-1].argsort()
    rising = keys[-1][order]
    same_as_next = rising[:-1] == rising[1:]
    # Sorting on every key is several times slower, so only the tied rows go through it.
    tied = np.append(same_as_next, False) | np.append(False, same_as_next)
    rows = np.sort(order[tied])
    order[tied] = rows[np.lexsort([key[rows] for key in keys])]
    return order
