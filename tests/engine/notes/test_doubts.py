"""A line that may mean something else is refused. In a saved notepad it is asked about."""

import json

import pytest

from cluedose import NotesError, deduce
from cluedose.cli.main import main
from cluedose.engine.notes.reading import Reading, read
from cluedose.lessons.questions.script import questions_in, refuse_doubts
from cluedose.notepad import views
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.session import NotepadSession
from cluedose.store.files import Store
from cluedose.words import LANGUAGES
from tests.notepad.shown import shown

TABLE = "players: Ada, Bo, Cy\nme: Ada\n"
TURN = "Ada suggests red, rope, hall; Bo shows"
HAND = "hand: red, blue, plum, rope, hall, study"
IN_DOUBT = [
    *((TABLE + f"{box} Bo has rope", 3, "not ticked") for box in ("- [ ]", "[]", "1. [ ]", "( )")),
    (TABLE + "Bo har repet [ ]", 3, "not ticked"),
    (TABLE + "- [x] Ada asks red, rope, hall\n- [ ] Bo shows", 4, "not ticked"),
    (TABLE + "Bo has:\n- [ ] rope", 4, "not ticked"),
    (TABLE + "(Bo has rope)", 3, "certain"),
    (TABLE + "Bo has red, rope*", 3, "certain"),
    (TABLE + "I got the rope", 3, "shown it"),
    *((TABLE + mark + TURN, 3, "clue or a comment") for mark in ("#1 ", "# 1. ", "#", "## ")),
    (TABLE + "Bo has rope // Cy har röd", 3, "clue or a comment"),
    (TABLE + "Bo has red // rope", 3, "clue or a comment"),
    (TABLE + "#,Who,Suspect,Weapon,Room,Passed", 3, "clue or a comment"),
    (TABLE + "# 4 face down", 3, "clue or a comment"),
    *((f"{top}\n{TABLE}", 1, "title or") for top in ("Not the rope", "4 cards face down")),
    ("Not Scarlet\n" + TABLE, 1, "title or"),
    ("spelare: Ada, Bo, Cy # moturs", 1, "other way round"),
    ("players: Ada Berg Bo Ek Cy Lund\nBo has rope", 1, "one player or two"),
    *((f"players: {names}", 1, "one player or two") for names in ("Ann Marie Bo", "Ada B Bo")),
    ("players: Ada Berg Bo Ek and Cy Lund", 1, "one player or more"),
    ("players: Ada, Bo Cy\nCy has rope", 1, "one player or more"),
    ("players: Ada, Bo Cy\nAda has rope", 1, "one player or more"),
    *((f"players:\nAda\nBo\n{word}\n{TURN}", 4, "a player?") for word in ("Start", "Kickoff")),
    ("Spelare:\n- Ada\n- Bo\nBörja\n\nBo har repet", 4, "a player?"),
    ("players:\n- Ada\n- Bo\nKickoff\n\nBo has rope", 4, "a player?"),
    ("players:\nName\nAda\nBo", 2, "a player?"),
    ("players:\n- Ada\n  - rope\n- Bo", 3, "a player?"),
    ("players: Ada, Bo, me\nme: Bo", 1, "a player?"),
    *(
        (f"players: {names}", 1, "a player?")
        for names in ("Ada, Bo, clockwise", "Ada, Bo sen Cy", "Ada med Bo, Cy", "Ada, Bo, others")
    ),
    ("players: Ada 7, Bo 7, face down 4", 1, "a player?"),
    ("players:\n- [x] Ada\n- [x] Bo\n- [ ] Cy", 4, "who plays"),
    *(
        (f"players: Ada, Bo{more}", 1, "who plays")
        for more in (", Cy (sjuk)", " (and Cy)", ", (Cy)", ", ~~Cy~~", ", -Cy", ", ...")
    ),
    ("players: Ada, Bo // Cy", 1, "player or a comment"),
    ("players:\nAda\nBo\n#3 Cy", 4, "player or a comment"),
    (f"{TABLE}# Turn 1: {TURN}", 3, "clue or a comment"),
    (TABLE + "hand:\n- [x] red\n- [ ] blue\n- plum, rope, hall, study", 5, "not ticked"),
    ("players: Berg, Ada; Ek, Bo; Lund, Cy", 1, "who plays"),
    ("players: Ada and Bo vs Cy", 1, "who plays"),
    ("players: Ada, Bo (sits after Cy), Cy", 1, "who plays"),
    ("players:\n1. Ada\n3. Bo\n2. Cy", 1, "another order"),
    ("weapons:\nAxe\nRope\nStart\nplayers: Ada, Bo, Cy", 4, "a card?"),
]


