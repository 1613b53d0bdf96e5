import re
from datetime import datetime

import pytest

import evalkit as ek


def send(form, text):
    content = memoryview(text.encode())
    file = {"name": "mine.csv", "type": "", "size": len(content), "content": content}
    form.file.value = [file | {"last_modified": datetime(2020, 1, 1)}]


def said(form):
    form.make.click()
    return re.sub("<[^>]*>", "", form.status.value + form.result.value)


@pytest.fixture
def form():
    form = ek.explore.upload()
    form.example.click()
    form.truth.value, form.models.value, form.positive.value = "phenotype", ["genes", "kmers"], "R"
    return form


def test_each_missing_choice_is_asked_for():
    form = ek.explore.upload()
    assert "Choose a file" in said(form)
    form.example.click()
    assert "Pick the column" in said(form)
    form.truth.value, form.models.value = "phenotype", ["genes"]
    assert "Pick the positive class" in said(form)


@pytest.mark.parametrize(
    ("field", "typed", "expected"),
    [
        ("miss", "10 to 30", "geometric mean, 17.3 : 1"),
        ("miss", "1,000", "Write plain numbers"),
        ("prevalence", "2%", "Results at 2% prevalence"),
        ("prevalence", "200", "between 0 and 100"),
        ("threshold", "0.3 0.6", "0.3 for genes and 0.6 for kmers"),
        ("threshold", "0.3 0.6 0.9", "one for each column"),
    ],
)
def test_what_is_typed_is_used_or_refused(form, field, typed, expected):
    getattr(form, field).value = typed
    assert expected in said(form)


def test_a_new_file_or_setting_clears_the_report(form):
    assert "Verdict" in said(form)
    form.miss.value = "3"
    assert form.result.value == ""
    form.miss.value = ""
    send(form, "site;call\nx;x\ny;y\nz;y\nz;\n")
    assert form.truth.value is None and form.positive.options == ()
    form.truth.value, form.models.value = "site", ["call"]
    assert "row 5" in said(form)
    form.drop.value = True
    assert "macro F1" in said(form)


def test_a_file_that_cannot_be_read_does_not_leave_the_last_one_in_use(form):
    send(form, "")
    assert "empty" in form.status.value and "Verdict" not in said(form)


def test_the_still_form_holds_none_of_the_data(form):
    said(form)
    used, fresh = (each._repr_mimebundle_() for each in (form, ek.explore.upload()))
    assert all(used[0][kind] == fresh[0][kind] for kind in ("image/png", "text/plain"))
    assert "evalkit" in used[1]
