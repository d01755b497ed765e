"""What a design is like. `observe` watches it play, `find` draws conclusions, `draw` shows them."""

from lldtictactoe.practice.review.find.finding import Finding, Kind
from lldtictactoe.practice.review.result import Review
from lldtictactoe.practice.review.reviewer import review_design

__all__ = ["Finding", "Kind", "Review", "review_design"]
