"""Run lessons and save their outputs: python -m tools.refresh [03 07 ...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from evalkit.launch.saving import keep_stills
from tools.lessons import chosen, read

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = read(path)
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    keep_stills(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in chosen(sys.argv[1:]):
        refresh(lesson)
        print("Refreshed", lesson.name)
