"""From a DataFrame and the names of its columns to checked arrays, in one fixed order."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from evalkit.checks.labels import listed
from evalkit.own_model.reporting.errors import OptionError
from evalkit.own_model.reporting.inputs import models as reading
from evalkit.own_model.reporting.inputs import rows as choosing
from evalkit.own_model.reporting.inputs.class_columns import gather
from evalkit.own_model.reporting.inputs.classes import (
    in_classes,
    labels_in,
    negative_and_positive,
    places,
    refuse_doubtful,
)
from evalkit.own_model.reporting.inputs.options import as_list
from evalkit.own_model.reporting.inputs.ordering import sorted_by

MOST_SUBGROUPS = 50


@dataclass(frozen=True)
class Columns:
    """The options that say how to read the frame, as the user gave them."""

    truth: Any
    models: Any
    positive: Any
    groups: Any
    by: Any
    classes: Any
    unsure: Any
    rows: Any
    drop_missing: bool
    threshold: Any


@dataclass(frozen=True)
class Source:
    """Where the cases came from, and what was done to them on the way."""

    file: str
    truth: str
    groups: str
    left_out: dict[str, int]  # by reason
    off_list: dict[str, int]  # by model: answers that were no class
    unsure: str | None
    class_columns: dict[str, int]  # by model: how many probability columns it has
    splits: list[str]  # the `by` columns that mark training rows
    training_judged: dict[str, int]  # by the column that marks them


@dataclass(frozen=True)
class Cases:
    """One entry a row. A class is its place in `classes`; of two, the positive one is second."""

    source: Source
    classes: list[Any]
    many: bool
    models: list[str]
    truth: np.ndarray
    calls: dict[str, np.ndarray]  # len(classes) stands for an answer that is no class
    scores: dict[str, np.ndarray]
    probabilities: dict[str, np.ndarray]  # with many classes, indexed [row, class]
    groups: np.ndarray | None
    subgroups: dict[str, pd.Categorical]
    judged: np.ndarray  # False for training rows that are kept only to be shown by split

    @property
    def actual(self) -> np.ndarray:
        """With two classes, whether each case is positive."""
        return self.truth == 1

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.truth, minlength=len(self.classes))

    def only_judged(self) -> "Cases":
        return self if self.judged.all() else self.take(self.judged)

    def take(self, rows: np.ndarray) -> "Cases":
        def taken(columns: Mapping[str, Any]) -> dict[str, Any]:
            return {name: column[rows] for name, column in columns.items()}

        return replace(
            self,
            truth=self.truth[rows],
            calls=taken(self.calls),
            scores=taken(self.scores),
            probabilities=taken(self.probabilities),
            groups=None if self.groups is None else _numbered(self.groups[rows]),
            subgroups=taken(self.subgroups),
            judged=self.judged[rows],
        )


def read_cases(frame: Any, asked: Columns) -> Cases:
    if not isinstance(frame, pd.DataFrame):
        problem = "A report needs a DataFrame."
        raise OptionError("truth", problem, "Read a file with ek.read_predictions first.")
    models = reading.by_name(asked.models)
    needed = _needed_columns(frame, asked, models)
    kept, left_out = _rows_to_read(frame, asked, needed)
    marked = choosing.training_rows(kept, needed)
    judged = _judged(kept, asked, marked)
    left_out["used in training"] = int((~judged).sum())

    classes, many = _classes(kept[judged], asked, models)
    models = gather(kept, models, classes)
    calls, scores, probabilities = _predictions(kept, asked, models, classes, many)
    off_list = {name: int((each[judged] == len(classes)).sum()) for name, each in calls.items()}
    if not many:
        calls = reading.settle_unsure(calls, asked.unsure)
    groups = None if asked.groups is None else pd.factorize(_sortable(kept[asked.groups]), True)[0]
    source = Source(
        file=str(frame.attrs.get("file", "")),
        truth=str(asked.truth),
        groups="" if groups is None else str(asked.groups),
        left_out={reason: count for reason, count in left_out.items() if count},
        off_list={name: count for name, count in off_list.items() if count},
        unsure=asked.unsure,
        class_columns={n: len(each) for n, each in models.items() if isinstance(each, Mapping)},
        splits=[str(name) for name in marked if name in as_list(asked.by)],
        training_judged={str(n): k for n, rows in marked.items() if (k := rows[judged].sum())},
    )
    truth = places(kept[asked.truth], classes)
    subgroups = {str(name): _subgroups(kept[name], groups) for name in as_list(asked.by)}
    columns = calls, scores, probabilities, groups, subgroups, judged
    cases = Cases(source, classes, many, list(models), truth, *columns)
    # A training row may be of a class that no judged row has.
    known = _fixed_order(cases)
    return cases.take(known[truth[known] < len(classes)])


def _needed_columns(frame: pd.DataFrame, asked: Columns, models: dict[str, Any]) -> list[Any]:
    """The columns in which every judged row needs a value."""
    predictions, groups = reading.columns_of(models), [] if asked.groups is None else [asked.groups]
    choosing.check_columns(frame, "truth", [asked.truth])
    choosing.check_columns(frame, "models", predictions)
    choosing.check_columns(frame, "groups", groups)
    choosing.check_columns(frame, "by", as_list(asked.by))
    uses = {"models": predictions, "groups": groups, "by": as_list(asked.by)}
    taken = {asked.truth}
    for option, names in uses.items():
        for name in names:
            if name in taken:
                problem = f"Column {name!r} is chosen twice. Each role needs its own name."
                if name in groups:
                    problem = f"Column {name!r} identifies the groups, which a report never names."
                raise OptionError(option, problem)
            taken.add(name)
    if not len(frame):
        raise OptionError("truth", "The table has no rows, so there is nothing to judge.")
    return [asked.truth, *predictions, *groups]


def _rows_to_read(
    frame: pd.DataFrame, asked: Columns, needed: list[Any]
) -> tuple[pd.DataFrame, dict[str, int]]:
    """The rows that are cases, and how many others there were for each reason."""
    chosen = of_a_class = choosing.asked_for(frame, asked.rows)
    if asked.classes is not None:
        of_a_class = chosen[in_classes(chosen[asked.truth], as_list(asked.classes))]
    whole = choosing.complete(of_a_class, needed, asked.drop_missing).infer_objects()
    if len(of_a_class) < len(chosen):  # a row of units makes text of the numbers below it
        classes = as_list(asked.classes)
        for name in needed[1:]:
            if name != asked.groups and (places(whole[name], classes) == len(classes)).any():
                with suppress(ValueError, TypeError):
                    whole[name] = pd.to_numeric(whole[name])
    return whole, {
        f"not selected by {', '.join(map(str, asked.rows or []))}": len(frame) - len(chosen),
        "in none of the classes": len(chosen) - len(of_a_class),
        "with a missing value": len(of_a_class) - len(whole),
    }


def _judged(frame: pd.DataFrame, asked: Columns, marked: dict[Any, np.ndarray]) -> np.ndarray:
    """Training rows are judged only when `rows` asks for them."""
    judged = np.ones(len(frame), bool)
    for name, training in marked.items():
        if name not in (asked.rows or {}):
            judged &= ~training
            if name not in as_list(asked.by) or not judged.any():
                raise choosing.ask_about_training(frame[name], training)
    return judged


def _classes(frame: pd.DataFrame, asked: Columns, models: dict[str, Any]) -> tuple[list[Any], bool]:
    """The classes, and whether this is a task of more than two."""
    truth = frame[asked.truth]
    labels = labels_in(truth)
    answers = [frame[each] for each in models.values() if not isinstance(each, Mapping)]
    if asked.classes is not None:
        named = labels_in(pd.Series(as_list(asked.classes), name="classes"))
        if len(named) > 2:
            return [named[place] for place in np.unique(places(truth, named))], True
        labels = named
    elif len(labels) > 2:
        by_probability = any(isinstance(c, Mapping) for c in gather(frame, models, labels).values())
        refuse_doubtful(truth, labels, [truth] if by_probability else answers)
        return labels, True
    elif len(labels) == 1:  # the other class may still be named, by a model
        called = [c for c in answers if not reading.holds_scores(c, labels, False)]
        others = [c[places(c, labels) == 1].value_counts().index.tolist() for c in called]
        labels += sum(others, [])[:1]
    return negative_and_positive(labels, asked.positive), False


def _predictions(
    frame: pd.DataFrame, asked: Columns, models: dict[str, Any], classes: list[Any], many: bool
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray], dict[str, np.ndarray]]:
    """The calls, scores and class probabilities, each by model."""
    calls, scores, probabilities = {}, {}, {}
    labels = classes if many else labels_in(frame[asked.truth])
    sizes = np.bincount(places(frame[asked.truth], classes), minlength=len(classes))[: len(classes)]
    for name, column in models.items():
        has_threshold = asked.threshold is not None and (
            not isinstance(asked.threshold, Mapping) or name in map(str, asked.threshold)
        )
        if isinstance(column, Mapping):
            table = reading.read_probabilities(frame, name, column, classes)
            if many:
                probabilities[name] = table
                calls[name] = np.minimum(table.argmax(axis=1), len(classes))
            else:
                scores[name] = table[:, 1]
        elif not reading.holds_scores(frame[column], labels, has_threshold):
            calls[name] = reading.read_calls(frame[column], classes)
            if asked.classes is None:
                reading.refuse_other_coding(frame[column], calls[name], sizes)
        elif many:
            raise OptionError(
                "models",
                f"Scores, as in column {column!r}, need two classes, but {asked.truth!r} has "
                f"{len(classes):,}: {listed(classes)}. Choose predicted labels, or a column for "
                "every class, with probabilities that sum to 1.",
                "If only two of the labels are real classes, name them in classes=.",
            )
        else:
            scores[name] = reading.read_scores(frame[column])
    return calls, scores, probabilities


def _subgroups(column: pd.Series, groups: np.ndarray | None) -> pd.Categorical:
    values = column.nunique()
    units = len(column) if groups is None else groups.max() + 1
    if values > min(MOST_SUBGROUPS, max(2, units // 2)):
        raise OptionError(
            "by",
            f"Column {column.name!r} has {values:,} different values, so it looks like an "
            f"identifier or a measurement. Subgroups need at most {MOST_SUBGROUPS} values, each "
            "shared by several cases. Put a measurement into bands first.",
            f"If rows with the same value belong together, give groups={column.name!r}.",
        )
    blank = choosing.is_blank(column)
    codes, values = pd.factorize(_sortable(column[~blank].convert_dtypes()), sort=True)
    filled = np.full(len(column), len(values))
    filled[~blank] = codes
    names, place = np.array([*map(str, values), "(blank)"], object), filled
    return pd.Categorical(names[place], pd.unique(names)).remove_unused_categories()


def _sortable(column: pd.Series) -> pd.Series:
    return column.astype(str) if column.dtype == object else column


def _numbered(groups: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 with no gaps."""
    present = np.bincount(groups) > 0
    return (present.cumsum() - 1)[groups]


def _fixed_order(cases: Cases) -> np.ndarray:
    """An order that does not depend on the file's, so that tied rows meet the same folds."""
    keys = [each.codes for each in cases.subgroups.values()]
    keys += [] if cases.groups is None else [cases.groups]
    given = cases.calls | cases.scores
    return sorted_by([*keys, cases.truth, *(given[name] for name in sorted(given))])
