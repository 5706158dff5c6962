"""The cards of the classic box. It has Mrs White or Dr Orchid, according to its age."""

import re
from functools import cache

from cluedose.engine.rules.cards import STANDARD, Deck

SUSPECTS = ("Miss Scarlett", "Colonel Mustard", "Mr Green", "Mrs Peacock", "Professor Plum")
WHITE, ORCHID = "Mrs White", "Dr Orchid"
# What else their owners call them, beside the surnames and short forms that any card answers to.
OTHER_NAMES = {
    "miss scarlett": ("scarlet", "miss scarlet", "ms scarlet", "ms scarlett"),
    "mr green": ("reverend green", "rev green", "mayor green"),
    "mrs peacock": ("ms peacock", "miss peacock"),
    "dr orchid": ("doctor orchid",),
}
_ONLY_THEIRS = re.compile(r"\b(scarlett?|mustard|peacock|orchid)\b", re.IGNORECASE)


@cache
def classic_box(sixth: str = WHITE) -> Deck:
    names = (*SUSPECTS, sixth)
    labels = tuple((name.lower(), name) for name in names)
    return Deck(tuple(dict(labels)), STANDARD.weapons, STANDARD.rooms, labels=labels)


def classic_boxes_named(text: str) -> list[Deck]:
    """Return the editions that the text may be about, if it names one of their own suspects."""
    named = {name.lower() for name in _ONLY_THEIRS.findall(text)}
    sixths = (WHITE, ORCHID) if "orchid" in named else (WHITE,)
    return [classic_box(sixth) for sixth in sixths] if named else []
