"""What a process that runs a handed-in file may do: read Python, and use a folder of its own.

Python's audit hook refuses the rest on every system, with a plain reason. It only sees what is done
through Python. Where Linux has Landlock, the kernel enforces the same below it.
"""

import os
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from cluedose.words import Phrase, say

_LARGEST_FILE = 100 * 10**6
# Python's packages load libraries from these, and read time zones and fonts.
_OF_THE_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/dev/urandom", "/usr/share/zoneinfo", "/usr/share/fonts"),
)

_READING = ("os.listdir", "os.scandir", "os.getxattr", "os.listxattr")
# Audit events that write, by how many of their first arguments are paths.
_WRITING = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2, "os.truncate": 1}
_CHANGING = ("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr")
# Audit events that are always refused, by how their names begin.
_REFUSED = {
    "network": ("socket.", "syslog."),
    "program": (
        *("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn"),
        *("os.startfile", "webbrowser."),
    ),
    "signal": ("os.kill",),
    "system": (
        *("ctypes.", "_winapi.", "winreg.", "resource.", "os.link", "os.symlink"),
        *("sqlite3.", "cpython.PyInterpreterState_New"),
    ),
}
# These raise no audit event in some versions of Python.
_UNAUDITED = {
    "_posixsubprocess.fork_exec": "program",
    "subprocess._fork_exec": "program",
    "os.mkfifo": "system",
    "os.mknod": "system",
    "os.pidfd_open": "signal",
}


class Refused(PermissionError):
    """Confined code may not do this. Libraries take it for any other lack of permission."""


@cache
def has_landlock() -> bool:
    if sys.platform != "linux":
        return False
    import landlockpy

    return landlockpy.supported()


def how_confined() -> Phrase:
    """One line for the teacher."""
    return Phrase("confined.by_landlock" if has_landlock() else "confined.by_hook")


def confine(folder: str, lang: str, landlock: bool) -> None:
    """From here on this process has only `folder` to write in. It cannot be undone."""
    readable = readable_paths()
    sys.path[:] = [*(entry for entry in sys.path if _is_inside(entry, readable)), folder]
    sys.dont_write_bytecode = True
    os.chdir(folder)
    tempfile.tempdir = folder
    for name in ("HOME", "USERPROFILE", "TMPDIR", "CLUEDOSE_HOME", "MPLCONFIGDIR"):
        os.environ[name] = folder
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if landlock:
        _landlock(readable, folder)
    for name, what in _UNAUDITED.items():
        module, _, function = name.partition(".")
        if module in sys.modules:
            setattr(sys.modules[module], function, _refusing(what, lang))
    sys.addaudithook(_audit_hook(readable, folder, lang))


@cache
def readable_paths() -> tuple[str, ...]:
    """Python and its packages. A checkout's other files, such as its notebooks, are not there."""
    paths = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    paths += [str(Path(sys.base_prefix, name)) for name in ("DLLs", "lib")]
    paths += [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    paths += [str(Path(np.__file__).parents[1]), str(Path(__file__).parents[1]), *_OF_THE_SYSTEM]
    found: list[str] = []
    for path in sorted(paths, key=len):
        if Path(path).exists() and not _is_inside(path, found):
            found.append(path)
    return tuple(found)


def _is_inside(path: str, folders: Sequence[str]) -> bool:
    return (path + os.sep).startswith(tuple(folder + os.sep for folder in folders))


def _landlock(readable: Sequence[str], folder: str) -> None:
    from landlockpy import AccessFS, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.READ_DIR
    write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    make = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    # All that no rule allows is denied: other files, running programs, and the network.
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in readable:
            rules.allow_path(path, read if Path(path).is_dir() else AccessFS.READ_FILE)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | write)
        rules.allow_path(folder, read | write | make | remove)
        rules.restrict()


def _refusing(what: str, lang: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Refused(say(lang, f"confined.refused.{what}"))

    return refuse


def _audit_hook(readable: Sequence[str], folder: str, lang: str) -> Callable[[str, Any], None]:
    """The hook holds its own copies of the rules, so that changing this module changes nothing."""
    join, tidy, same_case, decode = os.path.join, os.path.normpath, os.path.normcase, os.fsdecode
    separator, nowhere, refused_error = os.sep, os.devnull, Refused
    writable = (same_case(folder) + separator,)
    may_read = (*writable, *(same_case(tidy(path)) + separator for path in readable))
    writing_flags = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
    reading, writing = _READING, _WRITING | dict.fromkeys(_CHANGING, 1)
    refused = tuple(_REFUSED.items())
    any_refused = tuple(start for starts in _REFUSED.values() for start in starts)
    changing = _CHANGING

    def check(path: Any, allowed: tuple[str, ...], what: str) -> None:
        if isinstance(path, int) or path == nowhere:  # a file that is open already
            return
        name = decode(path or ".")
        if not (same_case(tidy(join(folder, name))) + separator).startswith(allowed):
            raise refused_error(say(lang, f"confined.refused.{what}", path=name[:100]))

    def hook(event: str, args: Any) -> None:
        if event == "open":
            path, mode, flags = args
            # os.open gives no mode. It could open a folder of Python's, and go on from there.
            if flags & writing_flags or mode is None:
                check(path, writable, "write" if flags & writing_flags else "read")
            else:
                check(path, may_read, "read")
        elif event in reading:
            check(args[0], may_read, "read")
        elif event in changing and isinstance(args[0], int):  # it may be one of Python's files
            raise refused_error(say(lang, "confined.refused.system"))
        elif event in writing:
            for path in args[: writing[event]]:
                check(path, writable, "write")
        elif event == "os.chdir":  # the checks above go by the folder that it begins in
            if isinstance(args[0], int) or tidy(join(folder, decode(args[0]))) != folder:
                raise refused_error(say(lang, "confined.refused.system"))
        elif event.startswith(any_refused):
            what = next(what for what, starts in refused if event.startswith(starts))
            raise refused_error(say(lang, f"confined.refused.{what}"))

    return hook
