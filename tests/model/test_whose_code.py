import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import lldtictactoe
from lldtictactoe import board
from lldtictactoe.foundation.whose_code import Author, author_of, is_library
from lldtictactoe.problems.checking import model_answer
from tests.review.designs import in_init, in_play, sound_with


def test_the_standard_library_behind_a_link_is_not_the_learners(tmp_path):
    (tmp_path / "opt").symlink_to(Path(threading.__file__).parent)
    assert is_library(str(tmp_path / "opt" / "threading.py"))
    assert is_library(str(tmp_path / "lib" / "site-packages" / "numpy" / "core.py"))
    assert not is_library(str(tmp_path / "threading.py"))
    assert not is_library("<string>")


def test_the_model_is_told_from_the_rest_of_the_package():
    assert author_of(board.__file__) == Author.MODEL
    assert author_of(lldtictactoe.__file__) == Author.PACKAGE
    assert author_of(str(model_answer("classic"))) == Author.LEARNER


def test_the_review_blames_nobody_for_a_standard_library_behind_a_link(tmp_path):
    (tmp_path / "opt").symlink_to(Path(threading.__file__).parent)
    source = sound_with(
        in_init("self.dice = __import__('random').Random()"), in_play("self.dice.randrange(6)")
    )
    (tmp_path / "game.py").write_text(source)
    command = [sys.executable, "-m", "lldtictactoe", "review", tmp_path / "game.py", "--json"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "opt")}
    review = json.loads(subprocess.check_output(command, env=environment))
    assert (review["findings"], "Random" in review["class_diagram"]) == ([], False)
