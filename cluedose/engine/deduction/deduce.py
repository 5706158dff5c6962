"""From notes as text to all that follows from them."""

from cluedose.engine.deduction.clashes import contradiction
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.reading import read


def deduce(text: str) -> Knowledge:
    """Count the deals that fit the notes.

    Raises NotesError if a line cannot be read, and Contradiction if no deal fits.
    """
    known = Knowledge(read(text))
    if not known.deals:
        raise contradiction(known.notes)
    return known
