"""`cluedose classroom`: the game, the puzzles and the first lessons as plain pages for tablets."""

import argparse
import ipaddress
import socket
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread

from cluedose.cli.console import theme_argument, whole_number
from cluedose.cli.lab import add_server_arguments
from cluedose.cli.ports import LOOPBACK, free_port
from cluedose.errors import CluedoseError
from cluedose.store.files import delete_drafts, home
from cluedose.stories import MANOR
from cluedose.words import say

USUAL_PORT = 8866
_EVERY_ADDRESS = ("", "0.0.0.0", "::")
_BEYOND_EVERY_NETWORK = ("198.51.100.1", 9)  # an address that is set aside for documentation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")

    add, about = parser.add_argument, partial(say, lang)
    pupils, minutes = whole_number(1, 200, lang), whole_number(1, 600, lang)
    add("--host", metavar="ADDRESS", default=LOOPBACK, help=about("classroom.help.host"))
    add("--pupils", metavar="N", type=pupils, default=32, help=about("classroom.help.pupils"))
    add("--idle", metavar="MINUTES", type=minutes, default=20, help=about("classroom.help.idle"))
    add(
        "--theme",
        metavar="T",
        type=theme_argument(lang),
        default=MANOR,
        help=about("classroom.help.theme"),
    )
    add_server_arguments(parser, default=argparse.SUPPRESS)  # they may stand before "classroom"


def run(args: argparse.Namespace) -> int:
    saves = home() / "classroom"
    with _alone_in(saves):
        _serve(args, saves)
    return 0


@contextmanager
def _alone_in(saves: Path) -> Iterator[None]:
    """Two classrooms would write over each other's files. The system frees a killed one's lock."""
    from filelock import FileLock, Timeout

    from cluedose.school.classroom.classes import teacher_record

    lock = FileLock(saves / "classes" / "running.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        try:
            origin = _address_file(saves).read_text(encoding="utf-8")
        except (OSError, ValueError):
            raise CluedoseError("classroom.already_starting", saves=saves) from None
        address = f"{origin}/teacher?key={teacher_record(saves).value.key}"
        raise CluedoseError("classroom.already_open", saves=saves, address=address) from None
    except OSError:  # Nothing can be written here, and the teacher's page says so.
        pass
    else:
        with suppress(OSError):
            _address_file(saves).unlink()
        delete_drafts(saves)
    try:
        yield
    finally:
        lock.release()


def _address_file(saves: Path) -> Path:
    return saves / "classes" / "running.txt"


def _serve(args: argparse.Namespace, saves: Path) -> None:
    from tornado.netutil import bind_sockets

    from cluedose.school.classroom.process import run_loop
    from cluedose.school.classroom.server import serve
    from cluedose.school.classroom.workplaces import Workplaces

    port = free_port(args.host, args.port, USUAL_PORT)
    # Tornado takes "::" for IPv6 alone and "" for both kinds. The addresses that we show are IPv4.
    sockets = bind_sockets(port, "" if args.host == "::" else args.host, backlog=1024)
    shared = [_address(host, port) for host in shared_hosts(args.host)]
    workplaces = Workplaces(saves, args.pupils, args.idle * 60, args.lang, shared)
    # By loopback where that is listened to, so that the key does not cross the network.
    origin = _address(LOOPBACK if args.host in _EVERY_ADDRESS else args.host, port)
    address = f"{origin}/teacher?key={workplaces.classes.key}"
    with suppress(OSError):
        _address_file(saves).write_text(origin, encoding="utf-8")

    def listening() -> None:
        teachers = say(args.lang, "teacher.address", address=address)
        print(
            announcement(args.host, port, args.lang, workplaces.classes.addresses),
            teachers,
            sep="\n\n",
            flush=True,
        )
        print(say(args.lang, "classroom.running", count=args.pupils, saves=saves), flush=True)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    run_loop(serve(sockets, workplaces, args.lang, args.theme, listening))


def announcement(host: str, port: int, lang: str, shared: Sequence[str]) -> str:
    """Say where the classroom is, and who can reach it. Other devices can at `shared`."""
    if shared:
        return say(lang, "classroom.shared", address="\n    ".join(shared))
    if host in _EVERY_ADDRESS:
        return say(lang, "classroom.no_network", address=_address(LOOPBACK, port))
    return say(lang, "classroom.private", address=_address(host, port))


def shared_hosts(host: str) -> list[str]:
    """Return the hosts at which other devices may reach this one, the likeliest first."""
    if host not in _EVERY_ADDRESS:
        return [] if _is_loopback(host) else [host]
    import psutil

    networks, found = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        if name in networks and networks[name].isup and not name.startswith(("docker", "virbr")):
            for entry in entries:
                if entry.family == socket.AF_INET and not _is_loopback(entry.address):
                    found.append(entry.address)
    usual = _default_route_host()
    return sorted(found, key=lambda one: (one != usual, one.startswith("169.254.")))


def _default_route_host() -> str | None:
    """Connecting a UDP socket sends nothing: the system only looks up which address to use."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_BEYOND_EVERY_NETWORK)
        return str(unused.getsockname()[0])
    return None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
