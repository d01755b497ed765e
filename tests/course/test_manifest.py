"""A build holds the course's own files, and no others."""

import shutil
import subprocess
import sys
import tarfile
from zipfile import ZipFile

from lldtictactoe.foundation.course_files import COURSE, own_files
from tests.support import lay_out

LIST = "git ls-files lldtictactoe notebooks exercises"
STRAYS = ["exercises/grades/stray.csv", "notebooks/stray.ipynb", "lldtictactoe/stray.py", "stray"]


def test_the_manifest_lists_what_git_tracks():
    tracked = subprocess.check_output(LIST.split(), cwd=COURSE, text=True).splitlines()
    assert list(own_files()) == tracked, f"run: {LIST} > lldtictactoe/manifest.txt"


def test_no_stray_file_of_a_clone_is_in_a_wheel_or_an_sdist(tmp_path):
    for name in [*own_files(), "pyproject.toml", "README.md", "LICENSE", "tools/hatch_build.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(COURSE / name, tmp_path / name)
    lay_out(tmp_path, dict.fromkeys(STRAYS, "private"))
    subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=tmp_path, check=True)
    [wheel], [sdist] = tmp_path.glob("dist/*.whl"), tmp_path.glob("dist/*.tar.gz")
    with ZipFile(wheel) as zipped, tarfile.open(sdist) as tarred:
        for names in (zipped.namelist(), tarred.getnames()):
            assert len(names) > len(own_files())
            assert [name for name in names if "stray" in name] == []
