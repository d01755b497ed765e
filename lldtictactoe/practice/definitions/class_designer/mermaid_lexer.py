"""Cuts a Mermaid class diagram into statements and tokens, as Mermaid 11's own lexer does."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class TokenKind(Enum):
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
    kind: TokenKind
    text: str


class Statement(NamedTuple):
    line: int
    tokens: list[Token]


def _rule(kind: TokenKind, pattern: str) -> tuple[TokenKind, re.Pattern[str]]:
    return kind, re.compile(pattern)


END = r"(?![A-Za-z0-9_])"
COMMON = [
    _rule(TokenKind.SPACE, r"\s+"),
    _rule(TokenKind.STRING, r'"[^"]*"'),
    _rule(TokenKind.KEYWORD, rf"(cssClass|callback|link|click|note for|note|href){END}"),
    _rule(TokenKind.KEYWORD, rf"_(self|blank|parent|top){END}"),
    _rule(TokenKind.SYMBOL, r"<<|>>|:::|~[^~]*~"),
    _rule(TokenKind.HEAD, rf"<\||\|>|[<>*]|o{END}|\(\)"),
    _rule(TokenKind.LINE, r"--|\.\."),
    _rule(TokenKind.LABEL, r":[^:\n;]+"),
    _rule(TokenKind.NAME, r"[A-Za-z0-9_]+|[^\W\d]|-|`[^`]+`"),
    _rule(TokenKind.SYMBOL, r"."),
]
# What a word means depends on where it stands: `style` is a keyword at the top, but not in these.
AFTER_CLASS = [_rule(TokenKind.BODY, r'\{(?!")([^{}\n]|\n(?!"))*+\}'), *COMMON]
IN_NAMESPACE = [_rule(TokenKind.KEYWORD, rf"(class|namespace){END}"), *COMMON]
AT_TOP = [
    _rule(
        TokenKind.COMMENT, r"%%.*\n*"
    ),  # It takes the line's end with it, and so joins two lines.
    _rule(TokenKind.SETTING, r"acc(Title|Descr)\s*:\s*.*|accDescr\s*\{[^}]*\}"),
    _rule(TokenKind.KEYWORD, rf"(classDiagram-v2|classDiagram|classDef|style){END}"),
    _rule(TokenKind.KEYWORD, r"call\s[^(]*(\([^)]*\))?"),
    *IN_NAMESPACE,
]
DIRECTION = _rule(TokenKind.SETTING, r".*?direction\s+(TB|BT|RL|LR).*")
OPEN, CLOSE = Token(TokenKind.SYMBOL, "{"), Token(TokenKind.SYMBOL, "}")
CLASS = Token(TokenKind.KEYWORD, "class")


def statements(text: str) -> Iterator[Statement]:
    """Yield each statement. A namespace's `{` ends one, and its `}` is one by itself."""
    tokens: list[Token] = []
    position, depth, line, first_line = 0, 0, 1, 1
    while position < len(text):
        rules = AFTER_CLASS if CLASS in tokens[:1] else IN_NAMESPACE if depth else AT_TOP
        is_at_start = not (tokens or depth or text[position].isspace())
        token = _next_token(text, position, [DIRECTION, *rules] if is_at_start else rules)
        if tokens and (token == CLOSE or (token.kind == TokenKind.SPACE and "\n" in token.text)):
            yield Statement(first_line, _join_names(tokens))
            tokens = []
        if not tokens:
            first_line = line
        if token.kind not in (TokenKind.SPACE, TokenKind.COMMENT) and token.text != '""':
            tokens.append(token)
        depth += (token == OPEN) - (token == CLOSE)
        if token == OPEN:
            yield Statement(first_line, _join_names(tokens))
            tokens = []
        position += len(token.text)
        line += token.text.count("\n")
    if tokens:
        yield Statement(first_line, _join_names(tokens))


def _next_token(text: str, position: int, rules: list[tuple[TokenKind, re.Pattern[str]]]) -> Token:
    for kind, pattern in rules:
        if match := pattern.match(text, position):
            return Token(kind, match[0])
    raise AssertionError("the rules take any character")


def _join_names(tokens: list[Token]) -> list[Token]:
    """Join tokens into names as Mermaid does: `Win Rule` is `WinRule`, and `~T~` is dropped."""
    joined: list[Token] = []
    can_grow = False
    for token, following in zip(tokens, [*tokens[1:], CLOSE], strict=True):
        is_dot = token.text == "." and following.kind == TokenKind.NAME
        is_generic = token.kind == TokenKind.SYMBOL and len(token.text) > 1 and token.text[0] == "~"
        if is_generic and joined and joined[-1].kind == TokenKind.NAME:
            can_grow = False
        elif can_grow and (token.kind == TokenKind.NAME or is_dot):
            joined[-1] = Token(TokenKind.NAME, joined[-1].text + token.text.strip("`"))
            can_grow = not token.text.startswith("`")
        else:
            is_name = token.kind == TokenKind.NAME
            joined.append(Token(token.kind, token.text.strip("`")) if is_name else token)
            is_one_word = len(joined) > 1 and joined[-2].text in ("<<", ":::")
            can_grow = is_name and not (is_one_word or token.text.startswith("`"))
    return joined
