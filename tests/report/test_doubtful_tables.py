import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import evalkit as ek
from evalkit.own_model.reporting.splits import training_marks
from tests.report.making import JOB, isolates, judge, refusal, scored, values

Y = [0, 1] * 30
CALLED = Y[:50] + [1] * 10
MCC = metrics.matthews_corrcoef(Y, CALLED)


@pytest.mark.parametrize(
    ("truths", "answers"),
    [
        ([30], [35]),
        ([0.5], [0.58]),
        ([15, 15, 15], [17, 18, 18]),
        ([-999] * 9, [1] * 9),
        ([99] * 9, [99] * 9),
        ([-1] * 9, [0] * 9),
        (["Subtotal"] * 4, [3, 4, 5, 6]),
        (["class", "0 1"], ["meta", "0 1"]),
    ],
)
def test_a_label_that_may_be_no_class_is_asked_about(truths, answers):
    columns = [Y + truths, CALLED + answers]
    if isinstance(truths[0], str):  # as a file gives them
        columns = [list(map(str, column)) for column in columns]
    error = refusal("classes", judge, *columns)
    assert "60" in error.problem
    for settled in next(iter(error.choices.values())), {"classes": [0, 1]}:
        made = judge(*columns, **settled)
        assert values(made, "a")["MCC"] == pytest.approx(MCC)
        assert f"leaving out {len(truths)} row" in made.methods


@pytest.mark.parametrize(
    ("label", "answer"), [("unknown", "no"), ("?", "yes"), ("Yes ", "yes"), ("Subtotal", "12")]
)
def test_a_common_text_label_that_is_no_class_is_asked_about(label, answer):
    y = ["yes", "no"] * 30
    error = refusal("classes", judge, y + [label] * 8, y + [answer] * 8)
    assert f"{label!r} (rows 60" in error.problem


def test_a_class_called_unknown_or_never_answered_is_still_a_class():
    y = ["yes", "no", "unknown", "rare"] * 9
    assert values(judge(y, ["yes", "no", "unknown", "no"] * 9), "a")["accuracy"] == 0.75


@pytest.mark.parametrize("stray", [[-999] * 6, [-1] * 6, [24.1]])
def test_a_code_or_total_among_probabilities_is_refused(stray):
    y, risk = scored(60, 2)
    error = refusal("models", judge, [*y, *[True] * len(stray)], [*risk, *stray])
    assert f"except for {stray[0]} (row" in error.problem


@pytest.mark.parametrize("beyond", [[1.03], [1.5, 24.1]])
def test_scores_that_only_run_past_one_are_scores(beyond):
    y, risk = scored(60, 2)
    y, risk = [*y, *[True] * len(beyond)], [*risk, *beyond]
    assert values(judge(y, risk), "a")["AUC"] == pytest.approx(metrics.roc_auc_score(y, risk))


def test_two_codes_for_no_answer_do_not_turn_labels_into_scores():
    assert "'a' has 2" in refusal("unsure", judge, Y, [-1, 99, *Y[2:]]).problem


def test_scores_below_a_row_of_units_are_still_scores():
    made = judge(["0/1", *map(str, Y)], ["%", *(f"{c * 0.6}" for c in CALLED)], classes=[0, 1])
    assert values(made, "a")["AUC"] == pytest.approx(metrics.roc_auc_score(Y, CALLED))


@pytest.mark.parametrize(
    "labels", [[-1, 0, 1], [0, 1, 5], [10, 20, 99], ["1", "2", "3a"], range(11)]
)
def test_real_classes_are_not_asked_about(labels):
    y = list(labels) * 3
    assert values(judge(y, y), "a")["accuracy"] == 1


