from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import nbformat
from playwright.sync_api import expect

import evalkit as ek
from tools import lab

LESSON = "10_your_own_model.ipynb"
EXAMPLE = Path(str(files("evalkit.data") / "isolates.csv"))
expect.set_options(timeout=lab.PATIENCE)


@contextmanager
def running_form(browser, server):
    with lab.notebook(browser, server, LESSON) as page:
        lab.run_all(page)
        form = page.locator(".ek-upload")
        form.scroll_into_view_if_needed()
        yield page, form


def upload(page, form, path):
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_the_job_by_upload_gives_the_same_file_as_by_code(browser, server, tmp_path):
    columns = {"truth": "phenotype", "models": ["genes", "kmers"]}
    frame = ek.read_predictions(EXAMPLE, **columns)
    by_code = ek.report(frame, **columns, positive="R", miss=(10, 30), prevalence=0.02)
    by_code.save(tmp_path / "by_code.html")
    mine = tmp_path / "confidential.csv"
    frame[::-1].to_csv(mine, sep=";", decimal=",", encoding="utf-16")

    with running_form(browser, server) as (page, form):
        upload(page, form, mine)
        expect(form).to_contain_text("Opened confidential.csv")
        expect(form.get_by_text("Sending the file")).to_be_hidden()
        form.get_by_label("True labels").select_option("phenotype")
        form.get_by_label("Models").select_option(["genes", "kmers"])
        form.get_by_role("button", name="Make the report").click()
        expect(form.get_by_role("alert")).to_contain_text("Pick the positive class")

        form.get_by_label("Positive class").select_option("R")
        form.get_by_label("one miss is worth").fill("10 to 30")
        form.get_by_label("Another prevalence").fill("2")
        form.get_by_role("button", name="Make the report").click()
        expect(form).to_contain_text(by_code.methods)
        with page.expect_download() as download:
            form.get_by_role("link", name="Download the report").click()
        assert download.value.path().read_bytes() == (tmp_path / "by_code.html").read_bytes()
        lab.command(page, "docmanager:save")

    saved = Path(server["root_dir"], LESSON)
    assert "confidential.csv" not in saved.read_text("utf-8")
    cells = [c for c in nbformat.read(saved, 4).cells if "ek.explore.upload()" in c.source]
    assert set(cells[0].outputs[0].data) == {"image/png", "text/plain"}


def test_a_big_file_opens_by_upload_and_by_name(browser, server):
    big = Path(server["root_dir"], "big.csv")
    big.write_text("truth,model,notes\n" + f"1,0.9,{'x' * 600}\n0,0.2,y\n" * 20_000)
    assert big.stat().st_size > 10 * 2**20
    with running_form(browser, server) as (page, form):
        upload(page, form, big)
        expect(form).to_contain_text("Opened big.csv")

        lab.run_all(page)
        expect(form.get_by_role("button", name="Upload a file (0)")).to_be_visible()
        form.get_by_label("file beside this notebook").fill("big.csv")
        form.get_by_label("file beside this notebook").press("Enter")
        expect(form).to_contain_text("Opened big.csv")
