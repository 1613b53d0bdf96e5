import re
from collections import Counter
from inspect import cleandoc

import pytest
from markdown_it import MarkdownIt

import evalkit as ek
from evalkit.launch.cli import lessons
from evalkit.practice import catalogue
from evalkit.practice.exercises import Function, Number
from evalkit.practice.feedback import RIGHT, WAITING, WRONG
from tools.lessons import read

CONTENT = {module.__name__[-2:]: module for module in catalogue.lessons()}
EXERCISES = [each for module in CONTENT.values() for each in module.EXERCISES]
QUESTIONS = [each for module in CONTENT.values() for each in module.QUIZ.questions]
TAUGHT = [path for path in lessons() if "01" <= path.name[:2] <= "09"]

every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.name)
every_lesson = pytest.mark.parametrize("lesson", TAUGHT, ids=lambda path: path.stem)


def flat(text):
    return " ".join(text.split())


@every_exercise
def test_the_solution_passes(exercise):
    assert ek.exercise(exercise.name) is exercise
    assert exercise.check(exercise.answer).headline == RIGHT
    assert flat(exercise.explanation) in flat(exercise.solution().text)
    if isinstance(exercise, Function):  # as printed, with only what the lessons import
        assert (
            "<pre><code"
            in MarkdownIt().render(exercise.solution()._repr_markdown_()).split("</p>")[1]
        )
        names = {}
        code = exercise.solution().text.split("```")[1].removeprefix("python")
        exec(f"import numpy as np\nimport evalkit as ek\n{code}", names)
        assert exercise.check(names[exercise.answer.__name__]).headline == RIGHT
    if isinstance(exercise, Number):
        assert exercise.check(exercise.solution().text.split("`")[1]).headline == RIGHT


@every_exercise
def test_each_known_mistake_gets_its_own_message(exercise):
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        feedback = exercise.check(mistake.answer)
        assert feedback.headline == WRONG
        assert flat(mistake.message) in flat(feedback.text)


@every_exercise
def test_hints_come_one_at_a_time(exercise):
    given = [ek.exercise(exercise.name).hint().text for _ in exercise.hints]
    assert len(set(given)) == len(exercise.hints) >= 2


@every_lesson
def test_the_lesson_asks_and_checks_exactly_its_own_exercises(lesson):
    module, cells = CONTENT[lesson.name[:2]], read(lesson).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = [each.name for each in module.EXERCISES]
    assert len(names) >= 3
    assert re.findall(r'^ek.exercise\("(\w+)"\)$', code, re.M) == names
    assert re.findall(r'ek.exercise\("(\w+)"\).check', code) == names
    assert re.findall(r'ek.quiz\("(\w+)"\)', code) == [module.QUIZ.name]


@every_lesson
def test_untouched_exercises_prompt_and_give_nothing_away(lesson):
    module, cells = CONTENT[lesson.name[:2]], read(lesson).cells
    for cell in cells:
        if cell.cell_type == "code" and ").check(" in cell.source:
            assert cell.outputs[-1].data["text/plain"].startswith(WAITING)
    outputs = [
        o.get("data", {}).get("text/markdown", "") for c in cells for o in c.get("outputs", [])
    ]
    saved = flat(" ".join([*(cell.source for cell in cells), *outputs]))
    for exercise in module.EXERCISES:
        assert flat(exercise.question) in saved
        assert flat(exercise.explanation) not in saved
    for question in module.QUIZ.questions:
        assert question.text in saved
        assert not any(option.explanation in saved for option in question.options())


@every_lesson
def test_the_quiz_covers_this_lesson_and_goes_back_to_an_earlier_one(lesson):
    questions = CONTENT[lesson.name[:2]].QUIZ.questions
    assert sum(question.revisits is None for question in questions) >= 4
    assert any(q.revisits is not None and q.revisits < int(lesson.name[:2]) for q in questions)
    for question in questions:
        assert len(question.right) == 1
        assert (
            len({option.explanation for option in question.options()})
            == len(question.options())
            >= 3
        )


@pytest.mark.parametrize("clue", ["place", "length"])
def test_the_right_option_cannot_be_told_by(clue):
    ranks = Counter()
    for _, _, options in (each for module in CONTENT.values() for each in module.QUIZ.dealt()):
        if clue == "length":
            options.sort(key=lambda option: len(option.text))
        place = [option.right for option in options].index(True)
        ranks.update({place, place - len(options)})  # counted from either end
    assert max(ranks.values()) <= 0.45 * len(QUESTIONS), ranks


def test_the_answer_key_holds_everything():
    key = catalogue.answer_key()
    assert all(cleandoc(each.explanation) in key for each in EXERCISES)
    assert all(option.explanation in key for each in QUESTIONS for option in each.options())