def test_classes_settles_a_rare_class_and_refuses_a_misspelt_one():
    y = ["cat", "dog"] * 9 + ["fox"]
    settled = refusal("classes", judge, y, y).choices["All of them are real classes"]
    assert len(judge(y, y, **settled).tables["Each class for a"]) == 3
    assert "'dgo'" in str(refusal("classes", judge, y, y, classes=["cat", "dgo"]))
    absent = judge(y[:-1], y[1:], classes=["cat", "dog", "fox"])
    assert "errors: 1 from a" in absent.verdict


@pytest.mark.parametrize("answer", ["unsure", -1, 99, 2])
def test_an_unsure_answer_beside_two_classes_is_asked_about(answer):
    called = [answer, answer, *Y[2:]]
    error = refusal("unsure", judge, Y, called)
    assert "'a' has 2" in error.problem
    flagged, cleared = (judge(Y, called, **choice) for choice in error.choices.values())
    counts = ["missed (FN)", "false alarms (FP)"]
    assert values(flagged, "a")[counts].tolist() == [0, 1] and "2 from a" in flagged.verdict
    assert values(cleared, "a")[counts].tolist() == [1, 0]


@pytest.mark.parametrize(("classes", "answers"), [([1, 2, 3], [0, 1, 2]), ([1, 2], [0, 1])])
def test_classes_numbered_differently_are_refused(classes, answers):
    options = {"positive": 2} if len(classes) == 2 else {}
    error = refusal("models", judge, classes * 9, answers * 9, **options)
    assert "write the classes differently" in error.problem


def test_a_short_scale_is_still_scores():
    assert values(judge(Y, [0, 2, 0, 1] * 15), "a")["AUC"] == 1
    assert values(judge(Y, [-1, 1, 0, 1] * 15, threshold=1), "a")["AUC"] == 1


@pytest.mark.parametrize(
    ("name", "cells", "marks"),
    [
        ("x", ["Training set", "Test set"], ["Training set"]),
        ("cohort", ["derivation", "validation"], ["derivation"]),
        ("fold", ["train", "1", "2"], ["train"]),
        ("isTrain", [False, True], [True]),
        ("hold_out", [0, 1], [0]),
        ("x", ["X_train", "X_test"], ["X_train"]),
        ("split", ["train+val", "test"], ["train+val"]),
        ("phase", ["train", "dev"], ["train"]),
        ("test_set", [0, 1], [0]),
        ("part", ["TR", "va", "te"], ["TR"]),
        ("language", ["tr", "te", "en"], []),
        ("country", ["TR"], []),
        ("travel", ["train", "bus"], []),
        ("arm", ["strength training", "endurance training"], []),
        ("department", ["development", "testing"], []),
        ("trained", ["yes", "no"], []),
        ("is_valid", [0, 1], []),
        ("test", [0, 1], []),
        ("fold", [1, 2, 3], []),
    ],
)
def test_which_columns_mark_training_rows(name, cells, marks):
    assert training_marks(name, cells) == marks


def test_training_rows_are_never_judged_in_silence():
    y, honest = scored(400, 1)
    split = np.repeat(["train", "test"], 200)
    scores, extra = np.where(split == "train", y, honest), {"split": split}
    error = refusal("rows", judge, y, scores, extra=extra)
    unseen, everything = (judge(y, scores, extra=extra, **way) for way in error.choices.values())
    auc = pytest.approx(metrics.roc_auc_score(y[200:], honest[200:]))
    assert values(unseen, "a")["AUC"] == auc
    assert everything.verdict.startswith("These results include 200 rows that split marks as")

    by_split = judge(y, scores, extra=extra, by="split", miss=2)
    each = values(by_split, "a", "Results by split")
    assert values(by_split, "a")["AUC"] == auc == each["AUC of test"]
    assert each["AUC of train"] == each["recall of train"] == 1
    assert "200 rows used in training" in by_split.methods


