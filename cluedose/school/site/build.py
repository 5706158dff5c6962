"""Builds the site, step by step, in an empty folder."""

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
from cluedose.school.front_end.files import front_end_script, front_end_style, opening_script
from cluedose.school.site import lite, packages
from cluedose.school.site.offline import UNVERSIONED, seal, write_home_screen_files
from cluedose.school.site.pages import light_pages, write_json, write_pages
from cluedose.school.site.runtime import CORE, VERSION, Distribution, NotInRuntime, Package, Runtime
from cluedose.stories import THEMES
from cluedose.stories.checking import STAIRS
from cluedose.training.skills import SKILLS
from cluedose.words import LANGUAGES, Phrase, catalogue, language_name

PYTHON = f"python/{VERSION}"  # the folder of Pyodide and all packages
_PAGE = Path(__file__).parent / "page"
_DISABLED = (
    "@jupyterlab/application-extension:dirty",  # it would warn of changes that we have saved
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/launcher-extension",
    "@jupyterlab/logconsole-extension",
    "@jupyterlite/application-extension:opener",  # page/link.js reads the address
    "@jupyterlite/application-extension:service-worker-manager",  # The site has its own.
)


# A browser may have kept the page of a version whose scripts are gone. Reloading asks the host.
_RECOVER = (
    "if (Date.now() - (sessionStorage.cluedoseReloaded || 0) > 10000) "
    "{ sessionStorage.cluedoseReloaded = Date.now(); location.reload() }"
)


def build(
    site: Path,
    source: Distribution,
    lang: str,
    lab_settings: Mapping[str, Any],
    write_extension: Callable[[Path], object],
    tell: Callable[[Phrase], object],
) -> bool:
    """Return whether the site can draw charts. `write_extension` adds ours to JupyterLab's."""
    python = site / PYTHON
    fetched = site.with_name("fetched")  # JupyterLite empties its folder, but is slower to fail
    tell(Phrase("site.step.runtime", place=source.core))
    runtime = Runtime(source, fetched, lang)
    runtime.fetch_core()
    numpy = runtime.fetch_package("numpy")["numpy"]
    try:
        for_charts = runtime.fetch_package("matplotlib")
    except NotInRuntime:
        for_charts = {}

    tell(Phrase("site.step.lite"))
    lite.write_application(site, _settings(lab_settings))
    write_extension(site / "extensions")
    python.parent.mkdir()
    fetched.rename(python)
    for script in list(python.glob("*.mjs")):  # many hosts do not know that these are scripts
        script.rename(script.with_suffix(".js"))

    tell(Phrase("site.step.pictures"))
    pictures = fixed_pictures()
    _write_scripts(site, lang)
    assets = write_pages(site, site / UNVERSIONED / "pages")
    write_home_screen_files(site, lang)

    tell(Phrase("site.step.packages"))
    ours = {"numpy": packages.pack_without_tests(python, "numpy", numpy)}
    ours["cluedose"] = packages.pack_ours(python, pictures)
    everything = ours | packages.pack_requirements(python)
    everything |= packages.pack_kernel(python, site / lite.KERNEL_WHEELS)
    light = ours | {name: everything[name] for name in packages.requirements(is_light=True)}
    loading = {
        "folder": f"{PYTHON}/",
        "lock": lite.lock_file(runtime.info, for_charts | everything),
        "light": _needed_at_start(python, light),
        "notebooks": _needed_at_start(python, everything),
        "charts": bool(for_charts),
        "assets": assets,
    }
    write_json(site / UNVERSIONED / "python.json", loading)
    names = [*(name.replace(".mjs", ".js") for name in CORE), *(p.file for p in light.values())]
    seal(site, {f"{PYTHON}/{name}" for name in names})
    return bool(for_charts)


def _needed_at_start(python: Path, wanted: Mapping[str, Package]) -> dict[str, Any]:
    hashes = {name: digest for name, digest in CORE.items() if not name.endswith(".mjs")}
    hashes |= {package.file: package.sha256 for package in wanted.values()}
    files = {
        name: {"size": (python / name).stat().st_size, "sha256": digest}
        for name, digest in hashes.items()
    }
    return {"packages": list(wanted), "files": files}


def _settings(lab_settings: Mapping[str, Any]) -> dict[str, Any]:
    notebooks = "@jupyterlab/notebook-extension:tracker"
    kernel = {
        "pyodideUrl": f"./{UNVERSIONED}/kernel_worker.js",
        "disablePyPIFallback": True,
        # The kernel installs none of those that are named here. page/python.js has what it needs.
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


def _write_scripts(site: Path, lang: str) -> None:
    own = site / UNVERSIONED
    shutil.copytree(_PAGE, own, ignore=shutil.ignore_patterns("*.html", "service_worker.js"))
    (own / "front_end.js").write_text(front_end_script(), "utf-8")
    sheets = [(_PAGE / name).read_text("utf-8") for name in ("site.css", "light.css")]
    (own / "light.css").write_text("".join([front_end_style(), *sheets]), "utf-8")
    index, head = (
        (_PAGE / name).read_text("utf-8").replace("RECOVER", _RECOVER)
        for name in ("index.html", "notebook_head.html")
    )
    (site / "index.html").write_text(index.replace("OPENING_SCRIPT", opening_script()), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves some files out
    page = site / "lab/index.html"
    html = page.read_text("utf-8").replace("<title>JupyterLite</title>", "")
    page.write_text(html.replace("</head>", f"{head}</head>"), "utf-8")
    for path in set(notebook_files.packaged()) - notebook_files.shipped().no_code:
        (own / "notebooks" / path).parent.mkdir(parents=True, exist_ok=True)
        (own / "notebooks" / path).write_bytes(notebook_files.original(path))
    for one in LANGUAGES:
        (own / f"manor-{one}.svg").write_text(welcome_picture(one), "utf-8")
    choices = {"lang": LANGUAGES, "story": THEMES, "level": LEVELS, "cards": list(DECKS)}
    write_json(
        own / "site.json",
        {
            "lang": lang,
            "notebooks": {one: notebook_files.in_language(one) for one in LANGUAGES},
            "lightPages": light_pages(),
            "exercises": _names_of_answers(),
            "choices": choices | {"skill": SKILLS},
            "words": {one: _words(one) for one in LANGUAGES},
        },
    )


def _names_of_answers() -> dict[str, list[str]]:
    """Return the names that answers are saved under, for each lesson with code."""
    names = {}
    for lesson in (one for one in lessons() if one.file not in notebook_files.shipped().no_code):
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
        "loading": "classroom.loading",
        "screen_failed": "classroom.failed.title",
    }
    ours["language"] = language_name(lang)
    return ours | {name: words[key] for name, key in shared.items()}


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
