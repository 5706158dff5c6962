"""The notepad's widgets and autosaves, without a browser."""

import random
from pathlib import Path

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from cluedose import deduce
from cluedose.notepad.session import NotepadSession
from cluedose.screens import notepad
from cluedose.storage import Shelf
from cluedose.widgets.parts import Panel
from tests.game.test_screen import buttons, parts, press
from tests.notepad.test_session import GAME

SAMPLE = Path(__file__).parents[1] / "samples" / "notes-v1.txt"


def opened(text=GAME, lang="en"):
    screen = notepad(lang)
    screen.do(screen._upload, text.encode())
    return screen


def type_line(screen, line):
    screen.do(screen._act, NotepadSession.type, line)


def saves():
    return sorted(slot.read().decode() for slot in Shelf("notepads", ".txt").slots())


def in_view(screen):
    return " ".join(part.html for part in parts(screen) if isinstance(part, Panel))


def test_from_the_set_up_to_a_saved_turn_that_resumes():
    screen = notepad()
    fields = [part for part in parts(screen) if type(part) is ipywidgets.Text]
    for field, name in zip(fields, ("Ada", "Bo", "Cy", "Di"), strict=False):
        field.value = name
    for label in ("Professor", "Mrs Blue", "Dagger", "Revolver", "Hall", "Open the notepad"):
        press(screen, label)
    for label in ("Miss Green", "Dagger", "Library", "Nobody"):
        press(screen, label)
    (save,) = saves()
    assert save.splitlines() == [
        *GAME.splitlines()[:3],
        "Ada suggests green, dagger, library; nobody shows",
    ]
    before = in_view(screen)
    screen = notepad()
    assert in_view(screen) == before
    assert screen._desk.journal.text == save


def test_a_version_1_notepad_opens(cluedose_home):
    (cluedose_home / "notepads").mkdir()
    (cluedose_home / "notepads" / "old.txt").write_bytes(SAMPLE.read_bytes())
    screen = notepad("sv")
    desk = screen._desk
    assert (desk.notes.players, len(desk.notes.lines)) == (("Åsa", "Lille Bo", "Cy"), 8)
    assert (desk.findings.clash, desk.findings.deals) == (None, 11)  # found by trying every deal
    assert {"Dr. Al", "Repet", "Gäststuga"} <= {button.description for button in buttons(screen)}


def test_the_amount_of_help_is_remembered():
    screen = opened()
    screen.do(screen._act, NotepadSession.choose_help, "hints")
    assert "%" not in in_view(notepad())


def test_a_new_game_keeps_the_names_and_the_old_notes():
    screen = opened()
    for label in ("New game", "I am only watching", "Open the notepad"):
        press(screen, label)
    assert saves() == ["players: Ada 5, Bo 5, Cy 4, Di 4\n", GAME]
    press(screen, "New game")
    screen._saved.index = 1
    assert screen._desk.journal.text == notepad()._desk.journal.text == GAME


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_read_as_deduce_reads_it(encoding):
    text = "Fredag\r\nSpelare: Åsa, Bo, Cy\r\n1. Åsa har repet\r\n"
    screen = opened()
    screen.do(screen._upload, text.encode(encoding))
    type_line(screen, "Bo har köket")
    assert screen._desk.findings.deals == deduce(text + "Bo has kitchen").deals
    assert GAME in saves()


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"", "who plays"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (GAME.encode() + b"Bo has rpoe", "Line 7"),
        (GAME.encode() + (b"#" * 999 + b"\n") * 1000, "too long"),
    ],
    ids=["empty", "picture", "slip", "large"],
)
def test_a_bad_upload_says_why_and_loses_nothing(file, said):
    screen = opened()
    press(screen, "Rope")
    screen.do(screen._upload, file)
    assert said in screen._notice.html
    assert (saves(), screen._desk.draft.cards) == ([GAME], ["rope"])


def test_a_damaged_autosave_is_reported_and_left_alone():
    opened()
    (slot,) = Shelf("notepads", ".txt").slots()
    slot.path.write_text(GAME[:-20], encoding="utf-8")
    screen = notepad()
    assert "Line 6" in screen._notice.html
    screen.do(screen._paste, GAME)
    assert saves() == [GAME[:-20], GAME]


def test_what_could_not_be_saved_is_saved_once_it_can_be(cluedose_home):
    (cluedose_home / "notepads").write_text("in the way")
    screen = opened()
    type_line(screen, "Bo has black")
    assert "could not be saved" in screen._notice.html
    (cluedose_home / "notepads").unlink()
    press(screen, "Rope")
    assert (saves(), screen._notice.html) == ([GAME + "Bo has black\n"], "")


def test_a_hidden_notepad_shows_no_card_and_takes_no_tap():
    screen = opened()
    behind = buttons(screen)
    press(screen, "Hide")
    assert [button.description for button in buttons(screen)] == ["Show the notepad"]
    assert "dagger" not in in_view(screen).lower()
    for button in behind:
        button.click()
    press(screen, "Show")
    assert (saves(), screen._desk.draft.begun, screen._seating) == ([GAME], False, None)


def test_names_stay_text():
    game = (
        'weapons: "<u>x", rope, dagger\nplayers: "<u>a" 8, "<u>b" 7\nme: "<u>a"\n'
        '"<u>b" suggests red, "<u>x", hall; "<u>a" shows "<u>x"\n'
    )
    screen = opened(game)
    steps = [
        (NotepadSession.turn_to, "advice"),
        (NotepadSession.why, ("<u>x", "<u>b")),
        (NotepadSession.type, "<u>c has rope"),
    ]
    for step in [
        *steps,
        (NotepadSession.type, '"<u>b" has "<u>x"'),
        (NotepadSession.choose_help, "hints"),
    ]:
        screen.do(screen._act, *step)
        assert "&lt;u&gt;" in in_view(screen)
        assert "<u>" not in in_view(screen)


def test_neither_new_games_nor_running_the_cell_again_leak_widgets():
    opened()
    screen = notepad()
    count = len(_instances)
    for _ in range(5):
        screen = opened()
        screen.do(screen._upload, GAME.encode())
    assert len(_instances) == count


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_any_button_may_be_pressed_at_any_time(lang):
    chance, screen, texts = random.Random(lang), opened(SAMPLE.read_text("utf-8"), lang), set()
    for _ in range(700):
        chance.choice(buttons(screen, visible=chance.random() < 0.9)).click()
        texts.add(screen._desk.journal.text)
    assert len(texts) > 5
    assert screen._desk.journal.text in saves()
