"""A cell's outputs: what is worth saving, and what a test should compare."""

import json
from typing import Any

from nbformat.v4 import new_output

from lldtictactoe.display.facts import FACTS, facts_in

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


def comparable(new: list[Output], stored: list[Output]) -> tuple[list[Output], list[Output]]:
    """Return both lists as a test should compare them.

    An output that the package draws carries its facts: data such as a verdict's status, without
    the wording. The new and the stored output are replaced by the facts that both hold.
    """
    (new_streams, new), (stored_streams, stored) = _split(new), _split(stored)
    for index, (fresh, kept) in enumerate(zip(new, stored, strict=False)):
        if (fresh_facts := facts_in(fresh)) and (kept_facts := facts_in(kept)):
            shared = [name for name in fresh_facts if name in kept_facts]
            new[index], stored[index] = _showing(fresh_facts, shared), _showing(kept_facts, shared)
    return new_streams + new, stored_streams + stored


def _split(outputs: list[Output]) -> tuple[list[Output], list[Output]]:
    """Return what was printed, and what was drawn, without what depends on the machine.

    A review may take any number of outputs, so those of one review are merged into one.
    """
    streams: list[Output] = []
    drawn: list[Output] = []
    for output in outputs:
        if output["output_type"] == "stream":
            if text := output.text.replace(FONT_CACHE, ""):
                streams.append(new_output("stream", name=output.name, text=text))
        elif drawn and _continues_a_review(drawn[-1], output):
            merged = facts_in(drawn[-1]) | facts_in(output)
            drawn[-1] = new_output("display_data", {FACTS: merged})
        elif output.get("data") != {} and not _is_progress(output):  # JupyterLite saves blanks.
            drawn.append(output)
    return streams, drawn


def _continues_a_review(before: Output, output: Output) -> bool:
    """Return whether both are parts of a review, and agree in every fact that both hold."""
    earlier, later = facts_in(before), facts_in(output)
    if not earlier.get("kind") == later.get("kind") == "review":
        return False
    return all(later[name] == earlier[name] for name in later if name in earlier)


def _showing(found: dict[str, Any], names: list[str]) -> Output:
    lines = [f"{name}: {json.dumps(_known(found[name]), sort_keys=True)}" for name in names]
    return new_output("display_data", {"text/plain": "\n".join(lines).replace("\\n", "\n")})


def _known(fact: Any) -> Any:
    """Return the fact without its entries that are None, which JupyterLite does not save."""
    if isinstance(fact, dict):
        return {name: value for name, value in fact.items() if value is not None}
    return fact


def _is_progress(output: Output) -> bool:
    """Return whether it is the bar that a slow check shows until its verdict comes."""
    return bool(output.get("metadata", {}).get("progress"))
