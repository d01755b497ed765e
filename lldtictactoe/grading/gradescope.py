"""Reads Gradescope's list of who sent each of its numbered folders."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

import yaml

from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.submission import Submission
from lldtictactoe.running.text import decode

METADATA = "submission_metadata.yml"


def listed_submissions(entries: dict[str, Entry]) -> list[Submission]:
    if METADATA not in entries:
        return []
    path = entries[METADATA].path
    try:
        # Ruby writes `...` after text that ends in blank lines. YAML reads it as the file's end.
        records = yaml.safe_load(
            re.sub(r"(?m)^\.\.\.\s*$", "", decode(path.read_bytes() if path else b""))
        )
        listed = [(entries[name], record) for name, record in records.items() if name in entries]
        return [
            submission for entry, record in listed for submission in _submissions(entry, record)
        ]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        shown = entries[METADATA].shown
        raise ValueError(f"{shown} is damaged. Export the submissions again.") from None


def _submissions(entry: Entry, record: Any) -> Iterator[Submission]:
    """Yield the submission once for each member of the team that sent it."""
    time = record.get(":created_at")
    when = time.astimezone().replace(tzinfo=None) if isinstance(time, datetime) else None
    for person in record.get(":submitters") or []:
        name, sid, email = (str(person.get(key) or "") for key in (":name", ":sid", ":email"))
        submission = Submission(entry, name or email, sid or email, "Gradescope", when=when)
        yield replace(submission, email=email, student_number=sid)
