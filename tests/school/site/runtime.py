"""A Pyodide distribution for the tests: Pyodide from npm, NumPy from PyPI, and no matplotlib.

It is kept in the user's cache. `python -m tests.school.site.runtime` prints its folder.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from platformdirs import user_cache_path

from cluedose.school.site.runtime import CORE, LOCK, VERSION


@cache
def runtime_folder():
    folder = user_cache_path("cluedose-tests", ensure_exists=True) / f"pyodide-{VERSION}"
    if not folder.is_dir():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            fetched = _fetch(Path(scratch))
            if not folder.is_dir():  # another process may have been quicker
                fetched.rename(folder)
    return folder


def runtime_or_skip():
    try:
        return runtime_folder()
    except (OSError, subprocess.SubprocessError) as error:
        pytest.skip(f"Pyodide could not be fetched with npm and pip: {error}")


def download_wheel(name, folder):
    """The newest one for the browser, where NumPy may have only a prerelease."""
    options = "--pre --no-deps --only-binary=:all: --python-version 3.14"
    options += " --platform pyemscripten_2026_0_wasm32"
    _run(folder, sys.executable, "-m", "pip", "download", *options.split(), name)
    return next(folder.glob(f"{name}-*.whl"))


def _run(folder, *command):
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)


def _fetch(scratch):
    _run(scratch, shutil.which("npm") or "npm", "pack", f"pyodide@{VERSION}")
    folder = scratch / "runtime"
    folder.mkdir()
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        for name in (*CORE, LOCK):
            (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())
    lock = json.loads((folder / LOCK).read_bytes())
    wheel = download_wheel("numpy", folder)
    digest = sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": digest}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return folder


if __name__ == "__main__":
    print(runtime_folder())
