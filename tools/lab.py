"""Driving a real JupyterLab in Chromium, for tests, screenshots and benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

PATIENCE = 180_000  # milliseconds: a busy two-core machine can be very slow
EVALKIT = [sys.executable, "-c", "from evalkit.launch.cli import main; main()"]
OPTIONS = [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    # By default these two would ask the internet.
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


def chromium_path() -> str | None:
    names = os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@contextmanager
def jupyterlab(folder: Path, evalkit: Sequence[str] = EVALKIT) -> Iterator[dict[str, Any]]:
    """Run `evalkit start` with fresh settings, and give the server's url, token and pid."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
        log = Path(home, "log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [*evalkit, "start", str(folder), "--no-browser", "--ip=127.0.0.1", *OPTIONS],
                env=os.environ | {name: str(Path(home, name)) for name in private},
                cwd=home,
                stdout=output,
                stderr=output,
            )
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while "Control-C" not in log.read_text() or "token=" not in log.read_text():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield json.loads(next(Path(home).rglob("jpserver-*.json")).read_text())
        finally:
            server.terminate()
            server.wait()


@contextmanager
def notebook(
    browser: Browser, server: dict[str, Any], name: str, width: int = 1200
) -> Iterator[Page]:
    """A notebook, open in a window of its own. Leaving closes its tab, which ends its kernel."""
    page = browser.new_page(viewport={"width": width, "height": 1000})
    page.set_default_timeout(PATIENCE)
    page.goto(f"{server['url']}lab/tree/{name}?reset&token={server['token']}")
    wait_for_kernel(page)
    try:
        yield page
    finally:
        page.evaluate(f"const tab = {_NOTEBOOK}; tab.context.model.dirty = false; tab.close()")
        page.wait_for_timeout(500)
        page.close()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(f"{_NOTEBOOK}?.sessionContext?.kernelDisplayStatus == 'idle'")


def command(page: Page, name: str, **arguments: Any) -> None:
    run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, arguments])


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        f"""{_NOTEBOOK}.content.widgets.every(cell => !cell.outputArea
          || !cell.node.textContent.includes('Loading widget'))"""
    )


def pixels(figure: Locator) -> str:
    """A fingerprint of the picture that a figure shows now."""
    return figure.locator("img").evaluate(
        """async image => {
          for (;;) { try { await image.decode(); break } catch {} }
          const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight)
          const pen = canvas.getContext('2d')
          pen.drawImage(image, 0, 0)
          const data = pen.getImageData(0, 0, canvas.width, canvas.height).data
          return new Uint32Array(await crypto.subtle.digest('SHA-1', data)).join()
        }"""
    )


def to_end(control: Locator, last: bool) -> None:
    """Move a slider or a set of radio buttons to one end, by keyboard."""
    if (handle := control.get_by_role("slider")).count():
        handle.press("End" if last else "Home")
    else:
        control.get_by_role("radio").nth(-1 if last else 0).press("Space")
