"""Importing a learner's file afresh, with its sibling modules, so that no edit is ever missed."""

import io
import linecache
import os
import sys
from collections.abc import Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.crashes import Failure, objection
from lldtictactoe.practice.guard import guarded
from lldtictactoe.practice.interview.encoding import source_text
from lldtictactoe.practice.verdict import Status


def load_new_game(path: Path) -> NewGame:
    """Raises Failure if the file cannot be run, or has no `new_game`."""
    if not path.is_file():
        raise Failure(Status.NOT_STARTED, f"there is no file {path}.")
    path = path.resolve()
    _FINDER.move_to(path.parent)
    spec = spec_from_file_location(path.stem, path, loader=_FreshLoader(path.stem, str(path)))
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    loader = spec.loader
    guarded(lambda _: loader.exec_module(module), patience=4)
    if not hasattr(module, "new_game"):
        raise objection(f"the file {path.name} must define `new_game`. Have you saved it?")
    new_game: NewGame = module.new_game
    return new_game


def loaded_files() -> list[Path]:
    """The learner's files that have been imported since the last load."""
    paths = [getattr(module, "__file__", None) for module in _FINDER.modules().values()]
    return sorted(Path(path) for path in paths if path)


class _FreshLoader(SourceFileLoader):
    """Cached bytecode misses an edit that keeps the file's size within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        source = source_text(self.get_data(self.path), self.path)
        # Python would quote a line by reading the file again, which fails for UTF-16.
        linecache.cache[self.path] = (len(source), None, io.StringIO(source).readlines(), self.path)
        try:
            return compile(source, self.path, "exec", dont_inherit=True)
        except SyntaxError as error:
            error.text = linecache.getline(self.path, error.lineno or 0)
            raise


class _FreshFinder:
    """Stays in place after a load, since a learner may import inside a function."""

    def __init__(self) -> None:
        self._folder: Path | None = None

    def move_to(self, folder: Path) -> None:
        self._forget()
        if self._folder and str(self._folder) in sys.path:
            sys.path.remove(str(self._folder))
        self._folder = folder
        self._forget()
        sys.path.insert(0, str(folder))
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        invalidate_caches()

    def modules(self) -> dict[str, ModuleType]:
        specs = {
            name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())
        }
        return {
            name: sys.modules[name] for name, spec in specs.items() if spec and self._owns(spec)
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and spec.origin.endswith(".py") and self._owns(spec)):
            return None
        spec.loader = _FreshLoader(name, spec.origin)
        return spec

    def _forget(self) -> None:
        for name in self.modules():
            del sys.modules[name]

    def _owns(self, spec: ModuleSpec) -> bool:
        """Is it imported from the folder itself, and not from an environment kept inside it?"""
        top = spec.name.partition(".")[0]
        if self._folder is None or top == "lldtictactoe":
            return False
        home = str(self._folder / top)
        places = [spec.origin] if spec.origin else list(spec.submodule_search_locations or [])
        return any(
            place in (home, f"{home}.py") or place.startswith(home + os.sep) for place in places
        )


_FINDER = _FreshFinder()