@pytest.mark.parametrize(("text", "line", "cause"), IN_DOUBT)
def test_a_line_in_doubt_is_refused_with_its_cause(text, line, cause):
    with pytest.raises(NotesError) as caught:
        deduce(text)
    assert caught.value.line == line and cause in str(caught.value)
    assert len({caught.value.say(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (f"players:\nAda\nBo\nCy\n{TURN}\nCy has blue", 3),
        (f"players:\nAda\nBo\nCy\n\n{TURN}", 3),
        (f"players:\n- Ada\n- Bo\n- Cy\n{TURN}", 3),
        (f"me: Ada\nplayers:\nAda\nBo\nCy\n{HAND}", 3),
        ("players: Ada Bo Cy Di Ed Flo\nme: Ada\nhand: red, rope, hall", 6),
        ("players: Ada 3 Bo 3 Cy 3 Di 3 Ed 3 Flo 3", 6),
        ('players: Ada, Bo, "Start"', 3),
        ("players: Ada, Bo Ek\nBo Ek has rope", 2),
        ("players: Ada, Grandma Sue", 2),
        ("players: Ada Berg, Bo Ek, Cy Lund\nBo has rope", 3),
        ("players: Ada (red), Bo (9 år), Cy (me)", 3),
    ],
)
def test_seats_that_the_notes_settle_are_read(text, players):
    assert len(read(text).players) == players


def test_a_stray_word_is_named_when_it_spoils_the_deal():
    with pytest.raises(NotesError, match="Line 5: Is “Start” a player"):
        read(f"players:\nAda\nBo\nCy\nStart\n{TURN}")


def test_the_command_refuses_and_can_show_the_line(tmp_path, capsys):
    (notes := tmp_path / "notes.txt").write_text(f"{TABLE}#1 {TURN}")
    assert main(["deduce", str(notes), "--lang", "sv"]) == 2
    printed = capsys.readouterr()
    assert "Rad 3: " in printed.err and not printed.out
    assert main(["deduce", str(notes), "--lines", "--json"]) == 2
    rows = json.loads(capsys.readouterr().out)["lines"]
    assert [row["doubtful"] for row in rows] == [False, False, True]


def saved_notepad(folder, text):
    store = Store(folder)
    file = store.new("notepads", ".txt")
    file.write(text)
    session = NotepadSession(store, "en", "manor")
    session.resume()
    return session, file


@pytest.mark.parametrize(("text", "line", "cause"), IN_DOUBT)
def test_a_saved_notepad_opens_whole_and_asks(text, line, cause, tmp_path):
    session, file = saved_notepad(tmp_path, text)
    notepad = session.notepad
    assert notepad.journal.text == text and file.read().decode() == text
    assert notepad.front == "middle" and not notepad.cells()
    question = shown(views.news_html, notepad)
    assert f"Line {line}: " in question and cause in question and "envelope" not in question
    for _ in notepad.journal.doubts[:]:
        if doubts := notepad.journal.doubts:
            answer, *_ = notepad.journal.answers(doubts[0])
            session.act(OpenNotepad.answer, doubts[0].line, answer)
    assert read(file.read().decode()) == notepad.notes
    session.act(OpenNotepad.undo)
    assert notepad.journal.doubts


@pytest.mark.parametrize("line", ["- [ ] Bo has rope", "#1 Bo has rope", "(Bo has rope)"])
@pytest.mark.parametrize(("answer", "verdict"), [("clue", "has"), ("remark", "open")])
def test_a_clue_in_doubt_counts_only_once_it_is_confirmed(line, answer, verdict, tmp_path):
    session, _ = saved_notepad(tmp_path, f"{TABLE}{line}\n")
    session.act(OpenNotepad.type, "Cy has red")
    assert session.notepad.findings.known.verdict("rope", "Bo") == "open"
    session.act(OpenNotepad.answer, 3, answer)
    assert session.notepad.findings.known.verdict("rope", "Bo") == verdict
    assert session.notepad.findings.known.verdict("red", "Cy") == "has"


def test_the_notepad_takes_no_new_line_in_doubt(tmp_path):
    session, file = saved_notepad(tmp_path, TABLE)
    doubted = TABLE + "- [ ] Bo has rope"
    for action in (
        lambda: session.act(OpenNotepad.type, "- [ ] Bo has rope"),
        lambda: session.begin(doubted),
        lambda: session.use_text(doubted),
    ):
        with pytest.raises(NotesError, match="not ticked"):
            action()
    assert file.read().decode() == TABLE


def test_a_new_exercise_is_refused_and_a_stored_one_opens():
    text = f"{TABLE}#1 {TURN}\n? rope"
    with pytest.raises(NotesError, match="Line 3"):
        refuse_doubts(text)
    assert Reading(text.removesuffix("? rope")).doubts and len(questions_in(text)) == 1


def asked(text):
    return [(type(q), q.case, q.notes, q.solve()) for q in questions_in(text)]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *((line, "? solve") for line in ("? solve.", "?Lös!", "1. ? solve", "- ? solve # last")),
        *((line, "? Bo has rope") for line in ("2) ? Bo has rope?", "• ? Bo har repet.")),
        ("* ? Why: Bo has rope.", "? why Bo has rope"),
        ("? likelier red, hall?", "? likelier red, hall"),
        ("? tur 13 av 20.", "? luck 13 of 20"),
        *(
            (f"? rope\n{rule}\n{TABLE}? red", f"? rope\n---\n{TABLE}? red")
            for rule in ("—", "–", "--", "——", "----------", "- - -", "___", "***", "====")
        ),
        ("? rope\n-----\nCy has red\n? red", "? rope\n\nCy has red\n? red"),
    ],
)
def test_questions_as_teachers_type_them(typed, clean):
    assert asked(f"{TABLE}Bo has rope\n{typed}") == asked(f"{TABLE}Bo has rope\n{clean}")


@pytest.mark.parametrize("result", ["60% of 200", "7-13", "7:13"])
def test_a_share_or_a_score_is_not_taken_for_wins_of_games(result):
    with pytest.raises(NotesError, match="Line 1"):
        questions_in(f"? luck {result}")
