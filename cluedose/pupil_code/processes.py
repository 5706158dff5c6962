"""Processes for pupils' code, from the caller's side: starting, calling, watching and ending them.

A call blocks until the answer comes. A watchdog on another thread ends a process that passes a
limit, whatever its code does.
"""

import json
import os
import pickle
import signal
import site
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread
from typing import IO, Any, TypeVar

import psutil

from cluedose.errors import CluedoseError
from cluedose.pupil_code import child, confinement
from cluedose.pupil_code.calls import IN_A_CHILD, MOST_GIGABYTES, CodeFault, value_in
from cluedose.pupil_code.limits import longest_on_the_clock

T = TypeVar("T")
R = TypeVar("R")

CAN_FORK = sys.platform == "linux"
_TICK = 0.1  # seconds between the watchdog's rounds
_LONGEST_REPLY = 50 * 10**6
_JOBS_AHEAD = 8  # for each thread, so that one long job does not leave the others idle


@dataclass
class _Call:
    """What the watchdog knows of a call that is under way."""

    seconds: float
    began: float = field(default_factory=time.monotonic)
    used_before: float | None = None  # not asked for until the call has lasted a tick
    used: float = 0
    waited: float = 0
    ticks: int = 0


class CodeProcess:
    def __init__(
        self, pid: int, requests: IO[bytes], replies: IO[bytes], kill: Callable[[], None]
    ) -> None:
        self.spent = 0.0
        self.hear: Callable[[str], object] = len  # gets what is printed, in a replay
        self.folder: TemporaryDirectory[str] | None = None
        self.ended: CodeFault | None = None  # why, once it has ended
        self._requests, self._replies, self._kill = requests, replies, kill
        self._pid, self._ticks = pid, 0
        self._tree: list[psutil.Process] = []
        self._call: _Call | None = None
        self._lock = Lock()

    def call(self, function: Callable[..., Any], *args: object, seconds: float) -> Any:
        request = pickle.dumps((function, args))
        self._call = call = _Call(seconds)
        try:
            reply = self._exchange(request)
        finally:
            self._call = None
        told = reply.get("spent")  # exact, but the pupil's code could have made it smaller
        spent = max(call.used, told if isinstance(told, float) else 0)
        self.spent += spent
        if not reply or self.ended:
            raise self.stop(CodeFault("died"))
        if spent > seconds:  # between two of the watchdog's rounds
            raise self.stop(CodeFault("stuck", seconds=seconds))
        return value_in(reply)

    def _exchange(self, request: bytes) -> dict[str, Any]:
        """The reply, which is empty if the process has ended or says something else."""
        with suppress(OSError, ValueError, RecursionError):
            self._requests.write(request)
            self._requests.flush()
            while isinstance(reply := json.loads(self._replies.readline(_LONGEST_REPLY)), dict):
                if "printed" not in reply:
                    return reply
                self.hear(str(reply["printed"])[:2000])
        return {}

    def stop(self, why: CodeFault) -> CodeFault:
        """End the process, from any thread. Returns the first reason that was given."""
        with self._lock:
            if self.ended is None:
                self.ended = why
                self._kill()
            return self.ended

    def close(self) -> None:
        self.stop(CodeFault("died"))
        self._replies.close()
        with suppress(OSError):
            self._requests.close()
        if self.folder:
            with suppress(RecursionError):  # folders inside folders without end
                self.folder.cleanup()

    def watch(self) -> None:
        """One round. The whole tree counts: on Windows python.exe may only launch Python."""
        call = self._call
        self._ticks += 1
        if call:
            call.ticks += 1
        elif self._ticks % 10:
            return
        with suppress(psutil.Error):
            if not self._tree:
                self._tree = [psutil.Process(self._pid)]
            if call and call.ticks % 10 == 2:  # looking for children is slow
                self._tree[1:] = self._tree[0].children(recursive=True)
        memory, used, is_running = 0, 0.0, False
        for process in self._tree:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
                if call:
                    used += sum(process.cpu_times()[:4])
                    is_running |= process.status() not in _ASLEEP and not psutil.WINDOWS
        if memory > MOST_GIGABYTES * 10**9:
            self.stop(CodeFault("memory"))
        elif call and (kind := _passed_limit(call, used, is_running)) and call is self._call:
            self.stop(CodeFault(kind, seconds=call.seconds))


# A process that waits for its turn on a busy computer is running. Windows calls them all running.
_ASLEEP = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)


def _passed_limit(call: _Call, used_in_all: float, is_running: bool) -> str:
    if call.used_before is None:
        call.used_before = used_in_all
        return ""
    used_earlier, call.used = call.used, used_in_all - call.used_before
    if not is_running and call.used <= used_earlier:
        call.waited += _TICK
    if call.used > call.seconds:
        return "stuck"
    is_long = time.monotonic() - call.began > longest_on_the_clock(call.seconds)
    return "waits" if call.waited > max(call.seconds, 3 * _TICK) or is_long else ""


