"""The built-in bots by name, from the easiest to the hardest."""

from cluedose.bots.master import Master
from cluedose.bots.simple import Beginner, Bot, Logician, Notepad
from cluedose.errors import CluedoseError
from cluedose.words import Listing

_BOTS = {"beginner": Beginner, "notepad": Notepad, "logician": Logician, "master": Master}
BOT_NAMES = tuple(_BOTS)


def bot(name: str, seed: int | str = 0) -> Bot:
    """One of the built-in bots: "beginner", "notepad", "logician" or "master".

    >>> bot("logician", seed=1)
    Logician(seed=1)
    """
    if name not in BOT_NAMES:
        raise CluedoseError("bots.unknown", name=name, known=Listing(BOT_NAMES, "or"))
    return _BOTS[name](seed)
