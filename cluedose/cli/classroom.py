"""`cluedose classroom`: the game, the puzzles and the first lessons as plain pages for tablets."""

import argparse
import asyncio
import ipaddress
import socket
import webbrowser
from functools import partial
from threading import Thread

from cluedose.cli.console import whole_number
from cluedose.cli.lab import add_server_arguments
from cluedose.cli.ports import LOOPBACK, free_port
from cluedose.engine.rules.cards import THEMES
from cluedose.store.files import home
from cluedose.words import say

USUAL_PORT = 8866


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")

    add, about = parser.add_argument, partial(say, lang)
    pupils, minutes = whole_number(1, 200, lang), whole_number(1, 600, lang)
    add("--host", metavar="ADDRESS", default=LOOPBACK, help=about("classroom.help.host"))
    add("--pupils", metavar="N", type=pupils, default=32, help=about("classroom.help.pupils"))
    add("--idle", metavar="MINUTES", type=minutes, default=20, help=about("classroom.help.idle"))
    add("--theme", choices=THEMES, default=THEMES[0], help=about("classroom.help.theme"))
    add_server_arguments(parser, default=argparse.SUPPRESS)  # they may stand before "classroom"


def run(args: argparse.Namespace) -> int:
    from tornado.netutil import bind_sockets

    from cluedose.school.classroom.pupils import Pupils
    from cluedose.school.classroom.server import serve

    port = free_port(args.host, args.port, USUAL_PORT)
    sockets = bind_sockets(port, args.host, backlog=1024)
    saves = home() / "classroom"
    hosts = _reachable_at(args.host)
    shared = [_address(host, port) for host in hosts if not _is_loopback(host)]
    pupils = Pupils(saves, args.pupils, args.idle * 60, args.lang, shared)
    # By loopback where that is listened to, so that the key does not cross the network.
    own = {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}.get(args.host, args.host)
    address = f"{_address(own, port)}/teacher?key={pupils.classes.key}"

    def listening() -> None:
        teachers = say(args.lang, "teacher.address", address=address)
        print(announcement(args.host, port, args.lang), teachers, sep="\n\n", flush=True)
        print(say(args.lang, "classroom.running", count=args.pupils, saves=saves), flush=True)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    asyncio.run(serve(sockets, pupils, args.lang, args.theme, listening))
    return 0


def announcement(host: str, port: int, lang: str) -> str:
    """The address, and who can reach it."""
    hosts = _reachable_at(host)
    addresses = "\n    ".join(_address(host, port) for host in hosts)
    if not _is_loopback(hosts[0]):
        return say(lang, "classroom.shared", address=addresses)
    key = "classroom.private" if _is_loopback(host) else "classroom.no_network"
    return say(lang, key, address=addresses)


def _reachable_at(host: str) -> list[str]:
    """For "every address", those of this computer's networks, the likeliest first."""
    if host not in ("", "0.0.0.0", "::"):
        return [host]
    import psutil

    networks = psutil.net_if_stats()
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        if name in networks and networks[name].isup and not name.startswith(("docker", "virbr"))
        for entry in entries
        if entry.family == socket.AF_INET and not _is_loopback(entry.address)
    ]
    return sorted(found, key=lambda address: address.startswith("169.254.")) or [LOOPBACK]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
