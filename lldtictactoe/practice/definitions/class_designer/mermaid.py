"""Reads the classes, members and arrows of a Mermaid class diagram."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

NAME = r"(\w+)(?:~[^~]*~)?"
ARROW = re.compile(
    rf'{NAME}\s*(?:"[^"]*"\s*)?(<\||[<*]|o(?=[-.])|\(\))?(?:--|\.\.)'
    rf'(\|>|[>*]|o\b|\(\))?\s*(?:"[^"]*"\s*)?{NAME}\s*(?::.*)?'
)
CLASS = re.compile(rf"class\s+{NAME}[^{{<\n]*(<<.*?>>)?[ \t]*(?:\{{([^{{}}]*)\}})?")
MEMBER = re.compile(rf"{NAME}\s*:(.*)")
ANNOTATION = re.compile(r"(<<.*>>)\s*(\w+)")
DECORATION = re.compile(
    r"(classDiagram|direction|namespace|note|style|classDef|cssClass|click|link|title)\b.*|[}-]*"
)

Pair = tuple[str, str]


@dataclass
class ClassDiagram:
    members: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Every class, with the lines of its body."""
    implements: set[Pair] = field(default_factory=set)
    uses: set[Pair] = field(default_factory=set)
    """Each class with one that it points at. Owning counts as using."""
    owns: set[Pair] = field(default_factory=set)
    plain_lines: set[Pair] = field(default_factory=set)
    """Lines with no head, listed both ways round."""

    def used_by(self, name: str) -> set[str]:
        return {there for here, there in self.uses | self.plain_lines if here == name}

    def family(self, name: str | None) -> set[str]:
        """Return the class, and all that implement or extend it."""
        found = {name} if name else set()
        while more := {child for child, parent in self.implements if parent in found} - found:
            found |= more
        return found

    def connect(self, left: str, left_head: str, right_head: str, right: str) -> None:
        for here, head, there in [(left, left_head, right), (right, right_head, left)]:
            self.members.setdefault(here, [])
            if head in ("<|", "|>", "()"):
                self.implements.add((there, here))
            elif head in ("<", ">"):
                self.uses.add((there, here))
            elif head:
                self.uses.add((here, there))
                self.owns.add((here, there))
            elif not (left_head or right_head):
                self.plain_lines.add((here, there))


def read_diagram(text: str) -> ClassDiagram:
    """Return the diagram. Raise ValueError for a line that cannot be read."""
    diagram = ClassDiagram()
    text = re.sub(r'(?m)%%.*|```.*|^\s*note\b[^"]*"[^"]*"|[`\ufeff]', "", text)
    for name, annotation, body in CLASS.findall(text):
        diagram.members[name] += filter(None, map(str.strip, [annotation, *body.splitlines()]))
    for line in map(str.strip, CLASS.sub("", text).splitlines()):
        if arrow := ARROW.fullmatch(line):
            diagram.connect(*arrow.groups(""))
        elif annotated := ANNOTATION.fullmatch(line):
            diagram.members[annotated[2]].append(annotated[1])
        elif DECORATION.fullmatch(line):
            continue
        elif member := MEMBER.fullmatch(line):
            diagram.members[member[1]].append(member[2].strip())
        else:
            raise ValueError(f"`{line:.60}` is no class, member or arrow that the check can read")
    return diagram
