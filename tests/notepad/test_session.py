"""Saves, second visits, other windows, and text that comes from elsewhere."""

import json
import shutil
from pathlib import Path

import pytest

from cluedose import CluedoseError, NotesError, deduce
from cluedose.engine.notes.entries import Holding
from cluedose.notepad import views
from cluedose.notepad.draft import ONE_OF, Draft
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.seating import Seating
from cluedose.notepad.session import NotepadSession
from cluedose.store.files import Store, home
from tests.notepad.shown import shown
from tests.notepad.test_open_notepad import GAME, START, TURNS
from tests.notepad.test_screen import saves

SAMPLES = Path(__file__).parents[1] / "samples"


def visit(text=None, lang="en", theme="manor"):
    session = NotepadSession(Store(home()), lang, theme)
    session.begin(text) if text else session.resume()
    return session


def write(session, line):
    session.act(OpenNotepad.type, line)


def tap(session, pick, *values):
    for value in values:
        session.act(OpenNotepad.tap, pick, value)


def files():
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in home().rglob("*.*")}


def test_undo_redo_and_hide_survive_a_reload():
    session, texts = visit(START), [START]
    for change in (TURNS[0], TURNS[1], "Bo has black"):
        write(session, change)
        texts.append(session.notepad.journal.text)
    session.select(4)
    session.act(OpenNotepad.delete)
    last = session.notepad.journal.text
    session.cover(True)
    session = visit()
    assert session.covered
    session.cover(False)
    for text in reversed(texts):
        visit().act(OpenNotepad.undo)
        assert saves() == [text]
    for _ in texts:
        visit().act(OpenNotepad.redo)
    assert saves() == [last]


def restore_sample():
    for folder, name, sample in [
        ("notepads", "old.txt", "notes-v1.txt"),
        ("notepad-undo", "old.json", "notepad-undo-v1.json"),
    ]:
        (home() / folder).mkdir()
        shutil.copy(SAMPLES / sample, home() / folder / name)
    return home() / "notepad-undo" / "old.json"


def test_the_version_1_steps_open():
    restore_sample()
    session = visit()
    assert (session.covered, len(session.notepad.notes.lines)) == (True, 8)
    session.cover(False)
    session.act(OpenNotepad.undo)
    assert len(session.notepad.notes.lines) == 7


@pytest.mark.parametrize(
    "fault", [{"notes": "edited elsewhere"}, {"undo": [[1]]}, {"undo": 7}, {"version": 2}, None]
)
def test_steps_that_do_not_fit_cost_only_the_steps(fault):
    steps = restore_sample()
    text = json.dumps(json.loads(steps.read_bytes()) | fault) if fault else "{"
    steps.write_text(text)
    session = visit()
    session.cover(False)
    assert (session.notepad.journal.past, len(session.notepad.notes.lines)) == ([], 8)
    write(session, "Cy lacks rope")
    assert len(saves()) == 1
    assert (steps.read_text() == text) == (fault == {"version": 2})


def test_two_windows_in_two_languages_take_turns_on_one_save():
    first = visit(START)
    before = files()
    second = visit(lang="sv")
    second.act(OpenNotepad.turn_to, "advice")
    assert files() == before
    tap(second, Draft.pick_who, "Bo")
    tap(second, Draft.pick_card, "red", "rope")
    write(first, TURNS[0])
    tap(second, Draft.pick_card, "kitchen")
    tap(second, Draft.pick_answer, "Di")
    write(first, TURNS[2])
    assert saves() == [GAME]


def test_a_window_never_undoes_or_deletes_a_line_that_it_has_not_shown():
    first, second = visit(GAME), visit()
    second.select(5)
    first.select(4)
    first.act(OpenNotepad.delete)
    for action in (OpenNotepad.delete, OpenNotepad.undo):
        before = saves()
        with pytest.raises(CluedoseError, match="another window"):
            second.act(action)
        assert saves() == before == [second.notepad.journal.text]
        write(first, "Bo has black")


def test_a_save_is_deleted_and_old_ones_can_be_reached():
    for number in range(23):
        session = visit(f"{GAME}# {number}\n")
    write(session, "Bo has black")
    session.set_up(same_game=False)
    session.list_earlier()
    latest = session.earlier[0][0]
    assert len(saves()) == 23
    session.delete_saved(latest)
    assert (len(saves()), session.notepad, list(home().rglob(f"{latest}*"))) == (22, None, [])
    session.list_earlier(session.older)
    assert (len(session.earlier), session.older) == (3, 0)


def test_with_the_cake_locked_no_notes_of_the_murder_open_and_none_are_lost():
    visit(GAME)
    (file,) = home().glob("notepads/*.txt")
    before, session = file.read_bytes(), NotepadSession(Store(home()), "en", "cake", True)

    def refused(action, *args):
        with pytest.raises(CluedoseError, match="other story"):
            action(*args)
        assert not session.notepad or session.notepad.notes.deck.theme == "cake"

    refused(session.resume, file.stem)
    refused(session.upload, b"theme: manor\n" + before)
    session.upload(before)
    cake = session.notepad.journal.text
    refused(session.use_text, murder := cake.replace("cake", "manor"))
    assert (session.notepad.journal.text, session.notepad.unsent) == (cake, murder)
    assert file.read_bytes() == before

    visit(GAME).use_text("theme: cake\n" + GAME)
    session.resume()
    refused(session.act, OpenNotepad.undo)


