"""A cell's outputs: what is worth saving, and what a test should compare."""

import re
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from lldtictactoe.practice.verdict import OPENINGS, Status

WIDGET = "application/vnd.jupyter.widget-view+json"
FONT_CACHE = "Matplotlib is building the font cache; this may take a moment.\n"

Output = Any


def keep_stills(notebook: Any) -> None:
    """Drop the links to live widgets, which would say "model not found" on another day."""
    for cell in notebook.get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not _is_progress(output)]
            for output in cell["outputs"]:
                output.get("data", {}).pop(WIDGET, None)


def verdict_status(output: Output) -> Status | None:
    """The status, if the output is a verdict."""
    text = "".join(output.get("data", {}).get("text/plain", ""))
    return next((status for status, word in OPENINGS.items() if text.startswith(word)), None)


def comparable(outputs: list[Output]) -> list[NotebookNode]:
    """Less what depends on the machine's speed, or on which games the referee happens to play."""
    kept = []
    for output in outputs:
        if status := verdict_status(output):
            cause = re.findall(r"(?m)^Likely cause: .*", output.data["text/plain"])
            kept.append(new_output("display_data", {"text/plain": " ".join([status, *cause])}))
        elif output.get("name") == "stderr":
            if text := output.text.replace(FONT_CACHE, ""):
                kept.append(new_output("stream", name="stderr", text=text))
        elif not _is_progress(output):
            kept.append(output)
    return kept


def _is_progress(output: Output) -> bool:
    """The bar that a slow check shows until its verdict comes."""
    return bool(output.get("metadata", {}).get("progress"))
