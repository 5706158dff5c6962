"""Builds the site, step by step, in an empty folder."""

import json
import shutil
from collections.abc import Callable, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from cluedose import notebook_files
from cluedose.engine.rules.cards import game_deck
from cluedose.engine.rules.maps import manor, read_map
from cluedose.lessons.course import lessons
from cluedose.lessons.questions import scenes
from cluedose.pictures import fixed
from cluedose.pictures.manor import bare_house_svg, house_svg
from cluedose.puzzles.puzzle import DECKS, LEVELS
from cluedose.school.site import lite, packages
from cluedose.school.site.destination import MARK
from cluedose.school.site.runtime import CORE, LOCK, VERSION, Distribution, NotInRuntime, Runtime
from cluedose.stories import THEMES
from cluedose.stories.checking import STAIRS
from cluedose.words import LANGUAGES, Phrase, catalogue

PYTHON = f"python/{VERSION}"  # the folder of Pyodide and all packages
_PAGE = Path(__file__).parent / "page"
_DISABLED = (
    "@jupyterlab/application-extension:dirty",  # it would warn of changes that we have saved
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/launcher-extension",
    "@jupyterlab/logconsole-extension",
    "@jupyterlite/application-extension:opener",  # page/link.js reads the address
    "@jupyterlite/application-extension:service-worker-manager",  # it would need https
)


def build(
    site: Path,
    source: Distribution,
    lang: str,
    lab_settings: Mapping[str, Any],
    tell: Callable[[Phrase], object],
) -> bool:
    """All but our JupyterLab extension. Returns whether the site can draw charts."""
    python = site / PYTHON
    fetched = site.with_name("fetched")  # JupyterLite empties its folder, but is slower to fail
    tell(Phrase("site.step.runtime", place=source.core))
    runtime = Runtime(source, fetched, lang)
    runtime.fetch_core()
    at_start = runtime.fetch_package("numpy")
    try:
        for_charts = runtime.fetch_package("matplotlib")
    except NotInRuntime:
        for_charts = {}

    tell(Phrase("site.step.lite"))
    lite.write_application(site, _settings(lab_settings))
    python.parent.mkdir()
    fetched.rename(python)
    for script in list(python.glob("*.mjs")):  # many hosts do not know that these are scripts
        script.rename(script.with_suffix(".js"))

    tell(Phrase("site.step.pictures"))
    pictures = fixed_pictures()

    tell(Phrase("site.step.packages"))
    at_start |= packages.pack_requirements(python)
    at_start |= packages.pack_kernel(python, site / lite.KERNEL_WHEELS)
    at_start["cluedose"] = packages.pack_ours(python, pictures)
    _write_json(python / LOCK, lite.lock_file(runtime.info, for_charts | at_start))
    hashes = {name: digest for name, digest in CORE.items() if not name.endswith(".mjs")}
    hashes |= {package.file: package.sha256 for package in at_start.values()}
    loading = {
        "folder": f"../{PYTHON}/",
        "packages": list(at_start),
        "files": {
            name: {"size": (python / name).stat().st_size, "sha256": digest}
            for name, digest in hashes.items()
        },
        "charts": bool(for_charts),
    }
    _write_page(site, lang, loading)
    return bool(for_charts)


def _settings(lab_settings: Mapping[str, Any]) -> dict[str, Any]:
    notebooks = "@jupyterlab/notebook-extension:tracker"
    kernel = {
        "pyodideUrl": "./cluedose/python.js",
        "disablePyPIFallback": True,
        # The kernel installs none of those that are named here. page/python.js loads what it needs.
        "loadPyodideOptions": {
            "packages": "micropip piplite ipykernel comm pyodide-kernel jedi ipython".split()  # noqa: SIM905
        },
    }
    return {
        "appName": "Cluedose",
        "exposeAppInBrowser": True,
        "disabledExtensions": _DISABLED,
        "federated_extensions": [
            {"name": "cluedose", "load": "entry.js", "extension": "./extension"}
        ],
        # JupyterLite keeps nothing: page/saves.js keeps what the pupil has made, and only that.
        "enableMemoryStorage": True,
        **{
            f"{kind}StorageDrivers": ["memoryStorageDriver"]
            for kind in ("contents", "settings", "workspaces")
        },
        "litePluginSettings": {lite.KERNEL_PLUGIN: kernel},
        "settingsOverrides": {
            **lab_settings,
            notebooks: lab_settings[notebooks] | {"kernelShutdown": False},
        },
    }


def _write_page(site: Path, lang: str, loading: Mapping[str, Any]) -> None:
    shutil.copytree(_PAGE, site / "cluedose", ignore=shutil.ignore_patterns("*.html"))
    shutil.copyfile(_PAGE / "index.html", site / "index.html")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves some files out
    page = site / "lab/index.html"
    ours = (_PAGE / "head.html").read_text("utf-8")
    html = page.read_text("utf-8").replace("<title>JupyterLite</title>", "")
    page.write_text(html.replace("</head>", f"{ours}</head>"), "utf-8")
    for path in notebook_files.packaged():
        (site / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        (site / "files" / path).write_bytes(notebook_files.original(path))
    for one in LANGUAGES:
        (site / f"cluedose/manor-{one}.svg").write_text(welcome_picture(one), "utf-8")
    _write_json(
        site / MARK,
        {
            "lang": lang,
            "notebooks": {one: notebook_files.in_language(one) for one in LANGUAGES},
            "noCode": sorted(notebook_files.shipped().no_code),
            "exercises": _names_of_answers(),
            "choices": {"lang": LANGUAGES, "story": THEMES, "level": LEVELS, "cards": list(DECKS)},
            "words": {one: _words(one) for one in LANGUAGES},
            "python": loading,
        },
    )


def _names_of_answers() -> dict[str, list[str]]:
    """Return the names that answers are saved under, for each lesson's notebook."""
    names = {}
    for lesson in lessons():
        for lang in LANGUAGES:
            path = notebook_files.path_of(lesson.file, lang)
            names[path] = [name for exercise in lesson.exercises for name in exercise.files]
    return names


def _words(lang: str) -> dict[str, str]:
    words = catalogue(lang)
    ours = {k.removeprefix("site.page."): v for k, v in words.items() if k.startswith("site.page.")}
    shared = {
        "elsewhere": "screen.elsewhere",
        "go_on_here": "screen.go_on_here",
        "code_names": "classroom.code_names",
        "first_name": "classroom.name.ask",
        "new_here": "classroom.who.new",
        "not_you": "classroom.who.not_you",
    }
    return ours | {name: words[key] for name, key in shared.items()}


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")


def fixed_pictures() -> dict[str, str]:
    """Each house, and each picture of a lesson's hidden cells, by its file name."""
    fixed.cache.clear()
    for short, theme, lang in product((False, True), THEMES, LANGUAGES):
        house_svg(manor(short), game_deck(short, theme), lang)
    for short, stairs in product((False, True), STAIRS):
        bare_house_svg(manor(short), stairs)
    for lang in LANGUAGES:
        house_svg(read_map(scenes.MAP), scenes.DECK, lang)
    for path in notebook_files.packaged():
        for cell in notebook_files.cells_of(path):
            hidden = cell["metadata"].get("jupyter", {}).get("source_hidden")
            if hidden and "picture(" in cell["source"]:
                exec(cell["source"], {})
    return dict(fixed.cache)


def welcome_picture(lang: str) -> str:
    """The manor while Python loads. No story has been chosen yet, so it is the gentle one."""
    return house_svg(manor(), game_deck(theme="cake"), lang)
