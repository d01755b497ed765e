"""Writes the reports in place of the last run's. If any cannot be, all the old are kept."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from lldtictactoe.grading.grades import Graded

REPORT = "report.html"
GRADES, GRADEBOOK, UPLOAD = "grades.csv", "gradebook.csv", "upload.csv"
DRAFT = ".draft"
OUR_LINKS = re.compile(r'href="(?:\.\./)?((?:feedback|lessons)/[\w%/-]+\.html|upload\.csv)"')


def sheets(everyone: Sequence[Graded], worth: Mapping[str, float]) -> Iterator[tuple[str, bytes]]:
    yield GRADES, _grades(everyone)
    yield GRADEBOOK, _gradebook(everyone, worth)


def _grades(everyone: Sequence[Graded]) -> bytes:
    rows = [["student", "exercise", "status", "mistake", "detail"]]
    for student in everyone:
        for name, grade in student.grades.items():
            verdict, detail = grade.verdict, grade.verdict.message_without_board
            rows.append([student.name, name, verdict.status, verdict.mistake or "", detail])
    return _for_excel(rows)


def _gradebook(everyone: Sequence[Graded], worth: Mapping[str, float]) -> bytes:
    rows = [["student", "passed", "assigned", *worth, "id", "points", "possible", "late", "flags"]]
    for student in everyone:
        grades, answers = student.grades, student.answers
        flags = [f"{name}: {flag}" for name, grade in grades.items() for flag in grade.flags]
        rows.append(
            [
                *(student.name, str(student.passed), str(len(worth))),
                *(grade.verdict.status for grade in grades.values()),
                *(answers.student.id, f"{student.points:g}", f"{sum(worth.values()):g}"),
                *(" ".join(answers.late), " ".join(flags)),
            ]
        )
    return _for_excel(rows)


def _for_excel(rows: Iterable[Sequence[str]]) -> bytes:
    """Return the rows as CSV with a byte order mark, without which Excel garbles accents."""
    return as_csv(map(_as_text, row) for row in rows).encode("utf-8-sig", errors="replace")


def as_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _as_text(value: str) -> str:
    """Return the value on one line, with an apostrophe wherever Excel would see a formula."""
    line = re.sub(r"[\s\x00-\x1f]+", " ", value).strip()
    # Where Excel splits at semicolons, what follows one starts a cell too.
    return re.sub(r"(^|; ?)(?=\"*[=+@-])", r"\1'", line)


def refuse_to_overwrite(out: Path, submissions: Path, roster: Path | None) -> None:
    """Raise ValueError if an output would replace a file that is no earlier output."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(f"--out must be outside {submissions}, which is never changed.")
    if roster and roster.resolve() in [(out / n).resolve() for n in (GRADES, GRADEBOOK, UPLOAD)]:
        raise ValueError(f"{roster} would be overwritten. Rename it, or choose another --out.")
    is_ours = (out / REPORT).is_file() and b"<title>Class report" in (out / REPORT).read_bytes()
    for path in (out / name for name in (REPORT, GRADES, GRADEBOOK, UPLOAD, "feedback")):
        if not is_ours and (path.is_file() or any(path.glob("*.html"))):
            raise ValueError(f"{path} is not from an earlier run. Choose another --out.")


def require_writable(out: Path) -> None:
    for folder in (out, out / "feedback"):
        _write(folder / DRAFT, b"", meant=folder)
        (folder / DRAFT).unlink()


def write_outputs(out: Path, outputs: Iterable[tuple[str, bytes]]) -> None:
    stale, drafts = _pages_of_last_run(out), {}
    try:
        for name, content in outputs:
            path = out / name
            drafts[path] = path.with_name(f".{path.name}{DRAFT}")
            _write(drafts[path], content, path)
        _put_in_place(drafts)
    finally:
        for draft in [*out.glob(f".*{DRAFT}"), *out.glob(f"feedback/.*{DRAFT}")]:
            draft.unlink()
    written = {path.stat().st_ino for path in drafts}  # Not names: macOS ignores case.
    for path in sorted(stale, key=lambda path: -len(path.parts)):
        with suppress(OSError):
            if path.stat().st_ino not in written:
                path.unlink()
                path.parent.rmdir()  # Only if that leaves it empty.


def _put_in_place(drafts: dict[Path, Path]) -> None:
    """Replace each file by its draft. If one cannot be replaced, put back those that were."""
    backups = {path: path.with_name(f".{path.name}.old{DRAFT}") for path in drafts if path.exists()}
    replaced = []
    try:
        for path, backup in backups.items():
            _write(backup, path.read_bytes(), path)
        for path, draft in drafts.items():
            draft.replace(path)
            replaced.append(path)
    except OSError as error:
        for done in replaced:
            if done in backups:
                backups[done].replace(done)
            else:
                done.unlink()
        cause = error.strerror
        if isinstance(error, PermissionError):
            cause = (
                f"{cause}. Is it open, as in Excel? Close it and run again. No output was changed"
            )
        raise OSError(error.errno, cause, str(path)) from None


def _write(draft: Path, content: bytes, meant: Path) -> None:
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(meant)) from None


def _pages_of_last_run(out: Path) -> set[Path]:
    """Return the files that the last report links to. No other file is ours to remove."""
    pages = _linked_from(out / REPORT, out)
    return pages.union(*(_linked_from(page, out) for page in pages))


def _linked_from(page: Path, out: Path) -> set[Path]:
    with suppress(OSError):
        links = map(unquote, OUR_LINKS.findall(page.read_text("utf-8", errors="replace")))
        return {out / link for link in links if ".." not in link}
    return set()
