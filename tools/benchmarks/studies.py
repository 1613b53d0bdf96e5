"""Every setting of the coverage simulation: a known truth, and a study that estimates it."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, product, starmap
from typing import Any, NamedTuple

import numpy as np

import evalkit as ek
from evalkit.metrics.gaps import find_gaps
from evalkit.metrics.intervals import Interval
from tools.benchmarks.populations import COSTS, SHAPES, Classes, Model, Patients, Rates, Rows

Random = np.random.Generator
Design = Rows | Patients
Found = tuple[float, float, float]  # an estimate and its interval

WEAK, GOOD, EXCELLENT = Rates(0.6, 0.7), Rates(0.8, 0.9), Rates(0.95, 0.99)
NAMES = {"recall": "Recall", "f1": "F1", "mcc": "MCC", "cost": "Cost"}
ELSEWHERE = 0.05


class Setting(NamedTuple):
    interval: str
    truth: float
    study: partial[Found]  # takes a generator, and draws one test set
    repeats: int


def _prices(metric: str) -> dict[str, Any]:
    return COSTS if metric == "cost" else {}


def _gap(gap: Any) -> Found:
    return gap.difference, gap.low, gap.high


def _of_table(table: ek.Confusion, metric: str) -> Found:
    value = table.cost(**COSTS) if metric == "cost" else getattr(table, metric)
    return value, *table.interval(metric, **_prices(metric))


@cache  # small tables recur
def _of_counts(counts: tuple[int, ...], metric: str, moved: bool) -> Found:
    table = ek.Confusion(tp=counts[0], fn=counts[1], fp=counts[2], tn=counts[3])
    if moved and not 0 < table.prevalence < 1:
        return np.nan, np.nan, np.nan
    return _of_table(table.at_prevalence(ELSEWHERE) if moved else table, metric)


def table(design: Rows, model: Rates, metric: str, moved: bool, random: Random) -> Found:
    counts = random.multinomial(design.rows, model.cells(design.prevalence))
    return _of_counts(tuple(counts.tolist()), metric, moved)


def grouped_table(design: Patients, model: Rates, metric: str, random: Random) -> Found:
    positive, noise, groups = design.draw(random)
    flags = model.flags(noise[0], positive)
    return _of_table(ek.Confusion.from_labels(positive, flags, groups=groups), metric)


def two_tables(design: Design, a: Rates, b: Rates, metric: str, random: Random) -> Found:
    positive, noise, groups = design.draw(random)
    calls = a.flags(noise[0], positive), b.flags(noise[1], positive)
    return _gap(ek.compare(positive, *calls, metric=metric, groups=groups, **_prices(metric)))


def _scores(design: Design, model: Model, random: Random) -> ek.Scores:
    positive, noise, groups = design.draw(random)
    return ek.Scores(positive, model.scores(noise[0], positive), groups=groups)


def ranking(design: Design, model: Model, metric: str, random: Random) -> Found:
    scores = _scores(design, model, random)
    return getattr(scores, metric), *scores.interval(metric)


def fixed_specificity(design: Design, model: Model, specificity: float, random: Random) -> Found:
    scores = _scores(design, model, random)
    span = scores.interval("recall", specificity=specificity)
    return scores.recall_at(specificity=specificity), *span


def two_aucs(design: Design, a: Model, b: Model, random: Random) -> Found:
    positive, noise, groups = design.draw(random)
    scores = a.scores(noise[0], positive), b.scores(noise[1], positive)
    return _gap(ek.compare(positive, *scores, metric="auc", groups=groups))


def _average(metric: str) -> str | None:
    return None if metric in ("accuracy", "mcc") else "macro"


def matrix(design: Classes, recall: float, metric: str, random: Random) -> Found:
    classes, average = ek.Multiclass.from_labels(*design.draw(random, recall)), _average(metric)
    return classes.measure(metric, average), *classes.interval(metric, average=average)


def two_matrices(design: Classes, a: float, b: float, metric: str, random: Random) -> Found:
    return _gap(ek.compare(*design.draw(random, a, b), metric=metric, average=_average(metric)))


def any_gap(design: Design, model: Model, count: int, metric: str, random: Random) -> Found:
    """1 if a gap is found among equal subgroups of uneven size, and otherwise 0."""
    positive, noise, groups = design.draw(random)
    values, shares = model.scores(noise[0], positive), np.geomspace(1, 10, count)
    subgroup = random.choice(count, len(positive), p=shares / shares.sum())
    if groups is not None:
        subgroup = subgroup[groups]  # one for each patient
    results = {}
    for name in np.unique(subgroup):
        rows = subgroup == name
        scores = ek.Scores(
            positive[rows], values[rows], groups=None if groups is None else groups[rows]
        )
        table = scores.at(1)
        if metric == "auc":
            results[name] = scores.auc, scores.interval("auc")
        elif groups is None:
            value, *span = _of_counts(table.counts, metric, False)
            results[name] = value, Interval(*span)
        else:
            results[name] = getattr(table, metric), table.interval(metric)
    found = float(bool(find_gaps(results)))
    return found, found, found


def counts() -> Iterator[Setting]:
    for design in starmap(
        Rows, [(50, 0.02), (50, 0.1), (50, 0.5), (200, 0.02), (200, 0.1), (2000, 0.02)]
    ):
        for model, metric in product([WEAK, GOOD, EXCELLENT], NAMES):
            study = partial(table, design, model, metric)
            here, there = model.value(metric, design.prevalence), model.value(metric, ELSEWHERE)
            yield Setting("Recall, F1, MCC, cost", here, partial(study, False), 500)
            if metric != "recall":
                yield Setting("At another prevalence", there, partial(study, True), 500)
        pairs = (WEAK, GOOD), (GOOD, GOOD), (GOOD, EXCELLENT)
        for (a, b), metric in product(pairs, ["f1", "mcc", "cost"]):
            gap = b.value(metric, design.prevalence) - a.value(metric, design.prevalence)
            yield Setting("Their differences", gap, partial(two_tables, design, a, b, metric), 500)


# 10, 10, 30, 100 and 1,000 positives are expected.
SIZES = Rows(20, 0.5), Rows(500, 0.02), Rows(300, 0.1), Rows(200, 0.5), Rows(4000, 0.25)


def scores() -> Iterator[Setting]:
    for design, shape, auc in product(SIZES, SHAPES, [0.7, 0.9, 0.97, 0.99]):
        model = Model(shape, auc)
        yield Setting("AUC", auc, partial(ranking, design, model, "auc"), 1000)
        study = partial(ranking, design, model, "average_precision")
        yield Setting("Average precision", model.average_precision(design.prevalence), study, 500)
    for design, shape, specificity in product(SIZES[1:4], SHAPES, [0.8, 0.95]):
        model = Model(shape, 0.9)
        study = partial(fixed_specificity, design, model, specificity)
        yield Setting("Recall at a specificity", model.recall_at(specificity), study, 500)


def equal_aucs() -> Iterator[Setting]:
    pairs = [*combinations(SHAPES, 2), ("normal", "normal")]
    for design, (a, b), auc in product(SIZES, pairs, [0.8, 0.97, 0.99]):
        study = partial(two_aucs, design, Model(a, auc), Model(b, auc))
        yield Setting("Difference of equal AUCs", 0, study, 500)


def groups() -> Iterator[Setting]:
    sizes = (4, 0.3), (4, 0.8), (20, 0.5)
    for count, size, within, one_class in product([20, 40], sizes, [0.1, 0.8], [True, False]):
        design, where = Patients(count, *size, within, one_class), f"{count} groups"
        for model, metric in product([GOOD, Rates(0.95, 0.97)], NAMES):
            truth = model.value(metric, design.prevalence)
            study = partial(grouped_table, design, model, metric)
            yield Setting(f"{where}: recall, F1, MCC, cost", truth, study, 500)
        for metric in "mcc", "cost":
            gap = GOOD.value(metric, design.prevalence) - WEAK.value(metric, design.prevalence)
            study = partial(two_tables, design, WEAK, GOOD, metric)
            yield Setting(f"{where}: differences", gap, study, 500)
        normal, other = Model("normal", 0.85), Model("wide positives", 0.85)
        yield Setting(f"{where}: differences", 0, partial(two_aucs, design, normal, other), 500)
        for shape in normal, Model("some positives look negative", 0.95):
            yield Setting(f"{where}: AUC", shape.auc, partial(ranking, design, shape, "auc"), 500)
        study = partial(ranking, design, normal, "average_precision")
        truth = normal.average_precision(design.prevalence)
        yield Setting(f"{where}: average precision", truth, study, 500)
        study = partial(fixed_specificity, design, normal, 0.8)
        yield Setting(f"{where}: recall at a specificity", normal.recall_at(0.8), study, 500)


def classes() -> Iterator[Setting]:
    for design in Classes(3, 2, 200), Classes(3, 5, 5), Classes(10, 2, 20), Classes(20, 5, 5):
        metrics = "accuracy", "mcc", "f1", "precision", "recall"
        for recall, metric in product([0.4, 0.75, 0.95], metrics):
            study = partial(matrix, design, recall, metric)
            yield Setting("Many classes", design.value(metric, recall), study, 200)
        for (a, b), metric in product(
            [(0.4, 0.75), (0.75, 0.75), (0.75, 0.95)], ["accuracy", "f1"]
        ):
            gap = design.value(metric, b) - design.value(metric, a)
            study = partial(two_matrices, design, a, b, metric)
            yield Setting("Many classes: differences", gap, study, 200)


def subgroups() -> Iterator[Setting]:
    designs: list[Design] = [Rows(200, 0.3), Rows(3000, 0.3), Patients(1000, 4, 0.8, 0.7, True)]
    cases = (
        (Model("normal", 0.8), "auc"),
        (Model("normal", 0.8), "recall"),
        (Model("normal", 0.97), "recall"),
    )
    for design, count, (model, metric) in product(designs, [2, 5, 50], cases):
        study = partial(any_gap, design, model, count, metric)
        yield Setting("No gap among equal subgroups", 0, study, 300)


PARTS: dict[str, Callable[[], Iterator[Setting]]] = {
    part.__name__: part for part in (counts, scores, equal_aucs, groups, classes, subgroups)
}
