"""Packs Cluedose, and the pure Python that it needs, from this installation for the browser."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cluedose.school.site.runtime import Package

_OURS = Path(__file__).parents[2]
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": "3.14",
    "extra": "",
}
_FROM_THE_RUNTIME = {"numpy", "matplotlib", "fonttools"}
_UNUSED = {
    "mistune",  # for the classroom
    *("jupyterlab-widgets", "widgetsnbextension"),  # scripts, which the page has already
    "jedi",  # IPython completes names without it
}
# The pages without code have stand-ins for the first two, and make no tables or progress bars.
_NOT_LIGHT = {"ipython", "psygnal", "tabulate", "tqdm", "platformdirs"}
_OURS_UNUSED = ("cli", "school/classroom", "school/site/page")
_STAYS_ZIPPED = (
    "anyascii"  # It is hundreds of files. page/python.js lets Python import from the zip.
)
_FOR_DEVELOPERS = {".pyi", ".pxd", ".h", ".c", ".a"}
_SCRIPTS = {".js", ".map"}
_NOT_FOR_THE_BROWSER = {".so", ".pyd", ".dll", ".pyc", ".pyi", ".pth"}


def pack_ours(folder: Path, pictures: Mapping[str, str]) -> Package:
    """The package as a wheel installs it, with the pictures where `fixed_picture` looks."""
    files = {
        f"cluedose/{file.relative_to(_OURS).as_posix()}": file.read_bytes()
        for file in _OURS.rglob("*")
        if file.is_file() and file.suffix not in _NOT_FOR_THE_BROWSER and file.name[0] != "."
    }
    unused = tuple(f"cluedose/{name}/" for name in _OURS_UNUSED)
    files = {path: data for path, data in files.items() if not path.startswith(unused)}
    files |= {f"cluedose/pictures/drawn/{name}": text.encode() for name, text in pictures.items()}
    return _archive(folder, "cluedose", files)


def pack_without_tests(folder: Path, name: str, wheel: Package) -> Package:
    """Replace a wheel by what of it can be run. The rest takes long to fetch and to unpack."""
    with ZipFile(folder / wheel.file) as whole:
        files = {
            path: whole.read(path)
            for path in whole.namelist()
            if "/tests/" not in path
            and path[-1] != "/"
            and Path(path).suffix not in _FOR_DEVELOPERS
        }
    (folder / wheel.file).unlink()
    return _archive(folder, name, files)._replace(depends=wheel.depends)


def pack_requirements(folder: Path) -> dict[str, Package]:
    packed = {}
    for name in requirements():
        files = _installed_files(name)
        if name == _STAYS_ZIPPED:
            files = {f"{name}.zip": _zipped(files, ZIP_STORED)}
        packed[name] = _archive(folder, name, files)
    return packed


def pack_kernel(folder: Path, wheels: Path) -> dict[str, Package]:
    """JupyterLite's kernel would install these itself at every start, which is slower."""
    # It insists on importing its installer, though the site has nothing to install from.
    packed = {"piplite": _archive(folder, "piplite", {"piplite/piplite.py": b""})}
    for name in ("ipykernel", "pyodide_kernel"):
        with ZipFile(next(wheels.glob(f"{name}-*.whl"))) as wheel:
            files = {path: wheel.read(path) for path in wheel.namelist()}
        packed[canonicalize_name(name)] = _archive(folder, name, files)
    return packed


def requirements(is_light: bool = False) -> list[str]:
    """Return those of a lesson with code, or with `is_light` those of the other pages."""
    names, left_out = (
        ["cluedose"],
        _FROM_THE_RUNTIME | _UNUSED | (_NOT_LIGHT if is_light else set()),
    )
    for name in names:
        names += sorted(set(_required_by(name)) - {*names, *left_out})
    return names[1:]


def _required_by(name: str) -> Iterator[str]:
    for needed in map(Requirement, distribution(name).requires or ()):
        if needed.marker is None or needed.marker.evaluate(_BROWSER):
            yield canonicalize_name(needed.name)


def _installed_files(name: str) -> dict[str, bytes]:
    """Licences are included. What says where and how it was installed here is not."""
    return {
        file.as_posix(): file.read_binary()
        for file in distribution(name).files or ()
        if file.parts[0] != ".."
        and file.suffix not in _NOT_FOR_THE_BROWSER | _SCRIPTS
        and file.name not in ("RECORD", "direct_url.json")
    }


def _archive(folder: Path, name: str, files: Mapping[str, bytes]) -> Package:
    """Named by its contents, so that no browser takes a cached one for a newer one."""
    data = _zipped(files, ZIP_DEFLATED)
    digest = sha256(data).hexdigest()
    package = Package(f"{name}-{digest[:12]}.zip", digest)
    (folder / package.file).write_bytes(data)
    return package


def _zipped(files: Mapping[str, bytes], method: int) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], method)
    return data.getvalue()
