"""`cluedose`: JupyterLab at the start notebook, set up by the files in `jupyter/`."""

import argparse
import os
import secrets
import signal
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from cluedose import notebook_files
from cluedose.cli import lab_extension, notebooks
from cluedose.cli.console import whole_number
from cluedose.cli.lab_extension import JUPYTER_FILES
from cluedose.cli.ports import LOOPBACK, free_port
from cluedose.store.files import home
from cluedose.widgets.surroundings import fixed_theme
from cluedose.words import say

USUAL_PORT = 8888


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser)
    about = say(parser.get_default("lang"), "command.lab.folder")
    parser.add_argument("--folder", metavar="DIR", type=Path, help=about)


def add_server_arguments(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    lang = parser.get_default("lang")
    add = partial(parser.add_argument, default=default)
    add("--no-browser", action="store_true", help=say(lang, "command.no_browser"))
    add("--port", metavar="N", type=whole_number(0, 65535, lang), help=say(lang, "command.port"))


def run(args: argparse.Namespace) -> int:
    port = free_port(LOOPBACK, args.port, USUAL_PORT)
    folder = _notebook_folder(args.folder, args.lang)
    start = "/lab/tree/" + notebook_files.path_of("start.ipynb", args.lang)
    token = secrets.token_hex(24)
    with TemporaryDirectory(prefix="cluedose-") as scratch:
        lab_extension.write(Path(scratch) / "labextensions")
        os.environ.update(jupyter_environment(Path(scratch)))
        # An older jupyter_server makes a newer jupyter_events warn, which no player can help.
        warnings.filterwarnings("ignore", module="jupyter_events")
        from jupyterlab.labapp import LabApp  # slow, and it reads the environment as it loads

        server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
            [
                f"--ServerApp.ip={LOOPBACK}",
                f"--ServerApp.port={port}",
                "--ServerApp.port_retries=0",
                f"--ServerApp.root_dir={folder}",
                f"--ServerApp.open_browser={not args.no_browser}",
                "--ServerApp.allow_root=True",
                "--ServerApp.log_level=ERROR",
                f"--IdentityProvider.token={token}",
                f"--LabApp.open_browser={not args.no_browser}",
                f"--LabApp.default_url={start}",
                "--LabApp.log_level=ERROR",
            ]
        )
        # One Ctrl-C is enough, since games are saved as they go, and code when it is run.
        signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
        address = f"http://{LOOPBACK}:{port}{start}?token={token}"
        print(say(args.lang, "command.lab.running", address=address, folder=folder), flush=True)
        server.start()
    return 0


def _notebook_folder(asked: Path | None, lang: str) -> Path:
    from platformdirs import user_documents_path

    folder = (asked or user_documents_path() / "Cluedose").expanduser().resolve()
    notebooks.copy_to(folder)
    if asked is None and notebook_files.IN_CHECKOUT:
        notebooks.bring_work(notebook_files.BUILT, folder, lang)
    notebooks.update(folder, lang)
    return folder


def jupyter_environment(scratch: Path) -> dict[str, str]:
    """Jupyter reads our settings and keeps its own files apart from the user's Jupyter."""
    own = home() / "jupyter"
    try:
        own.mkdir(parents=True, exist_ok=True)
        TemporaryDirectory(dir=own).cleanup()
    except OSError:
        own = scratch  # a read-only home must not stop the game
    return {
        "CLUEDOSE_HOME": str(home()),  # made absolute: kernels start in other folders
        "CLUEDOSE_ASKS_WHOSE_ANSWERS": "1",  # see lessons/answers_from_elsewhere.py
        "CLUEDOSE_THEME": fixed_theme() or "",  # a file is read here, where its path is meant
        "JUPYTER_PATH": f"{scratch}{os.pathsep}{JUPYTER_FILES}",
        "JUPYTER_CONFIG_PATH": str(JUPYTER_FILES),
        "JUPYTER_CONFIG_DIR": str(own),
        "JUPYTER_DATA_DIR": str(own),
        "JUPYTERLAB_SETTINGS_DIR": str(own / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),  # no tabs left from last time
        "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # or an older kernel greets with a warning
        "IPYTHONDIR": str(own / "ipython"),
    }
