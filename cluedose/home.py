"""Where Cluedose keeps a user's autosaves and settings, out of sight of JupyterLab."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("CLUEDOSE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("cluedose", False)
