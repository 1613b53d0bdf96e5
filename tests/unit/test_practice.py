from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evalkit as ek
from evalkit.practice.answers import agrees
from evalkit.practice.feedback import RIGHT, WAITING, WRONG


@pytest.mark.parametrize(
    "answer",
    [
        13 / 21,
        0.62,
        0.619,
        "13/21",
        "13 : 21",
        "61.9%",
        "61.9 %",
        "(3 + 10) / 21",
        pd.Series([0.619], index=["x"]),
        Fraction(13, 21),
        Decimal("0.62"),
        np.float32(0.62),
        np.array([0.619]),
    ],
)
def test_any_form_of_the_right_number_passes(answer):
    assert ek.exercise("macro_by_hand").check(answer).headline == RIGHT


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (0.6, "It is not 0.6"),
        (0.61, "close"),
        (61.9, "percentage. Write `0.619`"),
        (-0.619, "sign"),
        ((0, 62), "not a number"),
        ("1/0", "not a number"),
        (np.inf, "It is not inf"),
        (0.67, "two false alarms"),
    ],
)
def test_wrong_numbers_are_told_why(answer, told):
    feedback = ek.exercise("macro_by_hand").check(answer)
    assert feedback.headline == WRONG and told in " ".join(feedback.text.split())


@given(st.floats(0.1, 0.999), st.integers(2, 6))
def test_a_rounding_agrees_and_its_neighbours_do_not(true, places):
    assert agrees(round(true, places), true)
    assert not agrees(round(true, 2) + 0.02, true)


def test_a_function_sees_the_input_where_it_fails_or_its_own_exception():
    check = ek.exercise("baseline_function").check
    assert "['S', 'R', 'R', 'R', 'R']` it returned `0.75`" in check(lambda labels: 0.75).text
    assert "raised `IndexError('list index out of range')`" in check(lambda labels: labels[9]).text
    assert "not a number" not in check(lambda labels: np.zeros(3)).text
    assert "Pass the function itself" in check(0.75).text
    assert check(lambda labels: None).headline == WAITING


def test_a_function_cannot_spoil_the_next_try():
    exercise = ek.exercise("baseline_function")
    assert exercise.check(lambda labels: labels.clear() or 0).headline == WRONG
    assert exercise.check(exercise.answer).headline == RIGHT


def test_a_choice_forgives_case_and_lists_the_options():
    assert ek.exercise("spot_the_swap").check(" May do_nothing").headline == RIGHT
    assert '`"excellent"`' in ek.exercise("spot_the_swap").check("dunno").text


def test_any_table_that_meets_the_rules_passes():
    check = ek.exercise("fool_f1").check
    assert check(ek.Confusion(tp=20, fn=1, fp=1, tn=0)).headline == RIGHT
    assert check({"tp": 90, "fn": 0, "fp": 10, "tn": 0}).headline == RIGHT
    for answer in 3, {"tp": 1}, {"tp": 9.5, "fn": 0.1, "fp": 0.1, "tn": 0}:
        assert "four whole counts" in check(answer).text


def test_an_unknown_name_gets_the_list():
    with pytest.raises(ValueError, match="recall_by_hand"):
        ek.exercise("recal")


def test_a_check_is_true_only_when_the_answer_is_right():
    check = ek.exercise("recall_by_hand").check
    assert [bool(check(answer)) for answer in (0.8, 0.1, 0.5, ..., "x")] == [True] + [False] * 4


def test_a_function_may_take_its_parameters_in_another_order():
    check = ek.exercise("precision_function").check
    assert check(lambda threshold, score, is_positive: is_positive[score >= threshold].mean())
    assert check(lambda score, truth, cut: truth[score >= cut].mean())


def test_a_missing_name_after_a_restart_is_no_wrong_answer():
    feedback = ek.exercise("baseline_function").check(lambda labels: eval("not_run_yet"))
    assert feedback.headline == WAITING and "Run All Above" in feedback.text


@given(st.text())
def test_any_text_gets_feedback(answer):
    assert ek.exercise("recall_by_hand").check(answer).headline in (RIGHT, WRONG)


def changed_judge(change):
    """What lab 1 says to its own solution, with the result changed."""
    lab = ek.exercise("lab1_evaluate")
    return lab.check(lambda *given: change(lab.answer(*given)))


@pytest.mark.parametrize("change", [lambda r: tuple(r.values()), pd.Series, lambda r: r | {"x": 1}])
def test_a_lab_takes_its_values_in_any_container(change):
    assert changed_judge(change)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda r: r["accuracy"], "a dictionary with the keys `['accuracy', 'found'"),
        (lambda r: {"accuracy": r["accuracy"]}, "a dictionary with the keys"),
        (lambda r: r["recall"], "raised `KeyError('recall')`"),
        (lambda r: r | {"found": r["found"] + 1}, "`found` is `43`, and should be `42`. Read"),
        (lambda r: r | {"found": 42}, "Does it use its own arguments"),
        (lambda r: r | {"missed": r["false_alarms"], "false_alarms": r["missed"]}, "traded"),
        (
            lambda r: r | {"missed": r["false_alarms"], "false_alarms": r["missed"], "accuracy": 0},
            "traded",
        ),
    ],
)
def test_a_wrong_lab_is_told_why(change, told):
    feedback = changed_judge(change)
    assert feedback.headline == WRONG and told in feedback.text