@pytest.mark.parametrize("kind", [object, "category", "string"])
def test_missing_values_are_refused_or_left_out_and_counted(kind):
    frame = pd.DataFrame(
        {"y": pd.array(["R", "S", " ", "S", "R"], kind), "a": pd.array([0.9, None, 0.4, 0.2, 0.6])},
        index=range(2, 7),
    )
    options = {"truth": "y", "models": "a", "positive": "R"}
    with pytest.raises(ValueError, match=r"'y' has 1 \(row 4\).*'a' has 1 \(row 3\).*drop_missing"):
        ek.report(frame, **options)
    made = ek.report(frame, **options, drop_missing=True)
    assert "on 3 cases, after leaving out 2 rows with a missing value" in made.methods


@pytest.mark.parametrize(
    ("change", "option", "message"),
    [
        ({"truth": "phenotyp"}, "truth", "no column 'phenotyp'. Choose from"),
        ({"truth": ["phenotype"]}, "truth", "no column"),
        ({"truth": "wide"}, "truth", "scores, not true labels"),
        ({"truth": "id"}, "classes", "1,500 labels"),
        ({"truth": "stray"}, "classes", "'r' (row 2)"),
        ({"truth": "alike"}, "miss", "both classes"),
        ({"truth": "three"}, "models", "need two classes"),
        ({"truth": "three", "models": "thirds"}, "miss", "need two classes"),
        ({"models": []}, "models", "at least one model"),
        ({"models": ["genes", "genes"]}, "models", "its own name"),
        ({"models": ["phenotype"]}, "models", "chosen twice"),
        ({"models": "id"}, "models", "neither scores nor the classes"),
        ({"models": "pairs"}, "models", "holds lists"),
        ({"models": "endless"}, "models", "infinite"),
        ({"positive": None}, "positive", "positive class"),
        ({"positive": "resistant"}, "positive", "not among the labels"),
        ({"miss": 0}, "miss", "above 0"),
        ({"miss": "10"}, "miss", "above 0"),
        ({"miss": (1, 2, 3)}, "miss", "above 0"),
        ({"miss": None}, "miss", "above 0"),
        ({"false_alarm": float("nan")}, "miss", "above 0"),
        ({"miss": 1e9}, "miss", "a million times"),
        ({"prevalence": 2}, "prevalence", "2% is 0.02"),
        ({"specificity": 95}, "specificity", "between 0 and 1"),
        ({"models": "calls", "specificity": 0.9}, "specificity", "needs scores"),
        ({"threshold": "high"}, "threshold", "threshold is a number"),
        ({"threshold": {"other": 0.5}}, "threshold", "names 'other'"),
        ({"models": "calls", "threshold": 0.5}, "threshold", "needs scores"),
        ({"groups": ["id", "three"]}, "groups", "no column"),
        ({"by": "id"}, "by", "identifier"),
        ({"by": "wide"}, "by", "into bands"),
        ({"by": "three", "groups": "three"}, "by", "never names"),
        ({"classes": ["R"]}, "classes", "from 2"),
        ({"unsure": "maybe"}, "unsure", "unsure='flag'"),
        ({"rows": "test"}, "rows", "rows={"),
        ({"rows": {"three": 7}}, "rows", "No row has 7"),
    ],
)
def test_bad_arguments_are_explained(change, option, message):
    frame = isolates().assign(
        id=isolates().index.astype(str),
        stray=["r", *isolates().phenotype.iloc[1:]],
        calls=isolates().phenotype,
        wide=isolates().genes * 100,
        endless=np.inf,
        alike="S",
        three=[0, 1, 2] * 500,
        thirds=[0, 1, 2] * 500,
        pairs=[[0.1, 0.9]] * 1500,
    )
    assert message in str(refusal(option, ek.report, frame, **JOB | change))


def test_it_needs_a_frame_with_rows():
    with pytest.raises(ValueError, match="read_predictions"):
        ek.report("isolates.csv", **JOB)
    with pytest.raises(ValueError, match="no rows"):
        ek.report(isolates()[:0], **JOB)
