"""Has JupyterLite write its application, with the extensions and settings that we need."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cluedose.errors import CluedoseError

KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
KERNEL_WHEELS = "extensions/@jupyterlite/pyodide-kernel-extension/static/pypi"
_EXTENSIONS = {  # by the distribution that installs each
    "jupyterlite-pyodide-kernel": "@jupyterlite/pyodide-kernel-extension",
    "jupyterlab-widgets": "@jupyter-widgets/jupyterlab-manager",
    "anywidget": "anywidget",
}
# The kernel's own steps could download, and the rest make what we do not use.
_SKIPPED = (
    *(f"jupyterlite-pyodide-kernel-{step}" for step in ("lock", "piplite", "pyodide")),
    *("contents", "icons", "report", "workspaces"),
)


def write_application(folder: Path, settings: Mapping[str, Any]) -> None:
    """Fill an empty folder. `settings` is JupyterLite's `jupyter-config-data`."""
    with TemporaryDirectory(prefix="cluedose-") as scratch:
        Path(scratch, "jupyter-lite.json").write_text(
            json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}), "utf-8"
        )
        for owner, name in _EXTENSIONS.items():  # and no others that happen to be installed
            shutil.copytree(_installed_extension(owner, name), Path(scratch, "extensions", name))
        build = {
            "LiteBuildConfig": {
                "output_dir": str(folder),
                "apps": ["lab"],
                "no_sourcemaps": True,
                "no_unused_shared_packages": True,
                "ignore_sys_prefix": True,
                "disable_addons": _SKIPPED,
            },
            "FederatedExtensionAddon": {"extra_labextensions_path": [f"{scratch}/extensions"]},
        }
        Path(scratch, "jupyter_lite_config.json").write_text(json.dumps(build), "utf-8")
        done = subprocess.run(
            [sys.executable, "-m", "jupyterlite_core", "build"],
            cwd=scratch,
            env=os.environ | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    if done.returncode:
        last_lines = "\n".join(done.stdout.splitlines()[-10:])
        raise CluedoseError("site.lite_failed", output=last_lines)


def lock_file(info: Mapping[str, Any], packages: Mapping[str, Any]) -> dict[str, Any]:
    """Pyodide's list of what it can load. `import matplotlib` in a cell loads that by itself."""
    entries = {
        name: {
            "name": name,
            "version": "0",
            "file_name": package.file,
            "sha256": package.sha256,
            "depends": package.depends,
            "imports": [name],
            "install_dir": "site",
            "package_type": "package",
        }
        for name, package in packages.items()
    }
    return {"info": info, "packages": entries}


def _installed_extension(owner: str, name: str) -> Path:
    files: Iterable[Any] = distribution(owner).files or ()
    ending = f"share/jupyter/labextensions/{name}/package.json"
    return next(Path(f.locate()).parent for f in files if f.as_posix().endswith(ending))
