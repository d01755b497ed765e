import pytest

from lldtictactoe.running.imports import follow_imports

FILES = {
    "grid.py": "import cells",
    "cells.py": "import grid",
    "notes.py": "",
    "rules/__init__.py": "",
    "rules/lines.py": "",
}


@pytest.mark.parametrize(
    "source",
    [
        "import os, grid as g",
        "from grid import (\n a,\ndef half(:",
        "def f():\n\timport grid.x",
        "from . import grid",
        "from .grid import Board",
        "importlib.import_module('grid')",
        "%run -i grid.py",
    ],
)
def test_an_import_is_followed_from_file_to_file_however_it_is_written(source):
    assert follow_imports(source, FILES, FILES.get) == ["grid.py", "cells.py"]


def test_a_package_comes_whole_and_a_comment_imports_nothing():
    source = "from rules.lines import notes  # TODO: import notes"
    assert follow_imports(source, FILES, FILES.get) == ["rules/__init__.py", "rules/lines.py"]
