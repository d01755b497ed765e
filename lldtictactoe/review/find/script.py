"""Tells the parts of a demo or a test from the program that it runs."""

import sys
from pathlib import Path

from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.inspection.code import methods
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.observe.program import is_a_test_file
from lldtictactoe.review.observe.record import Party


def parts_of_the_script(design: Design, script: Path, reviewed: Path) -> set[str]:
    """Return the names of whatever only drives the program.

    That is all code outside the reviewed path, and all of a test file. In a demo, it is a function
    that no object calls, and a class such as `Demo`, which holds, takes and serves nothing.
    """
    objects = {party.name: party for party in design.objects if party.fields}
    holders = {name for name, party in objects.items() if not _only_tries_it(party)}
    used = holders | {
        call.party.name
        for call in design.calls
        if call.caller and call.caller.call.party.name in holders
    }
    used |= {name for name, cls in design.classes.items() if not _only_starts_things(cls)}
    is_only_tests = is_a_test_file(script) and reviewed != script
    imported = {name: cls for name, cls in design.classes.items() if cls.__module__ != "__main__"}
    modules = {name: sys.modules.get(cls.__module__) for name, cls in imported.items()}
    files = {name: getattr(module, "__file__", None) for name, module in modules.items()}
    names = {"<module>"} | {
        name for name, file in files.items() if file and _is_outside(file, reviewed)
    }
    for filename, name in {(call.code.co_filename, call.party.name) for call in design.calls}:
        is_the_script = Path(filename).resolve() == script
        if _is_outside(filename, reviewed) or (
            is_the_script and (is_only_tests or name not in used)
        ):
            names.add(name)
    return names


def _is_outside(filename: str, reviewed: Path) -> bool:
    return not (Path(filename).resolve().is_relative_to(reviewed) or is_library(filename))


def _only_starts_things(cls: type) -> bool:
    """Return whether its methods take nothing, as `Demo.run` and a test do."""
    public = [name for name in methods(cls) if name == "__init__" or not name.startswith("_")]
    codes = [methods(cls)[name].__code__ for name in public]
    return all(set(code.co_varnames[: code.co_argcount]) <= {"self", "cls"} for code in codes)


def _only_tries_it(party: Party) -> bool:
    """Return whether its names say that it is a test or a demo."""
    has_tests = any(name.startswith("test") for name in methods(party.cls or object))
    return has_tests or party.name.endswith("Demo")
