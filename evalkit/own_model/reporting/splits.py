"""Recognise a column that says which rows a model was trained on."""

import re
from collections.abc import Collection
from typing import Any

_TRAINING = {"train", "training", "trainval", "trainset", "trn", "derivation"}
_UNSEEN = {"test", "testing", "testset", "holdout", "heldout", "unseen"}
_UNSEEN |= {"val", "valid", "validation", "dev", "eval", "evaluation", "external"}
_CLINICAL_TRAINING = {"development", "discovery"}  # only beside "validation"
_FILLERS = {"is", "in", "for", "used", "set", "data", "row", "split", "sample", "cohort", "flag"}
_SPLIT_NAMES = {"split", "set", "subset", "dataset", "partition", "fold"}
_SHORT_UNSEEN = {"te", "ts", "tst", "va", "val"}  # beside "tr", in a column with no other word
_YES, _NO = {"1", "1.0", "true", "yes", "y"}, {"0", "0.0", "false", "no", "n"}


def looks_like_split(name: Any, cells: Collection[Any]) -> bool:
    """Whether a column, judged by its name and some of its cells, is worth reading whole."""
    said = set().union(*map(_words, [name, *cells]))
    telling = _TRAINING | _UNSEEN | _CLINICAL_TRAINING | _SHORT_UNSEEN | {"tr"}
    return bool(said & telling or _words(name) & _SPLIT_NAMES)


def training_marks(name: Any, values: Collection[Any]) -> list[Any]:
    """Which of a column's distinct values plainly mark training rows. Usually none."""
    answers = {value: str(value).strip().casefold() for value in values}
    if set(answers.values()) <= _YES | _NO:
        return [value for value in values if answers[value] in _training_answers(name)]
    if {"tr"} < set(answers.values()) <= {"tr", *_SHORT_UNSEEN}:
        return [value for value in values if answers[value] == "tr"]
    # More than three words are a remark, and not the name of a split.
    words = {value: each if len(each := _words(value)) <= 3 else set() for value in values}
    said = set().union(*words.values())
    training = _TRAINING | _CLINICAL_TRAINING if "validation" in said else _TRAINING
    marks = [value for value in values if words[value] & training]
    # Beside "bus" and "car", a train is only a train.
    plain = said & _UNSEEN or said - _FILLERS <= _TRAINING
    return marks if plain or _words(name) & _SPLIT_NAMES else []


def _training_answers(name: Any) -> set[str]:
    """Which answer marks a training row: yes under is_train, and no under is_test or holdout."""
    gist = " ".join(_words(name) - _FILLERS)
    if gist in ("train", "training"):
        return _YES
    # On its own, "test" is as likely to hold a result as a split.
    is_unseen = gist in ("test", "val", "validation") and _words(name) & {"is", "in", "set"}
    return _NO if is_unseen or gist in ("holdout", "heldout") else set()


def _words(text: Any) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(text)).casefold()
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(hold|held)[ _-]out", r"\1out", spaced)))
