"""Work that is under way in the notepad is there at the next visit."""

import random
from pathlib import Path

import pytest

from cluedose import NotesError
from cluedose.notepad.draft import MODES, Draft
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.session import NotepadSession
from cluedose.store.files import Store

GAME = "players: Ada, Bo, Cy\nme: Ada\nAda suggests red, rope, hall; Bo shows rope\n"
SAMPLE = Path(__file__).parents[1] / "samples" / "notepad-unfinished-v1.json"


def visit(folder):
    session = NotepadSession(Store(folder), "en", "manor")
    session.resume()
    if session.notepad is None:
        session.begin(GAME)
    return session


def files(folder):
    return list(folder.glob("notepad-unfinished/*.json"))


@pytest.mark.parametrize("seed", range(4))
def test_a_half_entered_turn_comes_back_after_any_tap(seed, tmp_path):
    chance, session = random.Random(seed), visit(tmp_path)
    for _ in range(25):
        draft = session.notepad.draft
        taps = [(Draft.pick_card, card) for card in ("red", "blue", "rope", "hall") * 2]
        taps += [(Draft.pick_answer, answer) for answer in draft.answers]
        taps += [(Draft.pick_who, chance.choice(draft.people))]
        taps += [(Draft.pick_mode, chance.choice(MODES)), (Draft.pick_shown, "rope")]
        if chance.random() < 0.1:
            session.select(3)
        else:
            session.act(OpenNotepad.tap, *chance.choice(taps))
        draft = session.notepad.draft
        if draft.begun:
            again = visit(tmp_path).notepad.draft
            assert (again.entry(), again.cards, again.who) == (
                draft.entry(),
                draft.cards,
                draft.who,
            )
            assert (again.answer, again.editing) == (draft.answer, draft.editing)
        assert bool(files(tmp_path)) == draft.begun


def test_edits_come_back_even_if_they_cannot_be_read(tmp_path):
    with pytest.raises(NotesError):
        visit(tmp_path).use_text(GAME + "Cy has rpoe")
    session = visit(tmp_path)
    assert (session.notepad.unsent, session.notepad.page) == (GAME + "Cy has rpoe", "text")
    session.use_text(GAME + "Cy has red")
    assert visit(tmp_path).notepad.journal.text == GAME + "Cy has red" and not files(tmp_path)


def test_old_edits_do_not_replace_what_another_window_has_written(tmp_path):
    first, second = visit(tmp_path), visit(tmp_path)
    first.hold_text(GAME + "Cy has red")
    second.act(OpenNotepad.type, "Cy has blue")
    assert visit(tmp_path).notepad.unsent is None


def test_the_sample_opens_and_a_damaged_or_newer_file_costs_no_notes(tmp_path):
    visit(tmp_path).hold_text("edited")
    (file,) = files(tmp_path)
    file.write_bytes(SAMPLE.read_bytes())
    assert visit(tmp_path).notepad.draft.cards == ["blue", "rope"]
    for data in (SAMPLE.read_bytes()[:90], SAMPLE.read_bytes().replace(b": 1,", b": 9,", 1)):
        file.write_bytes(data)
        session = visit(tmp_path)
        session.act(OpenNotepad.tap, Draft.pick_card, "red")
        assert session.notepad.journal.text == GAME
        assert data in [kept.read_bytes() for kept in tmp_path.rglob("*") if kept.is_file()]
