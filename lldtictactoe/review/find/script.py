"""Tells the parts of a demo or a test from the program that it runs."""

from pathlib import Path

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.observe.code import methods
from lldtictactoe.review.observe.record import Form, Party, TracedCall
from lldtictactoe.review.observe.values import attributes
from lldtictactoe.whose_code import is_library


def parts_of_the_script(design: Design, script: Path, reviewed: Path) -> set[str]:
    """Return the names of whatever only drives the program.

    That is all code outside the reviewed path. In the script itself, it is a function that no
    object calls, and a class that holds nothing and that no object uses, such as `Demo`.
    """
    used = {call.party.name for call in design.calls if _is_called_by_an_object(call)}
    used |= {
        party.name for party in design.objects if attributes(party.thing) and not _is_a_test(party)
    }
    names = {"<module>"}
    for call in {(call.code, call.party.name): call for call in design.calls}.values():
        file = Path(call.code.co_filename).resolve()
        is_outside = not (file.is_relative_to(reviewed) or is_library(str(file)))
        if is_outside or (file == script and call.party.name not in used):
            names.add(call.party.name)
    return names


def _is_called_by_an_object(call: TracedCall) -> bool:
    caller = call.caller.call.party if call.caller else None
    return bool(
        caller
        and caller.form == Form.OBJECT
        and caller is not call.party
        and attributes(caller.thing)
        and not _is_a_test(caller)
    )


def _is_a_test(party: Party) -> bool:
    return any(name.startswith("test") for name in methods(type(party.thing)))
