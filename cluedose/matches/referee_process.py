"""What runs in each worker process: takes games from one pipe, and reports JSON to another."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from cluedose.matches.child_process import Pipes, end_own_group
from cluedose.matches.referee import Printer, Referee


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the process that started us
    pipes = Pipes()
    requests, report = pipes.orders, pipes.tell

    @contextmanager
    def alarm(bot: int, turn: int, seconds: float) -> Iterator[None]:
        report(bot=bot, turn=turn, seconds=seconds)  # in case these are the process's last words
        # This alarm runs outside the interpreter, so it ends even a loop that never lets go of it.
        faulthandler.dump_traceback_later(seconds, exit=True, file=pipes.news)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    sys.path[:], orders = pickle.load(requests)
    fixtures: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, fixtures), daemon=True).start()
    referee, threads = Referee(orders, alarm), threading.active_count()
    if orders.aloud:
        sys.stdout = sys.stderr = Printer(lambda text: report(printed=text))
    gc.freeze()  # makes each later collection quick
    try:
        report(done=True)
        while True:
            ending = referee.run(fixtures.get())
            # What a bot has left running would slow the next table's bots, or outlive the match.
            report(done=True, spoilt=threading.active_count() > threads or _has_child(), **ending)
    finally:
        end_own_group()


def _listen(requests: BinaryIO, fixtures: "SimpleQueue[Any]") -> None:
    """On a thread of its own, so that the match's end is noticed in the middle of a game."""
    try:
        while True:
            fixtures.put(pickle.load(requests))
    finally:
        end_own_group()


def _has_child() -> bool:
    if sys.platform != "win32":
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
            return True
    return False
