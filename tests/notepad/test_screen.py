"""The notepad's widgets and autosaves, without a browser."""

import os
import random
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

from cluedose import deduce
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.screens import notepad
from cluedose.store.files import SaveFile, home
from cluedose.widgets.parts import TextField, Upload
from tests.notepad.test_open_notepad import GAME
from tests.user import click, controls, html, labels, press, send, widgets, words

SAMPLE = Path(__file__).parents[1] / "samples" / "notes-v1.txt"


def upload(screen, data):
    send(next(w for w in widgets(screen) if isinstance(w, Upload)), "file", [data])


def opened(text=GAME, lang="en"):
    screen = notepad(lang)
    screen.do(screen.session.upload, text.encode())
    return screen


def type_line(screen, line):
    send(*widgets(screen, "cd-typed"), {"text": line})


def saves():
    return sorted(file.read_bytes().decode() for file in home().glob("notepads/*.txt"))


def test_from_the_set_up_to_a_saved_turn_that_resumes():
    screen = notepad()
    fields = [widget for widget in widgets(screen) if isinstance(widget, TextField)]
    for field, name in zip(fields, ("Ada", "Bo", "Cy", "Di"), strict=False):
        field.value = name
    for label in ("Professor Plum", "Mrs Blue", "Dagger", "Revolver", "Hall", "Open the notepad"):
        press(screen, label)
    for label in ("Miss Green", "Dagger", "Library", "Nobody"):
        press(screen, label)
    (save,) = saves()
    assert save.splitlines() == [
        *GAME.splitlines()[:3],
        "Ada suggests green, dagger, library; nobody shows",
    ]
    before = html(screen, "cd-middle") + html(screen, "cd-tools")
    screen = notepad()
    assert html(screen, "cd-middle") + html(screen, "cd-tools") == before
    assert screen.session.notepad.journal.text == save


def test_a_version_1_notepad_opens(cluedose_home):
    (cluedose_home / "notepads").mkdir()
    (cluedose_home / "notepads" / "old.txt").write_bytes(SAMPLE.read_bytes())
    screen = notepad("sv")
    pad = screen.session.notepad
    assert (pad.notes.players, len(pad.notes.lines)) == (("Åsa", "Lille Bo", "Cy"), 8)
    assert (pad.findings.clash, pad.findings.deals) == (None, 11)  # found by trying every deal
    assert {"Dr. Al", "Repet", "Gäststuga"} <= set(labels(screen))


def test_the_amount_of_help_is_remembered():
    screen = opened()
    screen.do(screen.session.choose_help, "hints")
    assert "%" not in html(notepad())


def test_a_new_game_keeps_the_names_and_the_old_notes():
    screen = opened()
    for label in ("New game", "I am only watching", "Open the notepad"):
        press(screen, label)
    assert saves() == ["players: Ada 5, Bo 5, Cy 4, Di 4\n", GAME]
    press(screen, "New game")
    press(screen, "Earlier notes")
    click(controls(screen, "cd-do-resume")[1])
    assert screen.session.notepad.journal.text == GAME


def test_opening_reads_one_save_and_writes_none_however_many_there_are(cluedose_home, monkeypatch):
    (cluedose_home / "notepads").mkdir()
    for number in range(1, 301):
        (file := cluedose_home / "notepads" / f"{number}.txt").write_text(GAME)
        os.utime(file, (number, number))
    read, were_read = SaveFile.read, []
    monkeypatch.setattr(SaveFile, "read", lambda file: were_read.append(file.kind) or read(file))
    screen = notepad()
    assert were_read.count("notepads") == 1
    for label in ("New game", "Earlier notes"):
        press(screen, label)
    press(screen, css="cd-earlier")
    assert were_read.count("notepads") < 25
    assert all(f.stat().st_mtime == int(f.stem) for f in cluedose_home.rglob("*.*"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_read_as_deduce_reads_it(encoding):
    text = "Fredag\r\nSpelare: Åsa, Bo, Cy\r\n1. Åsa har repet\r\n"
    screen = opened()
    press(screen, "Text and file")
    upload(screen, text.encode(encoding))
    type_line(screen, "Bo har köket")
    assert screen.session.notepad.findings.deals == deduce(text + "Bo has kitchen").deals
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
    press(screen, "Text and file")
    upload(screen, file)
    assert said in words(screen, "cd-notice")
    assert (saves(), screen.session.notepad.draft.cards) == ([GAME], ["rope"])


def test_a_damaged_autosave_is_reported_and_left_alone():
    opened()
    (file,) = home().glob("notepads/*.txt")
    file.write_text(GAME[:-20], encoding="utf-8")
    screen = notepad()
    assert "Line 6" in words(screen, "cd-notice")
    press(screen, "Paste notes")
    send(*widgets(screen, "cd-pasted"), {"text": GAME})
    assert saves() == [GAME[:-20], GAME]


def test_what_could_not_be_saved_is_saved_once_it_can_be(cluedose_home):
    (cluedose_home / "notepads").write_text("in the way")
    screen = opened()
    type_line(screen, "Bo has black")
    assert "could not be saved" in words(screen, "cd-notice")
    (cluedose_home / "notepads").unlink()
    press(screen, "Rope")
    assert (saves(), words(screen, "cd-notice")) == ([GAME + "Bo has black\n"], "")


def test_a_hidden_notepad_shows_no_card_and_takes_no_tap():
    screen = opened()
    behind = controls(screen)
    press(screen, "Hide")
    assert labels(screen) == ["Show the notepad"]
    assert "dagger" not in html(screen).lower()
    for control in behind:
        click(control)
    press(screen, "Show the notepad")
    assert (saves(), screen.session.notepad.draft.begun, screen.session.seating) == (
        [GAME],
        False,
        None,
    )


def test_names_stay_text():
    game = (
        'weapons: "<u>x", rope, dagger\nplayers: "<u>a" 8, "<u>b" 7\nme: "<u>a"\n'
        '"<u>b" suggests red, "<u>x", hall; "<u>a" shows "<u>x"\n'
    )
    screen = opened(game)
    steps = [
        (OpenNotepad.turn_to, "advice"),
        (OpenNotepad.why, ("<u>x", "<u>b")),
        (OpenNotepad.type, "<u>c has rope"),
    ]
    for step in [
        *steps,
        (OpenNotepad.type, '"<u>b" has "<u>x"'),
        (OpenNotepad.choose_help, "hints"),
    ]:
        screen.do(screen.session.act, *step)
        assert "&lt;u&gt;" in html(screen)
        assert "<u>" not in html(screen)


def test_neither_new_games_nor_running_the_cell_again_leak_widgets():
    opened()
    screen = opened()
    count = len(_instances)
    for _ in range(5):
        screen = opened()
        screen.do(screen.session.upload, GAME.encode())
    assert len(_instances) == count


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_any_button_may_be_pressed_at_any_time(lang):
    chance, screen, texts = random.Random(lang), opened(SAMPLE.read_text("utf-8"), lang), set()
    seen = []
    for _ in range(400):
        entry = widgets(screen, "cd-entry") if chance.random() < 0.7 else []  # so that turns end
        panels = [w for w in entry or widgets(screen) if "data-pick" in getattr(w, "html", "")]
        seen = [*seen[-200:], *(here := controls(chance.choice(panels)))]
        click(chance.choice(here if here and chance.random() < 0.9 else seen))  # or a late tap
        if screen.session.notepad:
            texts.add(screen.session.notepad.journal.text)
            assert screen.session.notepad.journal.text in saves()
    assert len(texts) > 5
