"""A copy of Pyodide that needs no internet, made from its npm package and pure wheels from PyPI.

It has no matplotlib, which has no such wheel. It is kept in the checkout's `.pyodide` folder.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

HOME = Path(__file__).parent.parent / ".pyodide"
FOR_THE_KERNEL = ["micropip", "ipython", "jedi", "typing-extensions"]
FOR_THE_TESTS = ["pytest", "packaging"]
NO_PURE_WHEEL = ["atomicwrites"]  # pytest lists it, and does not use it.


def local_pyodide():
    folder = HOME / PYODIDE_VERSION
    if not folder.exists():
        HOME.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=HOME) as scratch:
            _make(Path(scratch)).rename(folder)
    return folder


def _make(scratch):
    npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    with tarfile.open(
        scratch / subprocess.check_output(npm, cwd=scratch, text=True).strip()
    ) as tar:
        tar.extractall(scratch, filter="data")
    folder = scratch / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    lock["packages"] = _with_dependencies(lock["packages"], FOR_THE_KERNEL + FOR_THE_TESTS)

    pins = [f"{name}=={package['version']}" for name, package in lock["packages"].items()]
    only_pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"]
    subprocess.check_call(
        [sys.executable, "-m", "pip", "download", "-q", *only_pure, *pins], cwd=folder
    )
    wheels = {_plain(wheel.name.partition("-")[0]): wheel for wheel in folder.glob("*.whl")}
    for name, package in lock["packages"].items():
        digest = sha256(wheels[name].read_bytes()).hexdigest()
        package |= {"file_name": wheels[name].name, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


def _with_dependencies(packages, names):
    found = {}
    for name in names:
        package = found[name] = packages[name]
        package["depends"] = [_plain(n) for n in package["depends"] if n not in NO_PURE_WHEEL]
        names += [needed for needed in package["depends"] if needed not in names]
    return found


def _plain(name):
    return name.lower().replace("_", "-")
