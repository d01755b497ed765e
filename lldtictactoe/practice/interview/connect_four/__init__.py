"""The Connect Four interview: its questions, its stages, and how each is judged."""

from lldtictactoe.practice.interview.connect_four.stages import AGENDA

__all__ = ["AGENDA"]
