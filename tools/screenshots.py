"""Photograph lessons in JupyterLab: python -m tools.screenshots [--dark] [03 07 ...]

Writes to build/screenshots: each lesson from top to bottom, and for each live figure a sheet
with every control at both ends.
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from tools import lab
from tools.lessons import ROOT, chosen

FOLDER = ROOT / "build" / "screenshots"


def sheet(shots: list[bytes], columns: int, path: Path) -> None:
    images = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = (max(image.size[side] for image in images) + 12 for side in (0, 1))
    whole = Image.new("RGB", (columns * width, -(-len(images) // columns) * height), "grey")
    for place, image in enumerate(images):
        whole.paste(image, (place % columns * width, place // columns * height))
    whole.save(path)


def photograph(page: Page, name: str) -> None:
    scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    pages: list[bytes] = []
    while len(pages) * 850 < scroller.evaluate("node => node.scrollHeight - 100"):
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", len(pages) * 850)
        page.wait_for_timeout(400)
        pages.append(scroller.screenshot())
    for part in range(0, len(pages), 4):
        sheet(pages[part : part + 4], 2, FOLDER / f"{name}-page{part // 4 + 1}.png")
    for place, figure in enumerate(page.locator(".ek-figure").all(), 1):
        shots = []
        for control in figure.locator(".ek-control").all():
            for last in False, True:
                lab.to_end(control, last)
                page.wait_for_timeout(700)
                shots.append(figure.screenshot())
        sheet(shots, 2, FOLDER / f"{name}-figure{place}.png")


def main(arguments: list[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home, lab.jupyterlab(Path(home)) as server, lab.chromium() as web:
        for lesson in chosen([word for word in arguments if word != "--dark"]):
            with lab.notebook(web, server, lesson.name) as page:
                if "--dark" in arguments:
                    lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
                lab.run_all(page)
                photograph(page, lesson.name[:2])
    print("Screenshots are in", FOLDER)


if __name__ == "__main__":
    main(sys.argv[1:])
