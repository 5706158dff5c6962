"""A Jupyter kernel is started by a script that lies among the installed packages."""

import sys
from importlib.util import find_spec

from cluedose import Bot, arena


def test_a_kernel_can_start_processes_for_a_match(monkeypatch):
    class Mine(Bot):
        pass

    monkeypatch.setattr(sys, "argv", [find_spec("ipykernel_launcher").origin])
    match = arena(Mine, "notepad", games=2, progress=False)
    assert sum(bot.wins for bot in match.bots) == 2
