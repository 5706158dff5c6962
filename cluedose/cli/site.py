"""`cluedose site DIR`: a folder for any static host, which runs Cluedose in the browser."""

import argparse
import json
import sys
from importlib.util import find_spec
from pathlib import Path

from cluedose.cli import lab_extension
from cluedose.errors import CluedoseError
from cluedose.school.site.destination import new_site
from cluedose.school.site.runtime import PUBLISHED, VERSION, Distribution
from cluedose.words import say

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "truststore")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add("folder", metavar="DIR", type=Path, help=say(lang, "site.help.folder"))
    add("--runtime", metavar="FOLDER_OR_URL", help=say(lang, "site.help.runtime", version=VERSION))
    add("--force", action="store_true", help=say(lang, "site.help.force"))


def run(args: argparse.Namespace) -> int:
    if not all(map(find_spec, _EXTRA)):
        raise CluedoseError("site.no_extra")
    from cluedose.school.site.build import build

    folder, lang = args.folder.expanduser(), args.lang
    source = PUBLISHED if args.runtime is None else Distribution(args.runtime, args.runtime)
    settings = lab_extension.JUPYTER_FILES / "labconfig/default_setting_overrides.json"
    with new_site(folder, args.force) as site:
        charts = build(
            site,
            source,
            lang,
            json.loads(settings.read_bytes()),
            lab_extension.write,
            tell=lambda step: print(step.say(lang), flush=True),
        )
    if not charts:
        print(say(lang, "site.no_charts", place=source.packages), file=sys.stderr)
    print(say(lang, "site.written", path=folder))
    return 0
