"""Finish the attempt that `sit_interview.py` saved, and check that its debrief has lost nothing."""

import sys

from lldtictactoe.practice.interview.view import mock_interview

from tests.interview.sitting import debrief_text

interview = mock_interview(sys.argv[1]).interview
assert interview.records.notices == []
assert list(interview.attempt.passed) == ["classic", "any-size"]
interview.finish()
debrief = debrief_text(interview)
for words in [
    "How big is the board?",
    "Board: the cells",
    "2 of 6",
    "evidence",
    "attempt-1/any-size",
]:
    assert words in debrief, words
print("The attempt opened whole.")
