"""Turns the bytes of a user's file into text, however their editor saved it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import UnicodeDammit


def decode(data: bytes) -> str:
    """Return the text. A byte order mark decides; without one it is UTF-8, or else Windows-1252."""
    return (data and _decoded(data).unicode_markup) or ""  # It logs a warning for an empty file.


def encode_like(text: str, original: bytes) -> bytes:
    """Return the text in the encoding of another file, with a byte order mark if that has one."""
    decoded = _decoded(original)
    mark = "\ufeff" if decoded.detector.sniffed_encoding else ""
    return (mark + text).encode(decoded.original_encoding or "utf-8", errors="replace")


def _decoded(data: bytes) -> "UnicodeDammit":
    # It tries the encodings in order. A library that guesses from the letters is less safe:
    # charset-normalizer takes a short UTF-8 file that says "3×3" for Windows-1252.
    from bs4 import UnicodeDammit  # Imported late, since most checks read no file.

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
