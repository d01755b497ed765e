"""Tells the parts of a demo or a test from the program that it runs."""

from pathlib import Path

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.observe.code import methods
from lldtictactoe.review.observe.program import is_a_test_file
from lldtictactoe.review.observe.record import Party
from lldtictactoe.review.observe.values import attributes
from lldtictactoe.whose_code import is_library


def parts_of_the_script(design: Design, script: Path, reviewed: Path) -> set[str]:
    """Return the names of whatever only drives the program.

    That is all code outside the reviewed path, and all of a test file. In a demo, it is a function
    that no object calls, and a class such as `Demo`, which holds, takes and serves nothing.
    """
    objects = {party.name: party for party in design.objects if attributes(party.thing)}
    holders = {name for name, party in objects.items() if not _is_a_test(party)}
    used = holders | {
        call.party.name
        for call in design.calls
        if call.caller and call.caller.call.party.name in holders
    }
    used |= {name for name, cls in design.classes.items() if not _only_starts_things(cls)}
    is_only_tests = is_a_test_file(script) and reviewed != script
    names = {"<module>"}
    for filename, name in {(call.code.co_filename, call.party.name) for call in design.calls}:
        file = Path(filename).resolve()
        is_outside = not (file.is_relative_to(reviewed) or is_library(str(file)))
        if is_outside or (file == script and (is_only_tests or name not in used)):
            names.add(name)
    return names


def _only_starts_things(cls: type) -> bool:
    """Return whether its methods take nothing, as `Demo.run` and a test do."""
    codes = [method.__code__ for method in methods(cls).values()]
    return all(set(code.co_varnames[: code.co_argcount]) <= {"self", "cls"} for code in codes)


def _is_a_test(party: Party) -> bool:
    return any(name.startswith("test") for name in methods(type(party.thing)))