class Launcher:
    """Starts processes, and watches them. Closing it ends them all."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        """The fork server calls `prepare` once, to import and work out what every fork needs."""
        self._processes: set[CodeProcess] = set()
        self._closed, self._lock = Event(), Lock()
        self._prepare = prepare
        self._server: _ForkServer | None = None  # it starts when it is first needed
        Thread(target=self._watch, daemon=True, name="cluedose-watchdog").start()

    def start(self, lang: str, confined: bool) -> CodeProcess:
        """A new process, which the caller closes."""
        with self._lock:
            if self._closed.is_set():
                raise CluedoseError("confined.no_process")
            if CAN_FORK and not self._server:
                self._server = _ForkServer(self._prepare)
            process = self._server.fork() if self._server else _start_alone()
            self._processes = {one for one in self._processes if not one.ended} | {process}
        try:
            if confined:
                process.folder = TemporaryDirectory(prefix="cluedose-", ignore_cleanup_errors=True)
                settings = process.folder.name, confinement.has_landlock()
                process.call(child.begin_confined, lang, *settings, seconds=inf)
            else:
                own = str(Path.cwd()), sys.path, dict(os.environ)
                process.call(child.begin_as_the_user, lang, *own, seconds=inf)
        except CodeFault:
            process.close()
            raise CluedoseError("confined.no_process") from None
        process.spent = 0
        return process

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            for process in self._processes:
                process.stop(CodeFault("died"))
            if self._server:
                self._server.close()

    def _watch(self) -> None:
        while not self._closed.wait(_TICK):
            for process in self._processes:  # the set is replaced, and never changed
                if not process.ended:
                    process.watch()


def _python(serve: str, stdin: Any, stdout: int) -> "subprocess.Popen[bytes]":
    """A new interpreter that never runs the caller's script, and gets none of its variables."""
    needed = ("SYSTEMROOT", *child.NEEDED_TO_START)
    variables = {name: os.environ[name] for name in needed if name in os.environ} | {
        IN_A_CHILD: "1",
        "PYTHONHASHSEED": "0",  # a loop over a set meets the same order every time
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8:replace",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
    }
    # A file beside the caller's script must not take the place of a module.
    own_folders = {"", str(Path.cwd()), str(Path(sys.argv[0]).resolve().parent)}
    # A kernel's script lies among the installed packages, which are needed.
    own_folders -= {*site.getsitepackages(), site.getusersitepackages()}
    path = [
        *(entry for entry in sys.path if entry not in own_folders),
        str(Path(__file__).parents[2]),
    ]
    # The public names are imported here, and so not in a pupil's time or under a pupil's limits.
    code = "import sys; sys.path[:] = sys.argv[1:]; from cluedose import *; "
    code += f"import {child.__name__} as c; c.{serve}()"
    return subprocess.Popen(
        [sys.executable, "-Pc", code, *path],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env=variables,
        start_new_session=True,  # out of reach of Ctrl-C, and ended with all that it starts
    )


def _start_alone() -> CodeProcess:
    python = _python("serve_alone", stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def kill() -> None:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(python.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses an ended group
                os.killpg(python.pid, signal.SIGKILL)
        python.kill()
        python.wait()

    assert python.stdin and python.stdout
    return CodeProcess(python.pid, python.stdin, python.stdout, kill)


class _ForkServer:
    def __init__(self, prepare: Callable[[], None]) -> None:
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._python = _python("serve_forks", stdin=theirs, stdout=subprocess.DEVNULL)
        self._control.send(pickle.dumps(prepare))

    def fork(self) -> CodeProcess:
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            socket.send_fds(self._control, [b"fork"], [their_requests, their_replies])
            pid = int(self._control.recv(64))
        except (OSError, ValueError):
            raise CluedoseError("confined.no_process") from None
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return CodeProcess(pid, *pipes, partial(self._end, pid))

    def _end(self, pid: int) -> None:
        with suppress(OSError):
            self._control.send(str(pid).encode())

    def close(self) -> None:
        self._control.close()
        self._python.wait()


def on_threads(
    work: Callable[[T], R], jobs: Iterable[T], threads: int, interrupt: Callable[[], None]
) -> Generator[R, None, None]:
    """Each job's result, in order. At the end, `interrupt` must make the running jobs return."""
    pool = ThreadPoolExecutor(threads, "cluedose")
    waiting: deque[Future[R]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > threads * _JOBS_AHEAD:
                yield _result(waiting.popleft())
        yield from map(_result, waiting)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        interrupt()
        pool.shutdown()


def _result(future: Future[R]) -> R:
    while not future.done():
        wait([future], timeout=0.2)  # an endless wait would be deaf to Ctrl-C on Windows
    return future.result()
