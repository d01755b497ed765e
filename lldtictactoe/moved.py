"""Keeps the import paths of earlier releases working.

For example, `from lldtictactoe.practice.guard import guarded` still works, although `guarded` is
now in `lldtictactoe.running.guard`.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "classroom.grading": [],
    "classroom.grading.layouts": ["grading.layouts"],
    "practice.adapter": ["referee.playing.adapter"],
    "practice.crashes": ["running.crashes", "running.failure", "running.verdict"],
    "practice.drivers": ["referee.playing.drivers"],
    "practice.faulty_games": ["referee.faulty_games"],
    "practice.guard": ["running.guard"],
    "practice.interview": [],
    "practice.interview.requirements": ["problems.catalog", "problems.checking"],
    "practice.interview.view": ["interview.view"],
    "practice.mistakes": ["referee.diagnosis.mistakes"],
    "practice.referee": ["referee.games"],
    "practice.review": ["review"],
    "practice.rules": ["referee.rules", "referee.scripts.script"],
    "practice.scripts": ["referee.scripts.mix"],
    "practice.stages": ["problems.tic_tac_toe.referees"],
    "practice.verdict": ["running.verdict"],
}
"""Each old module, with the modules that now hold its names."""

RENAMED = {"is_library": "is_ours", "PROBLEMS": "AGENDAS", "TIMEOUT": "PATIENCE"}
"""Each new name, with the name that it has in an old module."""


class OldModules:
    """An import hook that builds each old module from the new ones."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, path = name.partition(".")
        if package != __package__ or path not in MOVED:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make an ordinary empty module."""

    def exec_module(self, module: ModuleType) -> None:
        for path in MOVED[module.__name__.partition(".")[2]]:
            for name, value in vars(import_module(f"{__package__}.{path}")).items():
                if not name.startswith("_"):
                    setattr(module, name, value)
                    setattr(module, RENAMED.get(name, name), value)


def keep_old_paths() -> None:
    """Install the hook. It goes first, ahead of any empty folder that an upgrade left behind."""
    sys.meta_path.insert(0, OldModules())
