"""Finding the lessons, and running one inside this process to reach its figures and quizzes."""

import ast
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import matplotlib
import nbformat

from evalkit.launch.cli import lessons

ROOT = Path(__file__).parents[1]


def chosen(prefixes: list[str]) -> list[Path]:
    """The lessons whose file names start with one of the prefixes, or all if none is given."""
    found = [path for path in lessons() if path.name.startswith(tuple(prefixes) or "")]
    if not found:
        raise SystemExit(f"No lesson's name starts with {' or '.join(prefixes)}.")
    return found


def read(path: Path) -> nbformat.NotebookNode:
    return nbformat.read(path, as_version=4)


def cell_values(path: Path) -> dict[int, Any]:
    """The value on the last line of each code cell, by the cell's place in the notebook."""
    matplotlib.use("agg")
    names: dict[str, Any] = {}
    values = {}
    with redirect_stdout(StringIO()):
        for place, cell in enumerate(read(path).cells):
            if cell.cell_type == "code" and (code := ast.parse(cell.source)).body:
                last = code.body[-1]
                if isinstance(last, ast.Expr):
                    code.body.pop()
                exec(compile(code, path.name, "exec"), names)
                if isinstance(last, ast.Expr):
                    values[place] = eval(ast.unparse(last), names)
    return values
