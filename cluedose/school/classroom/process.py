"""What Python itself must be told when many people share one process."""

import sys
from contextlib import nullcontext, suppress
from functools import cached_property

_OPEN_FILES = 4096


def prepare_process() -> None:
    # How long a thread that has a click to answer waits for one that is busy with a proof.
    sys.setswitchinterval(0.001)
    unlock_cached_properties()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # past the hard limit. A page takes one, so a class still fits.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))


def unlock_cached_properties() -> None:
    """Until Python 3.12 all objects of a class share a lock, so one pupil's count held up all."""
    if sys.version_info < (3, 12):
        unlocked = property(lambda _: nullcontext(), lambda *_: None)
        cached_property.lock = unlocked  # type: ignore[attr-defined]
