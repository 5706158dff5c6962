"""A Python that runs pupils' code, from both sides: starting it, its two pipes, and ending it.

It is a plain new interpreter, which is the same on every platform and never runs the caller's
script again.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO


def start(
    module: str, settings: Mapping[str, str], folder: str | None = None
) -> "subprocess.Popen[bytes]":
    """Call the module's `serve()` there, with these environment variables."""
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    usual = {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PYTHONHASHSEED": "0",  # a loop over a set meets the same order every time
        "PYTHONIOENCODING": "utf-8:replace",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
    }
    return subprocess.Popen(
        [sys.executable, "-Pc", f"from {module} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env={**os.environ, **usual, **settings},
        start_new_session=True,  # out of reach of Ctrl-C, and ended with all that it starts
    )


class Pipes:
    """The child's ends. They are moved aside, where a pupil's print() and input() do not reach."""

    def __init__(self) -> None:
        self.orders: BinaryIO = os.fdopen(os.dup(0), "rb")
        self.news: TextIO = os.fdopen(os.dup(1), "w", buffering=1, encoding="ascii")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        if sys.platform != "win32":  # a fork must neither speak for us nor hide that we have ended
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, self.news.fileno()))

    def tell(self, **news: object) -> None:
        """As a line of JSON."""
        self.news.write(json.dumps(news) + "\n")


def end_group(process: "subprocess.Popen[bytes]") -> None:
    """End the child, and all that it has started."""
    _kill_group(process.pid)
    process.kill()
    process.wait()


def end_own_group() -> None:
    """The same from inside, for when whoever started it has gone."""
    _kill_group(os.getpid())
    os._exit(0)


def _kill_group(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that has ended
            os.killpg(leader, signal.SIGKILL)
