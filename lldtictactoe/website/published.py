"""Reads the files that an instructor has named for a site. No other file of theirs is on it."""

from pathlib import Path, PurePosixPath

import nbformat

from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.notebook_files import is_clutter, read_cells
from lldtictactoe.classroom.outputs import keep_stills
from lldtictactoe.running.text import decode

LIST = "publish.txt"


def named_files(course: Path) -> dict[str, bytes]:
    """Return the content of each file that the course folder's list names."""
    if not (course / LIST).is_file():
        candidates = "".join(f"\n  {name}" for name in _candidates(course)) or " none."
        raise ValueError(
            f"name the files to publish in {course / LIST}, one to a line. Anybody will be able "
            f"to read them. The files that the course does not have are:{candidates}"
        )
    lines = map(str.strip, decode((course / LIST).read_bytes()).splitlines())
    names = [PurePosixPath(line.replace("\\", "/")) for line in lines if line and line[0] != "#"]
    for name in names:
        if problem := _problem(course, name, names):
            raise ValueError(f"{course / LIST} names {name}, which {problem}.")
    return {str(name): _content(course, name) for name in names}


def _problem(course: Path, name: PurePosixPath, named: list[PurePosixPath]) -> str:
    """Return why the file cannot be published, or "" if it can."""
    path = (course / name).resolve()
    if name.is_absolute() or ".." in name.parts or not path.is_relative_to(course.resolve()):
        return "is not a path inside that folder"
    if _is_a_solution(path.relative_to(course.resolve())):
        return "is in a solutions folder. That is never published"
    if not path.is_file():
        return "is not a file there"
    definition = name.parent / "definitions" / f"{name.stem[3:]}.py"
    if name.suffix == ".ipynb" and (course / definition).is_file() and definition not in named:
        return f"cannot be checked without {definition}. Name that too"
    return ""


def _is_a_solution(name: Path) -> bool:
    return any(part.lower() in ("solution", "solutions") for part in name.parent.parts)


def _candidates(course: Path) -> list[str]:
    names = [path.relative_to(course) for path in sorted(course.rglob("*")) if path.is_file()]
    return [
        name.as_posix()
        for name in names
        if name.as_posix() not in course_files()
        and not (_is_a_solution(name) or any(is_clutter(Path(part)) for part in name.parts))
    ]


def _content(course: Path, name: PurePosixPath) -> bytes:
    """Return the file's bytes. A notebook loses its live widgets, and an exercise its outputs."""
    if name.suffix != ".ipynb":
        return (course / name).read_bytes()
    read_cells(course / name)  # If the file is damaged, this says how.
    notebook = nbformat.reads(decode((course / name).read_bytes()), as_version=4)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.setdefault("language_info", {"name": "python"})  # It picks the kernel.
    keep_stills(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code" and name.parts[0] == "exercises":
            cell.outputs, cell.execution_count = [], None
    return str(nbformat.writes(notebook)).encode()
