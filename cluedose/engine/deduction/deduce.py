"""From notes as text to all that follows from them."""

from cluedose.engine.deduction.clashes import contradiction
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.reading import read
from cluedose.errors import CluedoseError


def deduce(text: str) -> Knowledge:
    """Count the deals that fit the notes.

    Raises NotesError if a line cannot be read, and Contradiction if no deal fits.
    """
    if not isinstance(text, str):
        raise _not_text(text)
    known = Knowledge(read(text))
    if not known.deals:
        raise contradiction(known.notes)
    return known


def _not_text(thing: object) -> CluedoseError:
    if callable(thing):
        return CluedoseError("mistake.uncalled", name=getattr(thing, "__name__", "?"))
    if callable(getattr(thing, "notes", None)):
        return CluedoseError("mistake.view_for_notes")
    return CluedoseError("mistake.not_text", kind=type(thing).__name__)
