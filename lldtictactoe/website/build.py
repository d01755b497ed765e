"""Writes the site, with JupyterLite's own build."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jupyter_core.paths import jupyter_path

from lldtictactoe.classroom.course import JUPYTER_DATA, add_missing
from lldtictactoe.classroom.launch import FIRST_LESSON
from lldtictactoe.foundation.course_files import own_files

LIBRARIES = [
    *("anywidget", "comm", "ipywidgets", "psygnal", "typing_extensions"),
    *("beautifulsoup4", "soupsieve"),
    *("jinja2", "markupsafe"),
]
COMPILED = (".pyc", ".so", ".pyd")
"""psygnal and MarkupSafe work without their compiled parts."""
WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
SITE_FROM_THE_KERNEL = "../../../../"
"""The kernel's script is in extensions/@jupyterlite/NAME/static. A relative path suits any host."""
WRITTEN = ".lldtictactoe-files"
"""A site's list of the files that its build wrote. A rebuild touches no others."""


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


def build_site(out: Path, files: Mapping[str, bytes], pyodide: Path | None = None) -> None:
    """Write a site with these files into the folder. `pyodide` is a local copy to serve with it."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise ValueError(
            'this needs JupyterLite. In a clone, run `pip install ".[site]"`. With a wheel, add '
            "`[site]` after its name."
        )
    earlier = _written_earlier(out)
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        add_missing(source / "files", files)
        wheels = _add_wheels(source)
        if pyodide:
            _add_pyodide(source, pyodide)
        _configure(source, wheels, pyodide)
        site = _run_jupyterlite(source)
        shutil.move(source / "wheels", site)
        shutil.copy(JUPYTER_DATA / "custom" / "custom.css", site / "extensions/lldtictactoe/static")
        (site / ".nojekyll").touch()  # GitHub Pages would leave out names that start with `_`.
        _replace(out, earlier, site)


def _written_earlier(out: Path) -> set[str]:
    """Return the files that the last build wrote here. Refuse a folder that is no site of ours."""
    if (out / WRITTEN).is_file():
        return _files_in(out) & set((out / WRITTEN).read_text("utf-8").splitlines())
    if out.is_file() or any(out.glob("[!.]*")):
        raise ValueError(f"{out} holds files that this release did not write. Give a new folder.")
    return set()


def _replace(out: Path, earlier: set[str], site: Path) -> None:
    new = _files_in(site)
    if taken := sorted(new & _files_in(out) - earlier - {".nojekyll"}):
        raise ValueError(f"the site would overwrite {out / taken[0]}. Move that file away.")
    out.mkdir(parents=True, exist_ok=True)
    for name in earlier - new:
        (out / name).unlink()
    (out / WRITTEN).write_text("\n".join(sorted(new)), "utf-8")
    shutil.copytree(site, out, dirs_exist_ok=True)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _add_wheels(source: Path) -> list[str]:
    """Return the wheels' paths. Their folder is named by a digest, so no cached copy is stale."""
    wheels = write_wheels(source / "wheels" / "new")
    digest = sha256(b"".join(map(Path.read_bytes, wheels))).hexdigest()[:12]
    (source / "wheels" / "new").rename(source / "wheels" / digest)
    return [f"wheels/{digest}/{wheel.name}" for wheel in wheels]


def _add_pyodide(source: Path, pyodide: Path) -> None:
    if not all((pyodide / name).is_file() for name in ("pyodide.mjs", "pyodide-lock.json")):
        raise ValueError(
            f"{pyodide} is no unpacked Pyodide, with pyodide.mjs and pyodide-lock.json."
        )
    if missing := [name for name in ("micropip", "ipython", "jedi") if not _has(pyodide, name)]:
        raise ValueError(f"{pyodide} lacks {', '.join(missing)}. Use Pyodide's full distribution.")
    shutil.copytree(pyodide, source / "static" / "pyodide")


def _has(pyodide: Path, package: str) -> bool:
    listed = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    return package in listed and (pyodide / listed[package]["file_name"]).is_file()


def _configure(source: Path, wheels: list[str], pyodide: Path | None) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    packages = [SITE_FROM_THE_KERNEL + wheel for wheel in wheels]
    if pyodide is None or _has(pyodide, "matplotlib"):
        packages.append("matplotlib")
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/lldtictactoe/website/startup.py"
    kernel = {"loadPyodideOptions": {"packages": packages, "env": {"PYTHONSTARTUP": startup}}}
    page = {
        "appName": "Design Tic-Tac-Toe",
        "exposeAppInBrowser": True,  # The interview saves and reloads the open game.py.
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "lldtictactoeFirstLesson": FIRST_LESSON,
    }
    settings = json.loads((JUPYTER_DATA / "labconfig/default_setting_overrides.json").read_bytes())
    settings["@jupyterlab/docmanager-extension:plugin"] = {"autosaveInterval": 5}
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [
            *map(_installed, EXTENSIONS),
            str(JUPYTER_DATA / "labextensions/lldtictactoe"),
        ],
    }
    configs: dict[str, Any] = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": settings,
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }
    add_missing(source, {name: json.dumps(config).encode() for name, config in configs.items()})


def _installed(extension: str) -> str:
    for folder in jupyter_path("labextensions"):
        if Path(folder, extension).is_dir():
            return str(Path(folder, extension))
    raise ValueError(f"the JupyterLab extension {extension} is not installed.")


def _run_jupyterlite(source: Path) -> Path:
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", "_output"]
    run = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise ValueError(f"JupyterLite's build failed:\n{(run.stdout + run.stderr)[-2_000:]}")
    return source / "_output"
