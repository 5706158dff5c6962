"""From notes as text to all that follows from them."""

from cluedose.reasoning.clashes import contradiction
from cluedose.reasoning.knowledge import Knowledge
from cluedose.reasoning.reading import read


def deduce(text: str) -> Knowledge:
    """Count the deals that fit the notes.

    Raises NotesError if a line cannot be read, and Contradiction if no deal fits.
    """
    known = Knowledge(read(text))
    if not known.deals:
        raise contradiction(known.notes)
    return known
