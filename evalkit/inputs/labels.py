"""From columns of labels to small integer codes, and which class is the positive one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from evalkit.inputs.columns import is_missing, is_number, refuse_missing

MAX_CLASSES = 2_000


class Labels(NamedTuple):
    """A column in which case i has the label classes[codes[i]]."""

    name: str
    classes: list[Any]
    codes: np.ndarray

    def equal_to(self, label: Any) -> np.ndarray:
        return self.codes == (self.classes.index(label) if label in self.classes else -1)


def encode(column: Any, name: str) -> Labels:
    if hasattr(column, "factorize"):
        codes, distinct = column.factorize()
        refuse_missing(codes < 0, name)
        classes = list(distinct)
    elif isinstance(column, np.ndarray) and column.dtype != object:
        classes, codes = _encode_array(column, name)
    else:
        classes, codes = _encode_list(column if isinstance(column, list) else column.tolist(), name)
    classes = [label.item() if isinstance(label, np.generic) else label for label in classes]
    if gaps := [code for code, label in enumerate(classes) if is_missing(label)]:
        refuse_missing(np.isin(codes, gaps), name)
    return Labels(name, classes, codes)


def _encode_array(column: np.ndarray, name: str) -> tuple[list[Any], np.ndarray]:
    # Two classes are the usual case, and two comparisons settle it without sorting or hashing.
    differs = column != column[0]
    count = np.count_nonzero(differs)
    second = column[differs.argmax()]
    if count == 0 or np.count_nonzero(column == second) == count:
        return [column[0], second][: 1 + bool(count)], differs.view(np.uint8)
    if column.dtype.kind == "i" and 0 <= column.min() <= column.max() < MAX_CLASSES:
        present = np.bincount(column) > 0
        return list(np.flatnonzero(present)), (present.cumsum() - 1)[column]
    return _encode_list(column.tolist(), name)


def _encode_list(column: list[Any], name: str) -> tuple[list[Any], np.ndarray]:
    try:
        code_of = {label: code for code, label in enumerate(set(column))}
    except TypeError:
        raise ValueError(f"{name} holds lists, but each case needs exactly one label.") from None
    codes = map(code_of.__getitem__, column)
    if len(code_of) <= 256:
        return list(code_of), np.frombuffer(bytearray(codes), np.uint8)
    return list(code_of), np.fromiter(codes, np.intp, len(column))


def listed(labels: Iterable[Any], most: int = 6) -> str:
    names = sorted(map(repr, labels))
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")


def all_classes(truth: Labels, *predictions: Labels) -> list[Any]:
    """The sorted classes of columns that must speak the same language."""
    for column in (truth, *predictions):
        fractions = [c for c in column.classes if isinstance(c, float) and not c.is_integer()]
        if fractions:
            raise ValueError(
                f"{column.name} holds numbers such as {fractions[0]:.3g}, which look like scores, "
                "not labels. Scores go second, with a threshold: ek.Scores(y_true, y_score).at(0.5)."
            )
        if len(column.classes) > MAX_CLASSES:
            break
        kinds = set(map(is_number, column.classes))
        if len(kinds) > 1:
            raise ValueError(
                f"{column.name} mixes text and numbers ({listed(column.classes)}). "
                "Write every label in the same way."
            )
        if kinds != {is_number(truth.classes[0])}:
            text, numeric = (truth, column) if True in kinds else (column, truth)
            raise ValueError(
                f"{text.name} is text ({listed(text.classes)}) and {numeric.name} is numeric "
                f"({listed(numeric.classes)}), so they can never match. Convert one of them."
            )
    classes = set(truth.classes).union(*(column.classes for column in predictions))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} different labels, and the limit is {MAX_CLASSES:,} "
            "classes. Is one of these a column of IDs or of scores?"
        )
    return sorted(classes)


def two_classes(positive: Any, truth: Labels, *predictions: Labels) -> tuple[Any, Any]:
    """The positive and the negative label. The negative is None if it never occurs."""
    classes = all_classes(truth, *predictions)
    if len(classes) > 2:
        found = "; ".join(f"{c.name} has {listed(c.classes)}" for c in (truth, *predictions))
        raise ValueError(
            f"Two classes were expected, but there are {len(classes)}: {found}. Correct the stray "
            "label, or use ek.Multiclass if they are all real."
        )
    if positive is None:
        if not (set(classes) <= {0, 1} or set(classes) <= {-1, 1}):
            raise ValueError(
                f"Which of {listed(classes)} is the positive class, the one you are looking for? "
                f"Say so, as in positive={classes[0]!r}."
            )
        positive = True if isinstance(classes[0], bool) else 1
    if np.ndim(positive) or is_missing(positive):
        raise ValueError(f"positive must be one of the labels {listed(classes)}, not {positive!r}.")
    others = [label for label in classes if label != positive]
    # A sample may well hold no positives, but not when `positive` is the one label misspelt.
    if len(others) == 2 or any(
        is_number(label) != is_number(positive)
        or str(label).strip().casefold() == str(positive).strip().casefold()
        for label in others
    ):
        raise ValueError(f"positive={positive!r} is not among the labels: {listed(classes)}.")
    return positive, others[0] if others else None
