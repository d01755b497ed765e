"""Reading the structure of a Mermaid class diagram."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

NAME = r"(`[^`]+`|\w+(?:[-.]\w+)*)(?:~[^ ]*~)?"
COUNT = r'\s*(?:"[^"]*")?\s*'
RELATION = re.compile(
    rf"{NAME}{COUNT}(<\||<|\*|\(\)|(?<![\w])o)?(--|\.\.)(\|>|>|\*|\(\)|o(?!\w))?{COUNT}{NAME}\s*(?::.*)?"
)
CLASS = re.compile(rf'class\s+{NAME}\s*(?:\[".*"\])?\s*(?::::\w+)?\s*(<<.*>>)?\s*(?:(\{{)(.*))?')
MEMBER = re.compile(rf"{NAME}\s*:(.*)")
ANNOTATION = re.compile(rf"(<<.*>>)\s*{NAME}")
DECORATION = re.compile(
    r"(direction|note|style|classDef|cssClass|click|link|callback|title)\s.*|acc(Title|Descr)\b.*"
)


@dataclass
class ClassDiagram:
    members: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Every class, with the lines of its body."""
    implements: set[tuple[str, str]] = field(default_factory=set)
    uses: set[tuple[str, str]] = field(default_factory=set)
    """Owning counts as using."""
    plain_lines: set[tuple[str, str]] = field(default_factory=set)
    """Lines with no head, listed both ways round."""


def read_diagram(text: str) -> ClassDiagram:
    """Raises ValueError, naming the line, for text that is not understood."""
    lines = _lines(text)
    if not lines or not re.fullmatch(r"classDiagram(-v2)?", lines[0][1]):
        raise ValueError(f"line {lines[0][0] if lines else 1} must be `classDiagram`")
    diagram = ClassDiagram()
    blocks: list[tuple[int, str | None]] = []  # Open braces: of a class, or None for a namespace.
    for number, line in lines[1:]:
        if blocks and (name := blocks[-1][1]):
            if "{" in line:
                raise ValueError(f"the `{{` on line {blocks[-1][0]} is never closed")
            diagram.members[name].append(line.removesuffix("}").strip())
            if line.endswith("}"):
                blocks.pop()
        elif blocks and line == "}":
            blocks.pop()
        elif re.fullmatch(r"namespace\s.*\{", line):
            blocks.append((number, None))
        elif match := CLASS.fullmatch(line):
            body = (match[4] or "").strip()
            diagram.members[match[1].strip("`")] += [match[2] or "", body.removesuffix("}").strip()]
            if match[3] and not body.endswith("}"):
                blocks.append((number, match[1].strip("`")))
        elif not _read_statement(diagram, line):
            raise ValueError(f"line {number} is not a class, a member or an arrow: `{line}`")
    if blocks:
        raise ValueError(f"the `{{` on line {blocks[-1][0]} is never closed")
    return diagram


def _lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines that say something: no comments, code fences or front matter."""
    text = re.sub(
        r"(?ms)^\s*---\s*$.*?^\s*---\s*$", lambda m: "\n" * m[0].count("\n"), text, count=1
    )
    lines = [re.sub(r"%%.*|```.*|\ufeff", "", line).strip() for line in text.splitlines()]
    return [(number, line.rstrip(";")) for number, line in enumerate(lines, start=1) if line]


def _read_statement(diagram: ClassDiagram, line: str) -> bool:
    if match := RELATION.fullmatch(line):
        left, left_end, _, right_end, right = match.groups()
        _relate(diagram, left.strip("`"), left_end, right_end, right.strip("`"))
    elif DECORATION.fullmatch(line):
        pass
    elif match := MEMBER.fullmatch(line):
        diagram.members[match[1].strip("`")].append(match[2].strip())
    elif match := ANNOTATION.fullmatch(line):
        diagram.members[match[2].strip("`")].append(match[1])
    elif match := re.fullmatch(NAME, line):
        diagram.members.setdefault(match[1].strip("`"), [])
    return bool(match or DECORATION.fullmatch(line))


def _relate(
    diagram: ClassDiagram, left: str, left_end: str | None, right_end: str | None, right: str
) -> None:
    for here, end, there in [(left, left_end, right), (right, right_end, left)]:
        diagram.members.setdefault(here, [])
        if end in ("<|", "|>", "()"):
            diagram.implements.add((there, here))
        elif end in ("<", ">"):
            diagram.uses.add((there, here))
        elif end in ("*", "o"):
            diagram.uses.add((here, there))
        elif not (left_end or right_end):
            diagram.plain_lines.add((here, there))
