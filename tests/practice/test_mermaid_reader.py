import pytest

from lldtictactoe.practice.definitions.class_designer.mermaid import read_diagram
from tests.practice.diagrams import DRAWABLE, UNDRAWABLE, diagram


def test_what_mermaid_can_draw_is_read():
    for body in DRAWABLE:
        assert read_diagram(diagram(body)).members or body.startswith("note"), body


@pytest.mark.parametrize("body", UNDRAWABLE)
def test_what_mermaid_cannot_draw_is_refused_by_line(body):
    with pytest.raises(ValueError, match=r"line \d"):
        read_diagram(diagram(body))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("A --> B\nA --> C;", "line 3, `A --> C;`.*no `;`"),
        ("Game : +board: Board", "only one `:`"),
        ("<<interface>> Rule", "Put `class Rule` first"),
        ("Game --> link", "`link` is a keyword"),
        ("namespace M {\nA --> B\n}", "only classes"),
        ("class A {\nclass B {\n}", "line 2.*never closed"),
        ("class A\n" * 20_000, "over 100,000 characters"),
    ],
    ids=range(7),
)
def test_a_refusal_says_what_to_change(body, words):
    with pytest.raises(ValueError, match=words):
        read_diagram(diagram(body))


@pytest.mark.parametrize(
    "line", ["A <|-- B", "A<|..B", "B --|> A", "B ..|> A : is", "A ()-- B", "`A` <|.. B~T~"]
)
def test_each_spelling_of_implements_is_read(line):
    assert read_diagram(diagram(line)).implements == {("B", "A")}


@pytest.mark.parametrize(
    ("line", "owns"),
    [("A-->B", False), ("B <.. A", False), ('A "1" *-- "*" B : has', True), ("B --o A", True)],
)
def test_each_spelling_of_uses_is_read_however_it_was_pasted(line, owns):
    read = read_diagram(f"\ufeff```mermaid\r\nclassDiagram\r\n  %% a comment\r\n  {line}\r\n```")
    assert read.uses == {("A", "B")}
    assert bool(read.owns) == owns


def test_three_dashes_are_front_matter_only_at_the_top():
    body = "class A {\n---\n}\nA --> B\nclass B {\n---\n}"
    assert read_diagram(diagram(body)).uses == {("A", "B")}
    assert read_diagram(f"---\ntitle: Mine\n---\n{diagram(body)}").uses == {("A", "B")}
