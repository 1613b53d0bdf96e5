"""The learner's record: what it keeps, and that nothing wrong with it stops a lesson."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import evalkit as ek
from evalkit.practice import quizzes, record
from evalkit.practice.overview import standing
from evalkit.practice.syllabus import lessons

LESSON = lessons()[1]


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "path", lambda: tmp_path / record.FILE_NAME)
    return record.path()


def answer(question, right):
    text = next(iter(question.right if right else question.wrong))
    record.add(record.Attempt(question.text, text, right))


def test_a_solved_exercise_gives_its_answer_back_inside_a_widget_only():
    exercise = ek.exercise("recall_by_hand")
    untouched, _ = DisplayFormatter().format(exercise.check(...))
    exercise.check("4/5"), exercise.check(0.1)
    assert exercise.check(...).earlier_answer == "4/5"
    again, _ = DisplayFormatter().format(exercise.check(...))
    assert again.pop("application/vnd.jupyter.widget-view+json") and again == untouched
    assert set(untouched) == {"text/markdown", "text/plain"}


def test_untouched_exercises_write_nothing(file):
    ek.exercise("recall_by_hand").check(...)
    ek.quiz("accuracy")._repr_mimebundle_(), ek.progress()._repr_mimebundle_()
    assert not file.exists()


def test_the_start_page_says_what_is_finished_and_what_to_revisit():
    assert standing(LESSON, record.attempts())[-1] == ""
    LESSON.exercises[0].check(12345)
    answer(LESSON.quiz.questions[1], right=False)
    begun = f"Begun. Revisit {LESSON.exercises[0].name}, quiz question 2."
    assert standing(LESSON, record.attempts())[-1] == begun
    for task in [*LESSON.exercises, *LESSON.labs]:
        task.check(task.answer)
    for question in LESSON.quiz.questions:
        answer(question, right=True)
    assert standing(LESSON, record.attempts())[-1] == "Finished. Revisit quiz question 2."


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | st.sampled_from([b'{"version": 1, "item": "x", "ans', b"[" * 9999, b"null"]))
def test_damage_costs_only_the_lines_that_it_touches(file, damage):
    file.write_bytes(b'{"version": 1, "item": "old", "answer": "1", "right": true}\n' + damage)
    assert ek.exercise("recall_by_hand").check(0.8)
    assert set(record.attempts()) == {"old", "recall_by_hand"}


def test_an_unwritable_record_stops_nothing(file):
    file.mkdir()
    assert ek.exercise("recall_by_hand").check(0.8)
    assert record.attempts() == {}


def test_a_quiz_comes_back_as_it_was_left_until_it_is_started_again(monkeypatch):
    monkeypatch.setattr(quizzes, "as_widget", lambda widget: widget)
    _, first, *_, buttons = LESSON.quiz._repr_mimebundle_().children
    _, choice, check, said = first.children
    check.click()
    assert "Choose an option first" in said.value
    choice.value = next(iter(LESSON.quiz.questions[0].wrong))
    assert said.value == ""
    check.click()
    _, restored, _, said_again = LESSON.quiz._repr_mimebundle_().children[1].children
    assert restored.value == choice.value and "Not yet." in said_again.value

    buttons.children[0].click()
    assert LESSON.quiz._repr_mimebundle_().children[1].children[1].value is choice.value is None
    assert standing(LESSON, record.attempts())[-1] == ""
