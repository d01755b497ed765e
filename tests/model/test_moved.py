"""Programs that were written against a release keep working."""

import re
from importlib import import_module

import pytest

from lldtictactoe.moved import MOVED
from tests.support import released_file

RELEASED = [
    *("adapter", "board_view", "crashes", "drivers", "exercises", "faulty_games", "guard", "rules"),
    *("interview/requirements", "interview/view", "referee/__init__", "scripts/__init__"),
    *("mistakes", "stages", "verdict"),
]


@pytest.mark.parametrize("path", RELEASED)
def test_every_function_and_class_of_a_released_module_is_still_there(path):
    source = released_file("a3dd66f", f"lldtictactoe/practice/{path}.py")
    names = re.findall(r"(?m)^(?:def|class) ([A-Za-z]\w*)", source)
    module = import_module(
        f"lldtictactoe.practice.{path.removesuffix('/__init__').replace('/', '.')}"
    )
    assert names
    assert [name for name in names if not hasattr(module, name)] == []


@pytest.mark.parametrize("path", MOVED)
def test_every_old_path_can_be_imported(path):
    assert import_module(f"lldtictactoe.{path}").__name__.endswith(path)


def test_an_instructors_exercise_from_a_release_still_judges():
    page = released_file("a3dd66f", "docs/instructors.md")
    definition, _stub, _check, right = re.findall(r"(?s)```python\n(.*?)```", page)
    namespace = {}
    exec(definition + right, namespace)
    assert namespace["DEFINITION"].judge(namespace["holds_corners"]).passed
