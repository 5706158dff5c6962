from pathlib import Path

import pytest
from pypdf import PdfReader

from cluedose.cli.main import main
from cluedose.engine.notes.reading import read
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions.script import questions_in
from cluedose.paper.exercises import (
    ExerciseSheet,
    PaperCase,
    PlainQuestion,
    Printing,
    cases_of,
    exercises_with_key,
    key_pages,
    sheet_pages,
)
from tests.paper.printed import assert_tidy, words

SHORT = """suspects: blue, red, green
weapons: candlestick, rope, wrench
rooms: kitchen, library, hall
players: Ada, Bo, Cy
me: Ada
hand: red, hall
Ada suggests blue, rope, kitchen; Cy shows rope
"""
EVERY_KIND = f"""{SHORT}? Cy has blue
Bo suggests green, wrench, library; Cy shows
? why Bo lacks blue
? solve
? envelopes
? step Bo lacks blue: Bo passed.
? chance blue
? change green
? likelier blue, green
? best
---
players: Ada 3, Bo 3, Cy 3, Dagmar-Louise 3, Ed 2, Flo 2
answers: all
face down: 2
Cy has one of rope, kitchen
Bo makes no suggestion
Ada suggests red, rope, conservatory; Bo and Dagmar-Louise show
Cy accuses red, rope, lounge; wrong
? Cy has rope
---
? luck 13 of 20
"""


def short_cases(count):
    return cases_of(questions_in("---\n".join([f"{SHORT}? Bo has blue\n"] * count)))


def test_four_short_cases_share_a_page_and_the_key_names_the_clue():
    sheet = ExerciseSheet("Practice", short_cases(4), pupil="<b>Ada $x$", asks_why=False)
    first, key = exercises_with_key([sheet], Printing()).pages
    assert "Name:<b>Ada$x$" in words([first]) and "Case4" in words([first])
    assert words([key]).count("No(clue2)") == 4 and "clue2" not in words([first])


@pytest.mark.parametrize("large", [False, True])
def test_every_kind_of_question_and_clue_is_tidy(large):
    sheets = [ExerciseSheet("All", cases_of(questions_in(EVERY_KIND)), remark="Think first.")]
    pages = exercises_with_key(sheets, Printing("sv", "letter", large, reasons=True)).pages
    for page in pages:
        assert_tidy(page)
    assert "✓Bovisar?✗Cypassar✓Dagmar-Louisevisar?✗Edpassar✗Flopassar" in words(pages)


def test_a_question_stands_before_the_clues_that_it_may_not_use():
    sheet = ExerciseSheet("Unfolding", cases_of(questions_in(EVERY_KIND))[:1])
    text = words(sheet_pages([sheet], Printing()))
    assert text.index("2.Youask") < text.index("onlythecluesabove.a)") < text.index("3.Boasks")
    assert text.count("onlythecluesabove") == 1


def test_plain_questions_have_lettered_choices_and_may_have_clues():
    choice = PlainQuestion("Which is it?", "Luck", ["Skill", "Luck"], reason="So few games.")
    cases = [PaperCase([choice]), PaperCase([PlainQuestion("Why?", "So")], notes=read(SHORT))]
    sheets = [ExerciseSheet("Check-up", cases, has_notepads=False)]
    text = words(sheet_pages(sheets, Printing()))
    assert "Question1Whichisit?A.SkillB.LuckCase2" in text and "2.Youask" in text
    assert "Question1B.LuckCase2So" in words(key_pages(sheets, Printing()))
    assert "Sofewgames." in words(key_pages(sheets, Printing(reasons=True)))


def test_no_two_pupils_nor_the_key_share_a_leaf():
    counts = {"Ada": 1, "Bo": 5, "Cy": 1}
    sheets = [ExerciseSheet("Practice", short_cases(n), name) for name, n in counts.items()]
    fronts = exercises_with_key(sheets, Printing()).pages[::2]
    marks = ("Name:Ada", "Name:Bo", "Name:Cy", "Key·Practice")
    assert all(mark in words([page]) for mark, page in zip(marks, fronts, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("large", [False, True])
def test_the_courses_own_exercises_print(large):
    for exercise in grid_exercises():
        if exercise.lesson > 1:  # The first lesson is answered on the board.
            sheet = ExerciseSheet("Lesson", cases_of(exercise.questions("sv")))
            for page in sheet_pages([sheet], Printing("sv", large=large)):
                assert_tidy(page)


def test_the_command_prints_a_file_in_a_story_and_refuses_a_mistake(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("own.txt").write_text(f"{SHORT}? rope\n", encoding="utf-16")
    command = ["exercise", "own.txt", "--out", "own.pdf", "--theme", "school"]
    assert main(command) == 0
    assert "key begins on page 2" in capsys.readouterr().out
    assert "Is the skipping rope in the envelope?" in PdfReader("own.pdf").pages[0].extract_text()
    before = Path("own.pdf").read_bytes()
    Path("own.txt").write_text(f"{SHORT}? unicorn\n", encoding="utf-8")
    assert main([*command, "--force"]) == 2
    assert "Line 8" in capsys.readouterr().err and Path("own.pdf").read_bytes() == before


def test_a_proof_is_written_by_hand_and_the_key_says_whether_there_is_one():
    text = f"{SHORT}? prove Bo lacks blue\n? prove Cy has blue\n"
    sheets = [ExerciseSheet("Proofs", cases_of(questions_in(text)))]
    assert words(sheet_pages(sheets, Printing())).count("Proveit,orshow") == 2
    assert "a)Itcanbeproved(clue2)b)Itcannotbeproved" in words(key_pages(sheets, Printing()))
    assert "Andsodoesthisone" in words(key_pages(sheets, Printing(reasons=True)))
