"""From notes as text to all that follows from them."""

from functools import lru_cache

from cluedose.engine.deduction.clashes import Clash, contradiction, find_clash
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.reading import read
from cluedose.errors import CluedoseError


def deduce(text: str) -> Knowledge:
    """Count the deals that fit the notes.

    Raises NotesError if a line cannot be read, and Contradiction if no deal fits.

    >>> deduce("players: Ada, Bo, Cy\\nBo has rope").probability("wrench")
    Fraction(1, 5)
    """
    if not isinstance(text, str):
        raise _not_text(text)
    return _deduced(text)


@lru_cache(maxsize=2)  # a bot asks about the same notes several times in a turn
def _deduced(text: str) -> Knowledge:
    known = Knowledge(read(text))
    if clash := clash_in(known):
        raise contradiction(known.notes, clash)
    return known


def _not_text(thing: object) -> CluedoseError:
    if callable(thing):
        return CluedoseError("mistake.uncalled", name=getattr(thing, "__name__", "?"))
    if callable(getattr(thing, "notes", None)):
        return CluedoseError("mistake.view_for_notes")
    return CluedoseError("mistake.not_text", kind=type(thing).__name__)


def clash_in(known: Knowledge) -> Clash | None:
    """The clash, if no deal fits. Raises TooHard for notes that may fit but cannot be counted."""
    try:
        if known.deals:
            return None
    except TooHard:
        if may_fit(known.notes):  # looking for one deal is far less work than counting them all
            raise
    return find_clash(known.notes)


def may_fit(notes: Notes) -> bool:
    """False only if a stage's work shows that no deal fits."""
    try:
        return fits(notes, WorkLimit())
    except TooHard:
        return True
