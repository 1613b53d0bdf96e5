import re
import shutil

import pytest

import evalkit as ek
from tools.lessons import ROOT


@pytest.mark.parametrize(
    "page", ["reference", "contributing", "intervals", "report", "predictions-files"]
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.S)
    assert blocks
    exec("\n".join(blocks), {"ek": ek})


def test_the_reference_lists_every_figure():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `(\w+)\(", text, re.M)) == ek.explore.__all__
