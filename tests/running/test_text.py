import pytest

from lldtictactoe.running.text import decode, encode_like

TEXTS = ["# 3×3\nx = 1\n", "Zoë,Müller\r\n", "“quoted” … é", "plain"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_reads_the_same_however_it_was_saved_and_is_written_back_alike(encoding):
    for text in TEXTS:
        data = text.encode(encoding)
        assert decode(data) == text
        assert encode_like(text, data) == data
