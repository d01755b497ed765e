"""A strength is claimed only where the run showed it."""

from tests.review.designs import at_top, in_play

INTERFACE = at_top(
    """
    from typing import Protocol

    class WinRule(Protocol):
        def wins(self, board, row, col, mark): ...
    """
)
RULE_PASSED_IN = [
    ("size, k):\n        self.board", "size, rule: WinRule):\n        self.board"),
    ("self.rule = Rule(k)", "self.rule = rule"),
    ("return Game(size, k)", "return Game(size, Rule(k))"),
]


def claims(result, words):
    return any(words in strength for strength in result.strengths)


def test_parts_are_apart_only_if_neither_touches_the_others_fields(review):
    assert claims(review(), "`Board` (`game.py` line 5)")
    assert not claims(review(in_play("self.board.size")), "The cells are in")
    assert claims(review(), "The win is decided in `Rule`")
    assert not claims(review(("span = range(", "board.size; span = range(")), "The win is decided")


def test_an_interface_is_credited_only_if_its_caller_depends_on_nothing_else(review):
    words = "only by what `WinRule` declares"
    assert claims(review(INTERFACE, *RULE_PASSED_IN), words)
    assert not claims(review(INTERFACE), words), "the game makes the rule itself"
    assert not claims(review(INTERFACE, *RULE_PASSED_IN, in_play("self.rule.k")), words)


def test_a_review_without_a_fault_says_that_it_is_no_pass(review):
    assert "That is not a pass" in review().text()
    assert "That is not a pass" not in review(in_play("print()")).text()
