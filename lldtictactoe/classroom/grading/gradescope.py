"""Gradescope numbers its folders, and keeps the names in a file beside them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

import yaml

from lldtictactoe.classroom.grading.download import Entry
from lldtictactoe.classroom.grading.sending import Sending

METADATA = "submission_metadata.yml"


def listed_sendings(entries: dict[str, Entry]) -> list[Sending]:
    if METADATA not in entries:
        return []
    path = entries[METADATA].path
    try:
        records = yaml.safe_load(path.read_bytes() if path else "")
        listed = [(entries[name], record) for name, record in records.items() if name in entries]
        return [sending for entry, record in listed for sending in _sendings(entry, record)]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        shown = entries[METADATA].shown
        raise ValueError(f"{shown} is damaged. Export the submissions again.") from None


def _sendings(entry: Entry, record: Any) -> Iterator[Sending]:
    """A team's submission belongs to each of its members."""
    time = record.get(":created_at")
    when = time.astimezone().replace(tzinfo=None) if isinstance(time, datetime) else None
    for person in record.get(":submitters") or []:
        name, sid, email = (str(person.get(key) or "") for key in (":name", ":sid", ":email"))
        sending = Sending(entry, name or email, sid or email, "Gradescope", when=when)
        yield replace(sending, email=email, student_number=sid)
