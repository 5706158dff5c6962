"""Telling a title on top of the notes from a clue that was mistyped there."""

from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.layout import KEYS
from cluedose.engine.notes.names import VERBS, cards_of, holders_of, keywords
from cluedose.engine.notes.text import as_typed, unnumbered, words_in
from cluedose.errors import CluedoseError

MOST_TITLE_LINES = 5
_LIKE = 0.65  # one slip of the fingers in a word of three letters


def is_title(line: str, table: Notes) -> bool:
    try:
        return not _looks_like_notes(line, table)
    except CluedoseError:  # an ambiguous name is still a name
        return False


def _looks_like_notes(line: str, table: Notes) -> bool:
    """In doubt it is a clue: a refused title costs a #, a lost clue a wrong answer."""
    words = words_in(unnumbered(line))[:40]
    cards, holders = cards_of(table.deck), holders_of(table.players, table.me)
    verbs, keys = keywords(*VERBS, "shows", "passes"), keywords(*KEYS)
    places = range(len(words))
    named = {cards.match(words, at)[0] for at in places} - {None}
    who, after = holders.match(words, 0)
    colon = next((at for at in places[1:4] if ":" in words[at].gap), 0)
    if colon:
        key = as_typed(words[:colon])
        only_a_player = holders.match(words, colon)[1] == len(words)
        if keys.nearest(key, 0.75) or (only_a_player and len(key) <= 3):
            return True
    if keys.match(words, 0)[0] and (named or holders.match(words, 1)[1] == len(words)):
        return True
    verb_at = [at for at in places if verbs.match(words, at)[0]]
    if len(named) >= 3 or (who and named) or (verb_at and (named or verb_at[0] in (1, after))):
        return True
    if len(words) < 3 or keywords("and", "filler").match(words, max(after, 1))[0]:
        return False
    signs = (
        holders.nearest(words[0].text, _LIKE),
        verbs.nearest(words[max(after, 1) % len(words)].text, _LIKE),
        named or cards.nearest(words[-1].text, 0.75),
    )
    return sum(map(bool, signs)) >= 2 and bool(signs[1])
