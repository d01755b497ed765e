"""Packs the installed course, and the libraries that it needs in a browser tab, as wheels.

So a site is built with no download, and each widget library matches its installed front end.
"""

from collections.abc import Mapping
from importlib.metadata import distribution, version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lldtictactoe.course_files import own_files

LIBRARIES = [
    *("anywidget", "comm", "ipywidgets", "psygnal", "typing_extensions"),
    *("beautifulsoup4", "soupsieve"),
    *("jinja2", "markupsafe"),
]
COMPILED = (".pyc", ".so", ".pyd")
"""psygnal and MarkupSafe work without their compiled parts."""
WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheels(folder: Path) -> list[Path]:
    folder.mkdir(parents=True)
    wheels = [_write(folder, name, _installed_files(name)) for name in LIBRARIES]
    return [*wheels, _write(folder, "lldtictactoe", _our_files())]


def _installed_files(name: str) -> dict[str, Path]:
    files = distribution(name).files or []
    inside = [file for file in files if ".." not in file.parts]
    return {file.as_posix(): Path(str(file.locate())) for file in inside}


def _our_files() -> dict[str, Path]:
    """Return our files, each by its place in the wheel."""
    return {
        name if name.startswith("lldtictactoe/") else f"lldtictactoe/course/{name}": path
        for name, path in own_files().items()
    }


def _is_needed(place: str) -> bool:
    """Return False for compiled code, and for the installer's notes, which hold local paths."""
    return not place.endswith((*COMPILED, "/RECORD", "/direct_url.json"))


def _write(folder: Path, name: str, files: Mapping[str, Path]) -> Path:
    stem = f"{name}-{version(name)}"
    info = f"{stem}.dist-info"
    contents = {place: file.read_bytes() for place, file in files.items() if _is_needed(place)}
    contents[f"{info}/WHEEL"] = WHEEL
    contents.setdefault(f"{info}/METADATA", f"Name: {name}\nVersion: {version(name)}\n".encode())
    path = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for place, content in sorted(contents.items()):
            wheel.writestr(ZipInfo(place), content, ZIP_DEFLATED)  # No date, so a build repeats.
    return path
