import os

import pytest

from tools import lab


@pytest.fixture(scope="module")
def browser():
    if lab.chromium_path() is None:
        reason = "no Chromium or Chrome on PATH; install one, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with lab.jupyterlab(tmp_path_factory.mktemp("lessons")) as running:
        yield running
