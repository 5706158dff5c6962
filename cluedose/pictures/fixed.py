"""Pictures that are the same for everybody, and so can be drawn once or beforehand."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from threading import RLock

from boltons.cacheutils import LRU

DRAWN = Path(__file__).parent / "drawn"  # a build may put ready-drawn files here
DRAWING = RLock()  # matplotlib is not safe across threads: a screen holds this while it draws
cache: LRU[str, str] = LRU(max_size=64)  # file name -> text, as that folder would hold them


def fixed_picture(name: str, draw: Callable[[], str]) -> str:
    """The text of the picture with this file name, which must say all that it depends on.

    `draw` is called only if it is neither cached nor in `DRAWN`. Let it import matplotlib itself.
    """
    picture = cache.get(name)
    if picture is None:
        file = DRAWN / name
        with DRAWING:  # whoever waited here may find it drawn
            picture = cache.get(name) or (file.read_text("utf-8") if file.is_file() else draw())
            cache[name] = picture
    return picture


def fingerprint(source: str) -> str:
    """For the name of a picture that is drawn from a text, such as a map or a case."""
    return sha256(source.encode("utf-8", "surrogatepass")).hexdigest()[:16]
