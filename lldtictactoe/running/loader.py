"""Imports a learner's file and its modules from disk each time, so that saved edits count."""

import io
import linecache
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager, suppress
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.imports import imported_modules
from lldtictactoe.running.streams import is_under_the_guard
from lldtictactoe.running.text import decode

DEEPEST = 4
"""How many folders up a package may begin, if it has no `__init__.py` to say so."""
IMPORT_TIMEOUT = 4


def import_root(path: Path) -> Path:
    """Return the folder from which the file is imported: its own, or the one above its package.

    A package need not have `__init__.py`. Then the file's own imports show how far up it reaches.
    """
    folders = list(path.parents)
    depth = len(list(takewhile(lambda folder: (folder / "__init__.py").is_file(), folders)))
    for module in imported_modules(decode(path.read_bytes())):
        depth = max(depth, _depth_needed(module, folders[: DEEPEST + 1]))
    return folders[min(depth, len(folders) - 1)]


def _depth_needed(module: str, folders: list[Path]) -> int:
    """Return how many folders up one import reaches: 1 for `.board`, and for `ttt.board` in ttt."""
    if dots := re.match(r"\.+", module):
        return len(dots[0])
    parts = module.split(".")
    if parts[0] in {*sys.stdlib_module_names, "lldtictactoe"}:
        return 0
    for depth, folder in enumerate(folders):
        place = folder.joinpath(*parts)
        is_in_a_package = len(parts) > 1 or depth == 0  # A lone module above is someone else's.
        if place.is_dir() or (is_in_a_package and place.with_suffix(".py").is_file()):
            return depth
    return 0


@contextmanager
def loading(path: Path, name: str = "new_game") -> Iterator[Callable[..., Any]]:
    """Import the file, and give what it defines under this name. Raise `Failure` if that fails.

    If the file changes the working folder as it is imported, that lasts until the block ends.
    """
    if not path.is_file():
        raise Failure(Status.NOT_STARTED, f"there is no file {path}.")
    path = path.resolve()
    root = import_root(path)
    with importing_from(*dict.fromkeys([path.parent, root])):
        module, working_folder = guarded(
            lambda _: (_import(path, root), Path.cwd()), IMPORT_TIMEOUT
        )
    if not hasattr(module, name):
        raise objection(f"the file {path.name} must define `{name}`. Have you saved it?")
    with chdir(working_folder), _FINDER.noting_additions_to_path():
        yield getattr(module, name)


def importing_from(*folders: Path) -> AbstractContextManager[None]:
    """Make guarded code import from disk again, from these folders first, until the block ends."""
    return _FINDER.importing_afresh(folders)


def run_as_main(path: Path) -> None:
    """Run a script as `python script.py` would. Call it under the guard and `importing_from`."""
    module = ModuleType("__main__")
    module.__file__ = str(path)
    root = import_root(path)
    if package := path.parent.relative_to(root).parts:  # So that its relative imports work too.
        module.__package__ = ".".join(package)
        sys.path.append(str(root))
    with ExitStack() as stack:
        stack.enter_context(patch.object(sys, "argv", [str(path)]))
        stack.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = module
        _FreshLoader("__main__", str(path)).exec_module(module)


def loaded_files() -> dict[Path, bytes]:
    """Return the learner's files that were imported since the last load began, with their text."""
    return dict(sorted(_FINDER.files.values()))


def _import(path: Path, root: Path) -> ModuleType:
    """Import the file, as a part of its package if it is in one."""
    package = path.parent.relative_to(root).parts
    if package and package[0] not in sys.modules and "." not in "".join(package):
        _run_module(PathFinder.find_spec(package[0], [str(root)]))  # A file may share its name.
        return import_module(".".join([*package, path.stem]))
    spec = spec_from_file_location(path.stem, path)
    is_a_packages_name = (path.with_suffix("") / "__init__.py").exists()
    return _run_module(spec, is_importable=not is_a_packages_name)


