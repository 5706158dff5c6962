"""The built-in bots by name, from the easiest to the hardest."""

from cluedose.errors import CluedoseError
from cluedose.players.bots import Beginner, Bot, Logician, Notepad
from cluedose.words import Listing

BOT_NAMES = ("beginner", "notepad", "logician", "master")


def bot(name: str, seed: int | str = 0) -> Bot:
    """One of the built-in bots: "beginner", "notepad", "logician" or "master"."""
    if name not in BOT_NAMES:
        raise CluedoseError("bots.unknown", name=name, known=Listing(BOT_NAMES, "or"))
    if name == "master":
        from cluedose.players.master import Master

        return Master(seed)
    return {"beginner": Beginner, "notepad": Notepad, "logician": Logician}[name](seed)
