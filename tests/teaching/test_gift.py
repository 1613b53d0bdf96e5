import re
from html import unescape

import pytest

from evalkit.practice.syllabus import lessons
from teaching.__main__ import main

parser = pytest.importorskip("pygiftparser.parser")


def shown(text):
    return unescape(re.sub(r"\\(.)", r"\1", text))  # this parser leaves some escapes in


def test_another_parser_reads_back_every_question(tmp_path):
    main(["gift", str(tmp_path / "quizzes.txt")])
    with (tmp_path / "quizzes.txt").open(encoding="utf-8") as file:
        parsed = parser.parseFile(file)
    dealt = [(lesson, *each) for lesson in lessons() for each in lesson.quiz.dealt()]
    for read, (lesson, _, question, replies) in zip(parsed, dealt, strict=True):
        assert read.valid and f"/{lesson.number:02}_" in read.cat
        assert shown(read.text) == question.prompt
        options = [(option, reply.text, bool(reply)) for option, reply in replies.items()]
        answers = read.answers.answers
        assert [(shown(a.answer), shown(a.feedback), a.fraction == 100) for a in answers] == options
