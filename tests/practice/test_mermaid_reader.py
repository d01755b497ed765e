import pytest

from lldtictactoe.practice.definitions.class_designer.mermaid import read_diagram


@pytest.mark.parametrize(
    "body",
    [
        "class A {\n  <<interface>>\n}",
        "class A~K, V~ { <<interface>> }",
        "class A\n<<interface>> A",
        'class A["A label"]:::fancy <<interface>>',
        'namespace M {\n  class A\n}\nA : <<interface>>\nnote for A "one\ntwo"\nstyle A fill:#f9f',
    ],
)
def test_each_spelling_of_a_class_is_read(body):
    assert read_diagram(f"classDiagram\n{body}").members == {"A": ["<<interface>>"]}


@pytest.mark.parametrize("line", ["A => B", "A -> B", "A --> B --> C", "A -->"])
def test_a_line_that_cannot_be_read_is_quoted(line):
    with pytest.raises(ValueError, match=line):
        read_diagram(line)


@pytest.mark.parametrize(
    "line", ["A <|-- B", "A<|..B", "B --|> A", "B ..|> A : is", "A ()-- B", "`A` <|.. B~T~"]
)
def test_each_spelling_of_implements_is_read(line):
    assert read_diagram(line).implements == {("B", "A")}


@pytest.mark.parametrize(
    ("line", "owns"),
    [("A-->B", False), ("B <.. A", False), ('A "1" *-- "*" B : has', True), ("B --o A", True)],
)
def test_each_spelling_of_uses_is_read_however_it_was_pasted(line, owns):
    read = read_diagram(f"\ufeff```mermaid\r\nclassDiagram\r\n  %% a comment\r\n  {line}\r\n```")
    assert read.uses == {("A", "B")}
    assert bool(read.owns) == owns
