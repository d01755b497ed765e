"""The README's lines work as they are copied, and the docs name only what exists."""

import os
import pkgutil
import re
import shutil
import subprocess

import pytest

from lldtictactoe.foundation.course_files import COURSE
from tests.support import lay_out

BLOCKS = re.findall(r"(?s)```sh\n(.*?)```", (COURSE / "README.md").read_text("utf-8"))
ECHO = '#!/bin/sh\necho "$*" >>heard.txt\n'


@pytest.mark.parametrize("shell", [["bash", "--norc", "-i"], ["zsh", "-f", "-i"]], ids=str)
def test_an_interactive_shell_gives_each_command_its_arguments_and_no_others(shell, tmp_path):
    if not shutil.which(shell[0]):
        pytest.skip(f"no {shell[0]}")
    for stub in lay_out(tmp_path, {"pip3": ECHO, ".uv/bin/uv": ECHO}).rglob("*"):
        stub.chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    typed = "".join(BLOCKS).encode()
    subprocess.run(shell, input=typed, cwd=tmp_path, env=environment, start_new_session=True)
    install = "install -qU --no-user --target .uv uv"
    heard = (tmp_path / "heard.txt").read_text().splitlines()
    assert heard == [install, "run lldtictactoe lab", install, "run pytest"]


PAGES = [COURSE / "README.md", COURSE / "CHANGELOG.md", *sorted(COURSE.glob("docs/*.md"))]
FOLDERS = "|".join(path.parent.name for path in COURSE.glob("lldtictactoe/*/__init__.py"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_name_and_path_of_the_package_that_a_page_gives_exists(page):
    text = page.read_text("utf-8")
    for name in re.findall(rf"`((?:{FOLDERS})\.\w+\.\w[\w.]*)", text):
        pkgutil.resolve_name(f"lldtictactoe.{name}")
    paths = re.findall(rf"`(?:lldtictactoe/)?((?:{FOLDERS})/[\w/.]*)`", text)
    missing = [path for path in paths if not (COURSE / "lldtictactoe" / path).exists()]
    assert set(missing) <= {"practice/definitions/corners.py"}  # The reader writes that one.
