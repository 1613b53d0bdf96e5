"""A Jupyter server extension that keeps saved lessons readable.

A saved widget points at a kernel that is gone by the time the file is reopened, and JupyterLab
then shows "model not found". Our outputs carry a still form too, so only that is saved.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the live form of the course's own outputs. Anyone else's widgets are left alone."""
    others = False
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "evalkit" in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)
            others |= WIDGET_VIEW in output.get("data", {})
    if not others:
        notebook.get("metadata", {}).pop("widgets", None)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
