"""Sit part of a mock interview with release a3dd66f, which saves it as a version 2 record.

`.ci/run` runs this on that release's package. Its argument is the `game.py` to write.
"""

import sys

from lldtictactoe.practice.interview.requirements import model_answer
from lldtictactoe.practice.interview.session import Interview

interview = Interview(sys.argv[1])
interview.start()
interview.ask("How big is the board?")
interview.tick(["size"])
interview.plan("1. Any size", "Board: the cells")
interview.path.write_bytes(model_answer("classic").read_bytes())
for _ in range(2):
    assert interview.check().passed
interview.stop_coding()
interview.answer(interview.attempt.design_question.right)
interview.mark([])
