"""Clues with pictures, for every kind of line and from every seat."""

import pytest

from cluedose import deduce
from cluedose.engine.clue_words import tell_clue
from cluedose.pictures.clues import clue_html, speaker_html
from cluedose.pictures.page import icon_class
from cluedose.words import LANGUAGES

ASKS = "suggests red, rope, hall;"


@pytest.mark.parametrize(
    ("players", "line", "told"),
    [
        ("Ada, Bo", f"Ada {ASKS} nobody shows", "Bo passes. Nobody can show a card."),
        ("Ada, Bo, Cy", f"Bo {ASKS} nobody shows", "Cy and you both pass."),
        (
            "Ada 5, Bo 5, Cy 4, Di 4",
            f"Di {ASKS} nobody shows",
            "You pass. Bo passes. Cy passes. Nobody",
        ),
        ("Ada, Bo, Cy", f"Bo {ASKS} Cy shows rope", "Cy shows Bo a card: the rope."),
        ("Ada, Bo, Cy", f"Bo {ASKS} Ada shows rope", "Cy passes. You show the rope."),
        ("Ada, Bo, Cy", f"Bo {ASKS} Ada shows", "Ada shows Bo a card."),
        ("Ada, Bo", "Bo accuses red, rope, hall; right", "That is right!"),
        ("Ada, Bo", "Bo has one of red, rope", "at least one of"),
        ('Ada, "<i>"', '"<i>" lacks rope', "does not have the rope"),
    ],
)
def test_a_clue_has_its_pictures_and_says_who_answered(players, line, told):
    notes = deduce(f"players: {players}\nme: Ada\n{line}").notes
    entry = notes.lines[0].entry
    assert told in str(clue_html(entry, notes, "en")) and told in tell_clue(entry, notes).say("en")
    for lang in LANGUAGES:
        html = str(clue_html(entry, notes, lang) + speaker_html(tell_clue(entry, notes), lang))
        assert all(icon_class(card) in html for card in entry.cards) and "<i>" not in html