def test_who_chose_the_cake_meets_no_murder():
    visit(GAME)
    session = visit(theme="cake")
    assert session.notepad is None
    session.upload(GAME.replace("dagger", "fork").encode())
    told = shown(views.history_html, visit(theme="cake").notepad)
    assert ("fork" in told, "dagger" in told) == (True, False)
    session.set_up(same_game=False)
    session.list_earlier()
    assert [words.say().split(", ")[1].split(":")[0] for _, words in session.earlier] == [
        "The vanished cake",
        "The mystery at the manor",
    ]
    session.resume(session.earlier[1][0])
    session.set_up(same_game=False)
    assert "Fork" in session.seating.box["weapon"]


ENGLISH = "Friday\nplayers: Ada, Bo, Cy\nAda asks scarlett rope hall, Cy shows\nBo has mustard\n"


@pytest.mark.parametrize("way", ["paste", "upload", "text"])
def test_notes_may_use_the_names_of_the_box_that_is_set_up(way):
    session = visit()
    session.seat(Seating.use_classic_box)
    if way == "paste":
        session.hold_text(ENGLISH)
        session.finish_set_up()
    elif way == "upload":
        session.upload(ENGLISH.encode())
    else:
        session.begin("players: Ada, Bo")
        session.use_text(ENGLISH)
    (save,) = saves()
    assert deduce(save).probability("Colonel Mustard", "Bo") == 1
    with pytest.raises(CluedoseError, match=r"Line 5.*rpoe"):
        session.upload(ENGLISH.encode() + b"Bo has rpoe")
    session.upload(GAME.encode())
    assert session.notepad.journal.text == GAME


@pytest.mark.parametrize(
    "seats", ["## Players\n- Ada\n- Bo", "Spelare\nAda\nBo", '"players: Ada, Bo"']
)
def test_the_box_is_used_however_the_players_are_listed(seats):
    session = visit()
    session.seat(Seating.use_classic_box)
    session.begin(f"{seats}\nBo has Col. Mustard")
    assert deduce(saves()[0]).probability("Colonel Mustard", "Bo") == 1


def test_a_large_deck_tells_what_is_new_and_what_is_not():
    session = visit()
    session.begin("suspects: a1, a2, a3, a4, a5, a6, a7, a8\nplayers: Ada, Bo\nAda has a1")
    assert ("a1", "Ada", True) in session.notepad.findings.new
    write(session, "Bo lacks a1")
    assert not session.notepad.findings.new


def test_edits_that_were_not_sent_are_downloaded_and_kept_by_the_next_turn():
    session, edited = visit(START), START + TURNS[0]
    tap(session, Draft.pick_who, "Bo")
    tap(session, Draft.pick_card, "red", "rope", "kitchen")
    session.hold_text(edited)
    assert session.text_to_download() == edited
    tap(session, Draft.pick_answer, "Di")
    write(session, TURNS[2])
    assert saves() == [GAME]


def test_edits_that_cannot_be_read_stay_until_they_are_mended_or_discarded():
    session, edited = visit(GAME), GAME + "Bo has rpoe"
    session.hold_text(edited)
    for action in (lambda: write(session, "Bo has black"), lambda: session.set_up(False)):
        with pytest.raises(NotesError, match=r"Line 7.*Discard edits"):
            action()
    assert (session.text_to_download(), saves(), session.notepad.page) == (edited, [GAME], "text")
    session.hold_text(None)
    write(session, "Bo has black")
    assert saves() == [GAME + "Bo has black\n"]


def test_a_comment_is_skipped_and_each_line_is_retold():
    session = visit("# Friday\n" + GAME)
    assert "cd-doubt" not in shown(views.news_html, session.notepad)
    write(session, "# Bo has rope")
    retold = str(views.understood_html(session.notepad, "en"))
    assert retold.count("<li") == 8
    assert "Colonel Red" in retold


def test_cards_face_down_a_peek_and_one_of_are_tapped_in():
    session = visit()
    for seat, name in enumerate(["Ada", "Bo"]):
        session.seat(Seating.name, seat, name)
    for _ in range(4):
        session.seat(Seating.lay_face_down, 1)
    for card in ("plum", "blue", "dagger", "revolver", "hall", "study", "lounge"):
        session.seat(Seating.pick_seen, card)
    session.finish_set_up()
    for who, cards, answer in [("face down", ["rope"], True), ("Bo", ["rope", "red"], ONE_OF)]:
        tap(session, Draft.pick_mode, "fact")
        tap(session, Draft.pick_who, who)
        tap(session, Draft.pick_card, *cards)
        tap(session, Draft.pick_answer, answer)
    (save,) = saves()
    assert save.startswith("players: Ada 7, Bo 7\nface down: 4\n")
    assert save.endswith("face down has rope\nBo has one of rope, red\n")
    assert session.notepad.cells()["red", "Bo"].mark == "has"
    session.select(6)
    tap(session, Draft.pick_answer, False)
    session.act(OpenNotepad.save)
    assert session.notepad.notes.lines[-1].entry == Holding("Bo", ("rope", "red"), False)
    session.set_up(same_game=True)
    session.finish_set_up()
    assert (session.seating, session.notepad.notes.face_down) == (None, 4)
