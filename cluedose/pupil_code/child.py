"""What runs in a process for pupils' code: it answers calls until it is ended.

On Linux a fork server imports Cluedose once, and forks a new process in a few milliseconds. It is
told nothing but when to fork and whom to end, so a fork holds no deal and nobody else's code.
"""

import gc
import json
import os
import pickle
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread, active_count
from typing import Any, BinaryIO

from cluedose.pupil_code import confinement
from cluedose.pupil_code.calls import Kept, Printer, attempt

NEEDED_TO_START = ("LD_LIBRARY_PATH", "PYTHONHOME")


def begin_confined(kept: Kept, lang: str, folder: str, landlock: bool) -> None:
    kept.update(lang=lang, folder=(folder := os.path.realpath(folder)))
    for name in NEEDED_TO_START:
        os.environ.pop(name, None)
    confinement.confine(folder, lang, landlock)


def begin_as_the_user(
    kept: Kept, lang: str, folder: str, path: Sequence[str], variables: Mapping[str, str]
) -> None:
    """For a bot that the user's own program has made. It finds what that program finds."""
    kept.update(lang=lang)
    os.environ.update(variables)
    sys.path[:] = path
    os.chdir(folder)


def pass_on_printing(kept: Kept) -> None:
    sys.stdout = sys.stderr = Printer(lambda text: kept["send"]({"printed": text}))


def is_left_running(kept: Kept) -> bool:
    """Whether the code has started a thread or a process that goes on between calls."""
    if sys.platform != "win32":
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
            return True
    return bool(active_count() > kept["threads"])


def _answer_calls(next_request: Callable[[], Any], replies: BinaryIO) -> None:
    def send(message: object) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    kept: Kept = {"lang": "en", "send": send, "threads": active_count()}
    if sys.platform != "win32":  # a fork of the pupil's must not hide that this process has ended
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, replies.fileno()))
    while True:
        function, args = next_request()
        send(attempt(function, kept, args))


def _moved_aside(*numbers: int) -> Iterator[int]:
    """The standard streams get new numbers, where a pupil's print() and input() do not reach."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in numbers:
        yield os.dup(number)
        os.dup2(nowhere, number)
    os.close(nowhere)


def serve_alone() -> None:
    """For a system without the fork server. Calls come on the standard input."""
    requests, replies = _moved_aside(0, 1)
    waiting: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:  # on a thread, so that the caller's end is noticed during a call
        try:
            with os.fdopen(requests, "rb") as file:
                while True:
                    waiting.put(pickle.load(file))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    _answer_calls(waiting.get, os.fdopen(replies, "wb"))


if sys.platform == "linux":

    def serve_forks() -> None:
        """A message with two pipes asks for a fork, and one with a process's id ends it."""
        (number,) = _moved_aside(0)
        control = socket.socket(fileno=number)
        prepare = pickle.loads(control.recv(4096))
        prepare()
        confinement.has_landlock()  # these are worked out here once, and not in each fork
        confinement.readable_paths()
        gc.freeze()  # a collection in a fork would otherwise copy all of the memory
        living: set[int] = set()
        try:
            while True:
                message, pipes, _, _ = socket.recv_fds(control, 64, 2)
                if pipes:
                    living.add(pid := _fork(control, *pipes))
                    control.send(str(pid).encode())
                elif message:
                    living.remove(int(message))
                    _end(int(message))
                else:
                    break
        finally:
            for pid in living:
                _end(pid)
            os._exit(0)

    def _fork(control: socket.socket, requests: int, replies: int) -> int:
        if (pid := os.fork()) == 0:
            try:
                control.close()
                os.setsid()
                file = os.fdopen(requests, "rb")
                _answer_calls(partial(pickle.load, file), os.fdopen(replies, "wb"))
            finally:
                os._exit(0)
        os.close(requests)
        os.close(replies)
        return pid

    def _end(pid: int) -> None:
        """End a fork with all that it has started. Its id is its own until it is waited for."""
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
