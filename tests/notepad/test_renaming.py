"""A set-up that is changed in mid-game never alters past turns without showing how and asking."""

import pytest

from cluedose import CluedoseError, deduce
from cluedose.notepad.seating import Seating
from cluedose.words import LANGUAGES
from tests.notepad.test_open_notepad import GAME, START
from tests.notepad.test_screen import opened, saves
from tests.notepad.test_session import visit
from tests.user import click, controls, labels, press, words


def rename_players(session, *names):
    session.set_up(same_game=True)
    for seat, name in enumerate(names):
        session.seat(Seating.name, seat, name)
    session.finish_set_up()


def test_several_new_names_are_paired_by_the_user_and_never_by_their_order():
    screen = opened()
    for label in ("Set-up", "Other cards or rules", "Classic box, with Mrs White", "Done"):
        press(screen, label)
    for label in ("Mrs Peacock", "Save the changes"):  # in place of Mrs Blue, in my hand
        press(screen, label)
    assert "What is “Colonel Red” called now?" in words(screen)
    assert (saves(), "Yes, change it" in labels(screen)) == ([GAME], False)
    for pair in (["suspect red", "Colonel Mustard"], ["suspect green", "Miss Scarlett"]):
        click(next(c for c in controls(screen, "cd-changes") if c.message[::2] == pair))
    assert "After: 4. Ada suggests Miss Scarlett" in words(screen)
    assert saves() == [GAME]
    press(screen, "Yes, change it")
    before, after = deduce(GAME), deduce(*saves())
    for old, new in [("red", "mustard"), ("green", "scarlett"), ("black", "mr green")]:
        assert all(before.count(old, at) == after.count(new, at) for at in before.notes.holders)


def test_swapped_names_keep_their_hands_and_the_new_passes_are_shown():
    session = visit(GAME)
    rename_players(session, "Cy", "Bo", "Ada")
    assert saves() == [GAME]
    ((number, before, after),) = [row for row in session.renaming.retold() if row[0] == 4]
    assert (number, "Bo passes" in before.say(), "Di passes" in after.say()) == (4, True, True)
    session.rename()
    assert saves() == [GAME.replace("Ada 5, Bo 5, Cy 4", "Cy 4, Bo 5, Ada 5")]


def test_a_name_that_moves_on_to_another_card_frees_its_old_one():
    session = visit(GAME)
    session.set_up(same_game=True)
    suspects = session.seating.box["suspect"].replace("Colonel Red", "Dr Oak")
    session.seat(Seating.type_box, "suspect", suspects)
    session.finish_set_up()
    session.pair("suspect", "red", "white")
    with pytest.raises(CluedoseError, match="First tap"):
        session.rename()
    session.pair("suspect", "white", "dr oak")
    session.rename()
    turns = [line.entry.cards[0] for line in session.notepad.notes.lines[1:]]
    assert turns == ["green", "white", "dr oak"]


@pytest.mark.parametrize(
    "change",
    [
        [(Seating.name, 1, "Bob")],
        [(Seating.name, 0, "Eve")],
        [(Seating.sit, 1)],
        [(Seating.sit, None)],
        [(Seating.resize, 1, -1), (Seating.resize, 2, 1)],
        [(Seating.pick_seen, "hall"), (Seating.pick_seen, "study")],
        [(Seating.lay_face_down, 1)],
    ],
)
def test_each_change_is_asked_about_once_there_are_turns(change):
    for text, asks in ((GAME, True), (START, False)):
        session = visit(text)
        session.set_up(same_game=True)
        for step in change:
            session.seat(*step)
        session.finish_set_up()
        assert (session.notepad.journal.text == text) == asks
        assert not asks or any(session.renaming.changes())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["Green", "green"])
def test_a_suspect_keeps_the_name_that_was_typed(lang, name):
    session = visit(lang=lang)
    session.seat(Seating.type_box, "suspect", f"Scarlet\n{name}\nPlum")
    session.begin("players: Ada 8, Bo 7\nBo has green")
    deck = visit().notepad.notes.deck
    assert [deck.label(card, lang) for card in deck.suspects] == ["Scarlet", "Green", "Plum"]
