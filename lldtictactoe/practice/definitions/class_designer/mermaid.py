"""Reads the classes and arrows of a Mermaid class diagram. It accepts what JupyterLab can draw."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent

from lldtictactoe.practice.definitions.class_designer.mermaid_lexer import (
    Statement,
    Token,
    TokenKind,
    statements,
)

MOST_CHARACTERS = 100_000
"""JupyterLab refuses to draw a longer diagram."""

# A statement's shape spells its tokens: a keyword or a symbol as itself, and the rest by kind.
RELATION = re.compile(r"NAME (STRING )?(HEAD )?LINE (HEAD )?(STRING )?NAME( LABEL)?")
CLASS = re.compile(r"class NAME( \[ STRING \])?( ::: NAME| << NAME >>)?( BODY)?")
NAMESPACE = re.compile(r"namespace NAME( \[ STRING \])? \{")
NOTE = re.compile(r"note STRING|note for NAME STRING")
TARGET = r"( _self| _blank| _parent| _top)?"
DECORATION = re.compile(
    r"SETTING|NAME|cssClass STRING NAME|callback NAME STRING( STRING)?|click NAME call( STRING)?"
    rf"|(link NAME|click NAME href) STRING( STRING)?{TARGET}"
    r"|(style|classDef) NAME( (NAME|LABEL|style|[:#%,]))*(?<!,)"
)
ADVICE = {
    r".*;": "Mermaid takes no `;` there",
    r"NAME LABEL LABEL.*": "Mermaid takes only one `:` there. Put the member in the class's braces",
    r".*<< NAME NAME.*": "Outside a class's braces, an annotation is one word",
    r"class NAME.*\{": "Its `{` is never closed",
}

Pair = tuple[str, str]


@dataclass
class ClassDiagram:
    members: dict[str, list[str]] = field(default_factory=dict)
    """Every class, with the lines of its body."""
    implements: set[Pair] = field(default_factory=set)
    uses: set[Pair] = field(default_factory=set)
    """Each class with one that it points at. Owning counts as using."""
    owns: set[Pair] = field(default_factory=set)
    plain_lines: set[Pair] = field(default_factory=set)
    """Lines with no head, listed both ways round."""

    def used_by(self, name: str) -> set[str]:
        return {there for here, there in self.uses | self.plain_lines if here == name}


def read_diagram(text: str) -> ClassDiagram:
    """Return the diagram.

    Raise ValueError, naming the line, for text that Mermaid could not draw.
    """
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"it has over {MOST_CHARACTERS:,} characters, and Mermaid draws no more")
    text = _without_preamble(text)
    header, *rest = list(statements(text)) or [Statement(1, [])]
    if _shape(header.tokens) not in ("classDiagram", "classDiagram-v2") or not rest:
        raise ValueError(f"line {header.line} must be `classDiagram`, with the classes below it")
    reader = _Reader()
    for line, tokens in rest:
        if problem := reader.read(line, tokens):
            written = text.split("\n")[line - 1].strip()
            raise ValueError(f"line {line}, `{written:.60}`, {problem}")
    if reader.namespaces:
        raise ValueError(f"the `{{` on line {reader.namespaces[-1]} is never closed")
    return reader.diagram


def _without_preamble(text: str) -> str:
    """Blank out code fences, front matter, directives and comments. Line numbers stay the same."""

    def blank(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    text = dedent(re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))
    text = re.sub(r"\A\s*+```.*|```\s*+\Z", blank, text)
    text = re.sub(r"(?s)\A\s*+---[ \t]*+\n.*?\n---[ \t]*+\n", blank, text)
    text = re.sub(r"(?s)%%\{.*?(\}%%|\Z)", blank, text)
    text = re.sub(r"(?m)^[ \t]*+%%.*", "", text)
    text = re.sub(r"(?m)^([ \t]*+(?:style|classDef)[^:\n]*+:[^#\n]*+#.*);$", r"\1", text)
    return re.sub(r"#\w++;", "°", text)  # An entity code, whose `;` ends nothing.


def _shape(tokens: list[Token]) -> str:
    """Spell a statement for the patterns above: `A --> B` becomes "NAME LINE HEAD NAME"."""
    spelled = (TokenKind.KEYWORD, TokenKind.SYMBOL)
    words = (token.text if token.kind in spelled else token.kind.name for token in tokens)
    return " ".join("call" if re.match(r"call\s", word) else word for word in words)


class _Reader:
    def __init__(self) -> None:
        self.diagram = ClassDiagram()
        self.namespaces: list[int] = []
        """The line on which each open namespace began."""
        self._last_shape = ""

    def read(self, line: int, tokens: list[Token]) -> str | None:
        """Add the statement to the diagram. Return what is wrong with it, or None."""
        shape = _shape(tokens)
        is_empty, self._last_shape = NAMESPACE.fullmatch(self._last_shape), shape
        if CLASS.fullmatch(shape):
            return self._add_members(tokens[1].text, _body(tokens))
        if NAMESPACE.fullmatch(shape):
            self.namespaces.append(line)
        elif shape == "}" and self.namespaces:
            self.namespaces.pop()
            return "closes a namespace that has no class" if is_empty else None
        elif self.namespaces and not NOTE.fullmatch(shape):
            return "is in a namespace, which may hold only classes and notes"
        elif RELATION.fullmatch(shape):
            self._add_relation(tokens)
        elif shape == "NAME LABEL":
            return self._add_members(tokens[0].text, [tokens[1].text[1:].strip()])
        elif shape == "<< NAME >> NAME":
            if tokens[3].text not in self.diagram.members:
                return f"comes before `{tokens[3].text}` exists. Put `class {tokens[3].text}` first"
            self._members(tokens[3].text).append(f"<<{tokens[1].text}>>")
        elif not (NOTE.fullmatch(shape) or DECORATION.fullmatch(shape)):
            return _not_understood(shape, tokens)
        return None

    def _members(self, name: str) -> list[str]:
        return self.diagram.members.setdefault(name, [])

    def _add_members(self, name: str, members: list[str]) -> str | None:
        self._members(name).extend(members)
        for member in members:
            before, bracket, _ = member[1:].rpartition(")")
            if bracket and "(" not in before and not member.endswith(">>"):
                return f"has `{member:.60}`, whose `)` closes nothing"
        return None

    def _add_relation(self, tokens: list[Token]) -> None:
        left, right = (token.text for token in tokens if token.kind == TokenKind.NAME)
        line = next(i for i, token in enumerate(tokens) if token.kind == TokenKind.LINE)
        heads = [
            t.text if t.kind == TokenKind.HEAD else "" for t in (tokens[line - 1], tokens[line + 1])
        ]
        for here, head, there in [(left, heads[0], right), (right, heads[1], left)]:
            self._members(here)
            if head in ("<|", "|>", "()"):
                self.diagram.implements.add((there, here))
            elif head in ("<", ">"):
                self.diagram.uses.add((there, here))
            elif head in ("*", "o"):
                self.diagram.uses.add((here, there))
                self.diagram.owns.add((here, there))
            elif not any(heads):
                self.diagram.plain_lines.add((here, there))


def _body(tokens: list[Token]) -> list[str]:
    """Return a class's annotation and members."""
    members = []
    for before, token in pairwise(tokens):
        if before.text == "<<":
            members.append(f"<<{token.text}>>")
        elif token.kind == TokenKind.BODY:
            members += filter(None, map(str.strip, token.text[1:-1].split("\n")))
    return members


def _not_understood(shape: str, tokens: list[Token]) -> str:
    problem = "is not a class, a member or an arrow"
    for pattern, advice in ADVICE.items():
        if re.fullmatch(pattern, shape):
            return f"{problem}. {advice}"
    if keywords := [t.text for t in tokens if t.kind == TokenKind.KEYWORD and t.text != "class"]:
        return f"{problem}. `{keywords[0].split()[0]}` is a keyword, so no class can have that name"
    return problem
