"""The build's downloads and its folder. tests/browser/test_site.py builds and uses a whole site."""

import json
from hashlib import sha256
from importlib.metadata import requires

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement

from cluedose import CluedoseError
from cluedose.cli import site as command
from cluedose.cli.main import main
from cluedose.school.site import destination, packages, runtime
from cluedose.school.site.destination import MARK, new_site
from cluedose.school.site.runtime import LOCK, Distribution, NotInRuntime, Runtime
from tests.school.site.host import serving

NEEDS = {"numpy": [], "matplotlib": ["numpy", "Pillow"], "pillow": [], "pandas": ["numpy"]}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A distribution in small, on 127.0.0.1: each file holds its own name."""
    folder = tmp_path / "distribution"
    folder.mkdir()

    def put(name):
        (folder / name).write_text(name)
        return sha256(name.encode()).hexdigest()

    for name in runtime.CORE:
        monkeypatch.setitem(runtime.CORE, name, put(name))
    listed = {
        name: {"file_name": f"{name}.whl", "sha256": put(f"{name}.whl"), "depends": needs}
        for name, needs in NEEDS.items()
    }
    (folder / LOCK).write_text(json.dumps({"info": {}, "packages": listed}))
    with serving(folder) as host:
        yield host


def files_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*") if p.is_file()
    }


def write_site(folder, force=False, **files):
    with new_site(folder, force) as draft:
        for name, text in {MARK: "{}", **files}.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)


@pytest.mark.parametrize("place", ["address", "folder"])
def test_a_package_comes_with_what_it_needs_and_nothing_else(host, tmp_path, place):
    place = str(getattr(host, place))
    fetching = Runtime(Distribution(place, place), tmp_path / "got", "en")
    assert set(fetching.fetch_package("matplotlib")) == {"matplotlib", "numpy", "pillow"}
    assert files_in(tmp_path / "got") == {
        name: name for name in ("matplotlib.whl", "numpy.whl", "pillow.whl")
    }


def test_matplotlib_without_one_of_its_parts_is_lacking_and_leaves_nothing(host, tmp_path):
    host.instead["pillow.whl"] = 404
    fetching = Runtime(Distribution(host.address, host.address), tmp_path / "got", "en")
    with pytest.raises(NotInRuntime):
        fetching.fetch_package("matplotlib")
    assert files_in(tmp_path / "got") == {}


def test_the_published_list_of_hashes_is_itself_checked(host, tmp_path):
    source = runtime.PUBLISHED._replace(core=host.address, packages=host.address)
    with pytest.raises(CluedoseError, match=f"{LOCK} .* does not match its hash"):
        Runtime(source, tmp_path, "en")


@pytest.mark.parametrize(
    ("name", "answer", "told"),
    [
        (LOCK, 404, "is not in"),
        (LOCK, b"<html>Log in to the school's network</html>", "is not Pyodide’s list"),
        ("pyodide.asm.wasm", b"changed", "does not match its hash"),
        ("numpy.whl", "cut", "does not match its hash"),
        ("numpy.whl", 404, "is not in"),
        ("pillow.whl", b"changed", "does not match its hash"),
        ("matplotlib.whl", 503, "could not be fetched"),
    ],
)
def test_a_failed_download_is_named_and_changes_nothing(host, tmp_path, capsys, name, answer, told):
    host.instead[name] = answer
    sites = tmp_path / "sites"
    write_site(sites / "old", index="old")
    before = sorted(sites.rglob("*")), files_in(sites)
    for folder in ("old", "new/deep"):
        assert main(["site", str(sites / folder), "--force", "--runtime", host.address]) == 2
        said = capsys.readouterr().err
        assert name in said and told in said
    assert (sorted(sites.rglob("*")), files_in(sites)) == before


def test_nothing_is_overwritten_unasked_and_nothing_foreign_at_all(host, tmp_path, capsys):
    write_site(tmp_path / "site")
    for folder, flags, told in [
        ("site", [], "Add --force"),
        ("distribution", ["--force"], "not a Cluedose site"),
        (f"distribution/{LOCK}", ["--force"], "is a file"),
    ]:
        assert main(["site", str(tmp_path / folder), "--runtime", host.address, *flags]) == 2
        assert told in capsys.readouterr().err
    assert host.sent == []


def test_a_new_site_replaces_the_old_one_and_keeps_what_the_host_added(tmp_path):
    write_site(tmp_path, **{"python/old.zip": "old"})
    (tmp_path / "CNAME").write_text("kept")
    write_site(tmp_path, True, **{"python/new.zip": "new"})
    assert files_in(tmp_path) == {MARK: "{}", "CNAME": "kept", "python/new.zip": "new"}


def test_an_interruption_while_the_sites_change_places_puts_the_old_one_back(tmp_path, monkeypatch):
    write_site(tmp_path, index="old")
    rename, moves = destination.Path.rename, iter(range(10))

    def interrupted(source, target):
        if next(moves) == 3:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(destination.Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_site(tmp_path, True, index="new")
    assert files_in(tmp_path) == {MARK: "{}", "index": "old"}


def test_without_jupyterlite_the_command_says_how_to_get_it(host, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert main(["site", str(tmp_path / "site"), "--runtime", host.address]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err


def test_the_runtime_is_the_one_that_the_kernel_is_made_for():
    assert runtime.VERSION == PYODIDE_VERSION


def test_only_the_browser_is_spared_the_server_and_its_helpers():
    def installed_on(platform):
        where = {"sys_platform": platform, "extra": ""}
        needed = map(Requirement, requires("cluedose"))
        return {one.name for one in needed if not one.marker or one.marker.evaluate(where)}

    spared = {"ipykernel", "jupyterlab", "psutil", "tornado", "filelock", "openpyxl"}
    for platform in ("linux", "darwin", "win32"):
        own = {"landlockpy"} if platform == "linux" else set()
        assert installed_on(platform) - installed_on("emscripten") == spared | own
    assert not {*spared, "voila", "jupyter-server"} & set(packages.requirements())
