"""A download as a tree of entries, in which a zip is one more folder."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from zipfile import ZipFile, ZipInfo

from lldtictactoe.classroom.notebook_files import LARGEST_FILE, is_clutter, too_large

MOST_ZIPS_DEEP = 3
MOST_FOLDERS_DEEP = 20
WORTH_UNPACKING = ("", ".ipynb", ".py", ".txt", ".json", ".yml", ".toml", ".csv", ".zip")
UTF_8_NAME = 0x800
RESERVED_ON_WINDOWS = re.compile(r"(?i)^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?= *\.)")


@dataclass(eq=False)
class Entry:
    """A file or a folder of the download. Only a folder has `children`."""

    shown: PurePosixPath
    """Its path within the download."""
    path: Path | None = None
    """Where a file can be read, if it can."""
    children: dict[str, "Entry"] | None = None
    problem: str = ""
    """Why it cannot be read, if it cannot."""

    def place_for(self, name: str) -> PurePosixPath:
        """Return the path for a new child, with a number added if its name is taken.

        A zip can hold one name twice, and a folder can hold two spellings of one accent.
        """
        shown, taken = self.shown / name, self.children or {}
        return shown.with_stem(f"{shown.stem} ({len(taken)})") if name in taken else shown

    def add(self, child: "Entry") -> None:
        self.children = self.children or {}
        self.children[child.shown.name] = child

    def files(self) -> Iterator["Entry"]:
        if self.children is None:
            yield self
        for _, child in sorted((self.children or {}).items()):
            yield from child.files()


@dataclass
class Allowance:
    """How much a zip may unpack to.

    A student's zip shares its allowance with the zips inside it.
    """

    most_files: int = 10_000
    most_bytes: int = 200_000_000
    taken: list[int] = field(default_factory=list)

    def take(self, members: list[ZipInfo]) -> None:
        sizes = self.taken + [member.file_size for member in members]
        if len(sizes) > self.most_files:
            raise ValueError(f"it holds over {self.most_files:,} files")
        if sum(sizes) > self.most_bytes:
            raise ValueError(f"it unpacks to over {self.most_bytes / 1e6:,g} MB")
        self.taken = sizes


def read_download(source: Path, scratch: Path) -> Entry:
    if source.is_dir():
        return _from_disk(source, PurePosixPath(), scratch)
    try:
        return _from_zip(source, PurePosixPath(), scratch, Allowance(100_000, 4_000_000_000), 0)
    except ValueError as error:
        raise ValueError(f"{source} cannot be unpacked: {error}.") from None


def safe_name(name: str) -> str:
    """Return a version of the name that every operating system allows for a file."""
    return RESERVED_ON_WINDOWS.sub(r"\1_", re.sub(r"[^\w ().,+-]", "_", name)[-60:])


def _from_disk(path: Path, shown: PurePosixPath, scratch: Path) -> Entry:
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look.)
        return _file(path, shown, scratch, Allowance(), 1)
    if len(shown.parts) > MOST_FOLDERS_DEEP or (len(shown.parts) > 1 and path.is_symlink()):
        return Entry(shown, problem="It is a link, or lies too deep.")
    try:
        inside = [child for child in sorted(path.iterdir()) if not is_clutter(child)]
    except OSError as error:
        return Entry(shown, problem=f"It cannot be opened: {error.strerror}.")
    folder = Entry(shown, children={})
    for child in inside:
        folder.add(_from_disk(child, folder.place_for(_tidy(child.name)), scratch))
    return folder


def _file(path: Path, shown: PurePosixPath, scratch: Path, room: Allowance, depth: int) -> Entry:
    if shown.suffix.lower() != ".zip":
        return Entry(shown, path)
    try:
        return _from_zip(path, shown, scratch, room, depth)
    except ValueError as error:
        return Entry(shown, problem=f"It cannot be unpacked: {error}.")


def _from_zip(
    path: Path, shown: PurePosixPath, scratch: Path, room: Allowance, depth: int
) -> Entry:
    if depth > MOST_ZIPS_DEEP:
        raise ValueError(f"zips are nested over {MOST_ZIPS_DEEP} deep")
    try:
        archive = ZipFile(path)
    except Exception:  # A damaged zip raises errors of many kinds.
        raise ValueError("it is damaged, or is no zip") from None
    root = Entry(shown, children={})
    with archive:
        members = [member for member in archive.infolist() if _parts(member)]
        room.take(members)
        for member in members:
            *folders, name = _parts(member)
            if member.is_dir():
                _folder_at(root, [*folders, name])
                continue
            folder = _folder_at(root, folders)
            entry = _unpack(archive, member, folder.place_for(name), scratch)
            if entry.path:
                inner = room if depth else Allowance()
                entry = _file(entry.path, entry.shown, scratch, inner, depth + 1)
            folder.add(entry)
    return root


def _folder_at(root: Entry, parts: list[str]) -> Entry:
    folder = root
    for part in parts:
        if folder.children is None:
            raise ValueError(f"{folder.shown.name} is both a file and a folder in it")
        folder = folder.children.setdefault(part, Entry(folder.shown / part, children={}))
    return folder


def _unpack(archive: ZipFile, member: ZipInfo, shown: PurePosixPath, scratch: Path) -> Entry:
    """Unpack one member into a new folder that we name, so that no path in a zip can escape."""
    if shown.suffix.lower() not in WORTH_UNPACKING:
        return Entry(shown)
    is_zip = shown.suffix.lower() == ".zip"
    if member.file_size > (limit := Allowance.most_bytes if is_zip else LARGEST_FILE):
        return Entry(shown, problem=too_large(shown.name, member.file_size, limit))
    try:
        with archive.open(member) as file:
            content = file.read(member.file_size + 1)
    except Exception:
        return Entry(shown, problem="It is damaged in its zip, or needs a password.")
    path = Path(mkdtemp(dir=scratch), safe_name(shown.name))
    path.write_bytes(content)
    return Entry(shown, path)


def _parts(member: ZipInfo) -> list[str]:
    """Return a member's path as names, without any `..` or root. It is empty for clutter."""
    name = member.filename
    if not member.flag_bits & UTF_8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    parts = [_tidy(part) for part in re.split(r"[/\\]", name) if part.strip(".")]
    if len(parts) > MOST_FOLDERS_DEEP:
        raise ValueError(f"folders are nested over {MOST_FOLDERS_DEEP} deep")
    return [] if any(is_clutter(Path(part)) for part in parts) else parts


def _tidy(name: str) -> str:
    """Return the name as valid text, with one spelling of each accent on every system."""
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]", " ", text))
