"""repo2docker exits 0 on almost anything, so these read the Dockerfile that it would build."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def dockerfile():
    if not importlib.util.find_spec("repo2docker"):
        pytest.skip("needs repo2docker: uv run --group binder pytest")
    command = [sys.executable, "-m", "repo2docker", "--no-build", str(ROOT)]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def test_binder_has_a_python_that_we_support(dockerfile):
    minor = re.search(r"environment-2epy-2d3-2e(\d+)\S* /tmp/env/environment.lock", dockerfile)[1]
    assert int(minor) >= 11


def test_the_repository_is_copied_before_pip_installs_it(dockerfile):
    copied = dockerfile.index(" src/ ${REPO_DIR}/\n")
    assert copied < dockerfile.index('pip install --no-cache-dir -r "binder/requirements.txt"')


def test_our_start_script_is_the_entry_point(dockerfile):
    assert 'ENV R2D_ENTRYPOINT="${REPO_DIR}/binder/start"' in dockerfile


@pytest.mark.skipif(not shutil.which("bash"), reason="binder/start needs bash")
@pytest.mark.parametrize("binder", ["", "https://example.org/cluedose"], ids=["hub", "binder"])
def test_the_start_script_keeps_a_hubs_paths_and_only_binder_warns(tmp_path, binder):
    env = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "TMPDIR": str(tmp_path),
        "JUPYTER_PATH": "/hub/data",
        "JUPYTER_CONFIG_PATH": "/hub/config",
        "JUPYTERHUB_USER": "ada",
        "BINDER_REPO_URL": binder,
    }
    command = ["bash", ROOT / "binder/start", "printenv", "JUPYTER_PATH", "JUPYTER_CONFIG_PATH"]
    printed = subprocess.check_output(command, env=env, text=True)
    (hubs_data, written), (hubs_config, ours) = (line.split(":") for line in printed.splitlines())
    assert (hubs_data, hubs_config) == ("/hub/data", "/hub/config")
    assert Path(ours, "labconfig").is_dir()
    packaged = json.loads(Path(written, "labextensions/cluedose/packaged.json").read_bytes())
    assert packaged["temporary"] == bool(binder)
