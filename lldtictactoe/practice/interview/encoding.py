"""A learner's file as text, however their editor saved it."""

import codecs
from importlib.util import decode_source

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
WIDE = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def source_text(data: bytes, filename: str) -> str:
    """What Python reads, and also UTF-16, which Notepad and PowerShell write.

    Anything else raises a SyntaxError that names the file, the line and the cure.
    """
    try:
        text = _decode(data)
    except (SyntaxError, UnicodeError):
        text = data.decode(errors="replace")
        raise _unreadable(filename, text, "\ufffd", "is not saved as UTF-8") from None
    if "\0" in text:
        raise _unreadable(filename, text, "\0", "holds null bytes, as UTF-16 does")
    return text


def decoded(data: bytes) -> str:
    """For showing or searching: what cannot be read is replaced."""
    try:
        return _decode(data)
    except (SyntaxError, UnicodeError):
        return data.decode(errors="replace")


def _decode(data: bytes) -> str:
    for encoding, marks in WIDE.items():
        if data.startswith(marks):
            return data.decode(encoding).replace("\r\n", "\n")
    if b"\0" in data:  # Versions of Python differ in what they make of these.
        return data.decode(errors="replace")
    return decode_source(data)


def _unreadable(filename: str, text: str, culprit: str, problem: str) -> SyntaxError:
    line = text.partition(culprit)[0].count("\n") + 1
    return SyntaxError(f"the file {problem}. Save it again as UTF-8.", (filename, line, 1, ""))
