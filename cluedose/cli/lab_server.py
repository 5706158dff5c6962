"""The server's half of our JupyterLab extension: it tells the page which code is ours.

The page runs a cell unasked only if its code is, letter for letter, that of a packaged notebook.
"""

import os

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated

from cluedose import notebook_files


class PackagedCode(APIHandler):
    @authenticated
    def get(self) -> None:
        code = {path: _code_of(path) for path in notebook_files.packaged()}
        self.finish({"code": code, "start": os.environ.get("CLUEDOSE_START")})


def _code_of(path: str) -> list[str]:
    try:
        return [
            cell["source"] for cell in notebook_files.cells_of(path) if cell["cell_type"] == "code"
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return []  # in a checkout one damaged notebook must not stop the others


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    route = url_path_join(server.base_url, "cluedose/packaged")
    server.web_app.add_handlers(".*$", [(route, PackagedCode)])
