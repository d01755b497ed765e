"""One word has one meaning."""

import re
from collections import Counter
from pathlib import Path

import lldtictactoe


def test_no_two_classes_of_the_package_have_one_name():
    sources = [path.read_text("utf-8") for path in Path(lldtictactoe.__file__).parent.rglob("*.py")]
    names = Counter(re.findall(r"(?m)^class ([A-Z]\w*)", "\n".join(sources)))
    assert [name for name, count in names.items() if count > 1] == []
