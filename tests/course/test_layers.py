import re
from pathlib import Path

import pytest

import lldtictactoe

PACKAGE = Path(lldtictactoe.__file__).parent
LAYERS = ["", "display", "practice", "classroom", "cli"]
EXCEPTIONS = {"drawable.py", "cli.py", "__main__.py"}


@pytest.mark.parametrize("layer", LAYERS[:-1], ids=lambda layer: layer or "model")
def test_imports_run_one_way(layer):
    above = "|".join(LAYERS[LAYERS.index(layer) + 1 :])
    paths = (PACKAGE / layer).rglob("*.py") if layer else PACKAGE.glob("*.py")
    upward = [
        p.name for p in paths if re.search(rf"lldtictactoe\.({above})\b", p.read_text("utf-8"))
    ]
    assert set(upward) <= EXCEPTIONS
