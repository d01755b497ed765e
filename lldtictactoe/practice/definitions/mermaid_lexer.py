"""Cutting a Mermaid class diagram into statements, where Mermaid 11's own lexer would."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    NAME = auto()
    KEYWORD = auto()
    STRING = auto()
    LABEL = auto()
    HEAD = auto()
    LINE = auto()
    BODY = auto()
    SYMBOL = auto()
    SETTING = auto()
    COMMENT = auto()
    SPACE = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


class Statement(NamedTuple):
    line: int
    tokens: list[Token]


def _rule(kind: Kind, pattern: str) -> tuple[Kind, re.Pattern[str]]:
    return kind, re.compile(pattern)


END = r"(?![A-Za-z0-9_])"
COMMON = [
    _rule(Kind.SPACE, r"\s+"),
    _rule(Kind.STRING, r'"[^"]*"'),
    _rule(Kind.KEYWORD, rf"(cssClass|callback|link|click|note for|note|href){END}"),
    _rule(Kind.KEYWORD, rf"_(self|blank|parent|top){END}"),
    _rule(Kind.SYMBOL, r"<<|>>|:::|~[^~]*~"),
    _rule(Kind.HEAD, rf"<\||\|>|[<>*]|o{END}|\(\)"),
    _rule(Kind.LINE, r"--|\.\."),
    _rule(Kind.LABEL, r":[^:\n;]+"),
    _rule(Kind.NAME, r"[A-Za-z0-9_]+|[^\W\d]|-|`[^`]+`"),
    _rule(Kind.SYMBOL, r"."),
]
# What a word means depends on where it stands: `style` is a keyword at the top, but not in these.
AFTER_CLASS = [_rule(Kind.BODY, r'\{(?!")([^{}\n]|\n(?!"))*+\}'), *COMMON]
IN_NAMESPACE = [_rule(Kind.KEYWORD, rf"(class|namespace){END}"), *COMMON]
AT_TOP = [
    _rule(Kind.COMMENT, r"%%.*\n*"),  # It takes the line's end with it, and so joins two lines.
    _rule(Kind.SETTING, r"acc(Title|Descr)\s*:\s*.*|accDescr\s*\{[^}]*\}"),
    _rule(Kind.KEYWORD, rf"(classDiagram-v2|classDiagram|classDef|style){END}"),
    _rule(Kind.KEYWORD, r"call\s[^(]*(\([^)]*\))?"),
    *IN_NAMESPACE,
]
DIRECTION = _rule(Kind.SETTING, r".*?direction\s+(TB|BT|RL|LR).*")
OPEN, CLOSE = Token(Kind.SYMBOL, "{"), Token(Kind.SYMBOL, "}")
CLASS = Token(Kind.KEYWORD, "class")


def statements(text: str) -> Iterator[Statement]:
    """A namespace's `{` ends a statement, and its `}` is a statement of its own."""
    tokens: list[Token] = []
    position, depth, line, first_line = 0, 0, 1, 1
    while position < len(text):
        rules = AFTER_CLASS if CLASS in tokens[:1] else IN_NAMESPACE if depth else AT_TOP
        is_at_start = not (tokens or depth or text[position].isspace())
        token = _next_token(text, position, [DIRECTION, *rules] if is_at_start else rules)
        if tokens and (token == CLOSE or (token.kind == Kind.SPACE and "\n" in token.text)):
            yield Statement(first_line, _join_names(tokens))
            tokens = []
        if not tokens:
            first_line = line
        if token.kind not in (Kind.SPACE, Kind.COMMENT) and token.text != '""':
            tokens.append(token)
        depth += (token == OPEN) - (token == CLOSE)
        if token == OPEN:
            yield Statement(first_line, _join_names(tokens))
            tokens = []
        position += len(token.text)
        line += token.text.count("\n")
    if tokens:
        yield Statement(first_line, _join_names(tokens))


def _next_token(text: str, position: int, rules: list[tuple[Kind, re.Pattern[str]]]) -> Token:
    for kind, pattern in rules:
        if match := pattern.match(text, position):
            return Token(kind, match[0])
    raise AssertionError("the rules take any character")


def _join_names(tokens: list[Token]) -> list[Token]:
    """Mermaid reads `Win Rule` as `WinRule`, takes `a.b`, and ignores a generic such as `~T~`."""
    joined: list[Token] = []
    can_grow = False
    for token, following in zip(tokens, [*tokens[1:], CLOSE], strict=True):
        is_dot = token.text == "." and following.kind == Kind.NAME
        is_generic = token.kind == Kind.SYMBOL and len(token.text) > 1 and token.text[0] == "~"
        if is_generic and joined and joined[-1].kind == Kind.NAME:
            can_grow = False
        elif can_grow and (token.kind == Kind.NAME or is_dot):
            joined[-1] = Token(Kind.NAME, joined[-1].text + token.text.strip("`"))
            can_grow = not token.text.startswith("`")
        else:
            is_name = token.kind == Kind.NAME
            joined.append(Token(token.kind, token.text.strip("`")) if is_name else token)
            is_one_word = len(joined) > 1 and joined[-2].text in ("<<", ":::")
            can_grow = is_name and not (is_one_word or token.text.startswith("`"))
    return joined
