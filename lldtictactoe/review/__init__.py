"""The design review. `observe` watches a design, `find` draws conclusions, `draw` shows them."""

from lldtictactoe.review.find.finding import Finding, Kind
from lldtictactoe.review.result import Review
from lldtictactoe.review.reviewer import review_design

__all__ = ["Finding", "Kind", "Review", "review_design"]