def _run_module(spec: ModuleSpec | None, is_importable: bool = True) -> ModuleType:
    assert spec
    if spec.origin:
        spec.loader = _FreshLoader(spec.name, spec.origin)
    module = module_from_spec(spec)
    if is_importable:
        sys.modules.setdefault(spec.name, module)
    if spec.origin and spec.loader:
        spec.loader.exec_module(module)
    return module


class _FreshLoader(SourceFileLoader):
    """Always compiles the source. Cached bytecode would miss a quick edit of the same length."""

    def get_code(self, fullname: str) -> CodeType:
        content = self.get_data(self.path)
        _FINDER.files[self.name] = Path(self.path).resolve(), content
        source = decode(content)
        if "\0" in source:  # Python's own error for this names neither the file nor the cure.
            text = "the file holds null bytes, as UTF-16 does. Save it again as UTF-8."
            raise SyntaxError(text, (self.path, source.partition("\0")[0].count("\n") + 1, 1, ""))
        # To quote a line, Python would read the file again, which fails for UTF-16.
        lines = io.StringIO(source, newline=None).readlines()
        linecache.cache[self.path] = (len(source), None, lines, self.path)
        try:
            return compile(source, self.path, "exec", dont_inherit=True)
        except SyntaxError as error:
            error.text = linecache.getline(self.path, error.lineno or 0)
            raise


class _FreshFinder:
    """An import hook that gives a `_FreshLoader` to each module that the learner's code imports.

    It stays installed after a load, since a learner may import inside a function.
    """

    def __init__(self) -> None:
        self.files: dict[str, tuple[Path, bytes]] = {}
        """The file and the content of each module that was loaded since the last load began."""
        self._added_to_path: list[str] = []

    @contextmanager
    def importing_afresh(self, folders: Sequence[Path]) -> Iterator[None]:
        """Make imports look in these folders first, and find none of the learner's modules loaded.

        Modules of the first folder or of the last load are dropped. Others, such as those of the
        program that called us, are only hidden, and come back unless they were imported again.
        """
        homes, loaded = _learners_packages(), set(map(_top_level, self.files))
        taken = {
            name: sys.modules.pop(name) for name in list(sys.modules) if _top_level(name) in homes
        }
        hidden = {
            name for name, home in homes.items() if home not in folders and name not in loaded
        }
        self.files = {}
        if self not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            with self._looking_first_in(folders):
                yield
        finally:
            hidden -= sys.modules.keys()
            sys.modules.update({name: taken[name] for name in taken if _top_level(name) in hidden})

    @contextmanager
    def _looking_first_in(self, folders: Sequence[Path]) -> Iterator[None]:
        """Put the folders on `sys.path`, in place of all that the last load put there."""
        for entry in self._added_to_path:
            with suppress(ValueError):
                sys.path.remove(entry)
        self._added_to_path = []
        with self.noting_additions_to_path():
            sys.path[:0] = map(str, folders)
            invalidate_caches()
            yield

    @contextmanager
    def noting_additions_to_path(self) -> Iterator[None]:
        """Remember what the block adds to `sys.path`, for the next load to take off again."""
        before = Counter(sys.path)
        try:
            yield
        finally:
            self._added_to_path += (Counter(sys.path) - before).elements()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not is_under_the_guard():
            return None  # The learner's code runs only under the guard.
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and spec.origin.endswith(".py")) or is_library(spec.origin):
            return None
        spec.loader = _FreshLoader(name, spec.origin)
        return spec


def _learners_packages() -> dict[str, Path]:
    """Return each loaded top-level module or package of the learner's, and the folder it is in."""
    homes = {}
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec is None or "." in name or name == "__main__":
            continue
        package_folder = next(iter(spec.submodule_search_locations or ()), None)
        place = package_folder or spec.origin or ""
        if (package_folder or place.endswith(".py")) and not is_library(place):
            homes[name] = Path(place).resolve().parent
    return homes


def _top_level(module_name: str) -> str:
    return module_name.partition(".")[0]


_FINDER = _FreshFinder()
