"""Choosing the port that a server listens on."""

import errno
import socket
from contextlib import suppress

from cluedose.errors import CluedoseError
from cluedose.store.files import cause_of

LOOPBACK = "127.0.0.1"


def free_port(host: str, asked: int | None, usual: int) -> int:
    """The port asked for, or else the usual one, one of the next few, or any at all."""
    if asked is None:
        for port in range(usual, usual + 10):
            with suppress(OSError):
                return _try(host, port)
    try:
        return _try(host, asked or 0)
    except OSError as error:
        key = "command.port_taken" if error.errno == errno.EADDRINUSE else "command.cannot_listen"
        raise CluedoseError(key, host=host, port=asked or usual, cause=cause_of(error)) from None


def _try(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both_kinds = host == "::" and socket.has_dualstack_ipv6()
    with socket.create_server((host, port), family=family, dualstack_ipv6=both_kinds) as probe:
        return int(probe.getsockname()[1])
