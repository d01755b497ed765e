import pytest

from lldtictactoe.display.markup import code_html, message_html, prose_html


@pytest.mark.parametrize("to_html", [code_html, prose_html, message_html])
def test_backticks_become_code_and_all_else_stays_text(to_html):
    assert to_html("`a<b` <i>") == "<code>a&lt;b</code> &lt;i&gt;"


def test_a_message_keeps_its_lines_and_its_indented_block():
    assert message_html("a\n  X O\nb") == "a<br><pre>  X O<br></pre>b"


def test_prose_may_be_bold():
    assert prose_html("**`x`**") == "<strong><code>x</code></strong>"
