"""A story file is read as people save it, refused with its place, and holds everywhere."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cluedose import CluedoseError, Game, NotesError, bot, deduce, lessons, screens
from cluedose.cli.main import main
from cluedose.engine.rules.cards import STANDARD, game_deck
from cluedose.engine.rules.maps import manor
from cluedose.pictures.art import icon_svg
from cluedose.pictures.manor import house_svg
from cluedose.stories import THEMES, code_of, pictures, story_of, theme_from, theme_in
from cluedose.words import LANGUAGES
from tests import user

SAMPLES = Path(__file__).parents[1] / "samples"
FILE = SAMPLES / "story-v1.toml"
TEXT = FILE.read_text(encoding="utf-8")
SOCKS = theme_from(FILE)


def labels(theme, lang="en"):
    return [STANDARD.themed(theme).label(card, lang) for card in STANDARD.cards]


def test_a_code_of_version_1_still_gives_its_story():
    assert labels((SAMPLES / "story-code-v1.txt").read_text().strip()) == labels(SOCKS)
    assert labels(SOCKS)[:3] == ["The postman", "Granny", "Åke"]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        re.sub(r'"([^"]*)"', r"“\1”", TEXT).encode(),
        re.sub(r'"([^"]*)"', r"”\1”", TEXT).encode(),
        TEXT.replace(" = ", "\u00a0= ").encode(),
        TEXT.replace("Åke", " A\u030ake\u200b ").encode(),
        TEXT.replace("title", "Title").replace("suspects", "misstänkta").encode(),
    ],
    ids=range(10),
)
def test_a_file_is_read_as_people_save_it(saved):
    assert labels(theme_in(saved)) == labels(SOCKS)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Little Mo"', '"Little Mo", "Eve"', "suspects: There are 7 names.*too many is “Eve”"),
        (', "Little Mo"', "", "suspects: There are 5 names, and there must be 6"),
        ('"Attic"', '"shed!"', "(?i)rooms, number 4: “shed!” is too like “Shed”"),
        ('"Kite"', '"Granny"', "(?i)weapons, number 4: “Granny” is too like"),
        ('"Kite"', f'"{"x" * 25}"', "(?i)weapons, number 4: .* 25 letters, and at most 24"),
        ('"Kite"', "7", "(?i)weapons, number 4: This must be some text"),
        ('"Kite"', '"!?"', "needs a letter"),
        ('"Kite", ', '"Kite" ', "Line 4 cannot be read"),
        ('"spoon"', '"spon"', "no picture called “spon”. The nearest are spoon"),
        ("rooms =", "romos =", "“romos” is nothing that a story can say"),
        ("title =", "# title =", "needs “title”"),
        ("kinds =", 'solved = "{suspect.__class__}"\nkinds =', "solved: This sentence must"),
        ("kinds =", "version = 2\nkinds =", "newer Cluedose"),
        ("a gadget", "gadget", "(?i)kinds, number 2: Begin with a"),
        ("kinds =", "#" * 20_000, "at most 20,000 bytes"),
    ],
    ids=range(15),
)
def test_a_wrong_file_is_refused_with_the_place_and_the_cause(old, new, said, tmp_path, capsys):
    (file := tmp_path / "mine.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(CluedoseError, match=said) as refused:
        Game(["Ada", "Bo"], theme=file)
    assert "mine.toml" in refused.value.say("sv")


def test_a_code_that_is_cut_short_is_refused_and_neither_notes_nor_saves_open_a_file():
    for cut in range(8, len(SOCKS), 7):
        with pytest.raises(CluedoseError, match="cut short"):
            story_of(SOCKS[:cut])
    with pytest.raises(NotesError, match="no theme called"):
        deduce(f"theme: {FILE}\nplayers: Ada, Bo")
    saved = json.loads(Game(["Ada", "Bo"]).save()) | {"theme": str(FILE)}
    with pytest.raises(CluedoseError):
        Game.load(json.dumps(saved))


@pytest.mark.parametrize("seed", range(3))
def test_a_save_and_its_notes_hold_the_story_and_mean_what_they_would_in_ours(seed, tmp_path):
    """This story calls the ballroom "Hall" and the conservatory "Library", which are our ids."""
    (file := tmp_path / "mine.toml").write_text(TEXT, encoding="utf-8")
    own, ours = (Game(["Ada", "Bo", "Cy"], seed, theme=theme) for theme in (str(file), "manor"))
    file.unlink()
    while not ours.over:
        action = bot("logician").choose(ours.view(ours.to_act))
        ours.play(action)
        own.play(action)
    notes = Game.load(own.save()).view("Bo").notes()
    assert "Room 5" in notes or "Library" in notes
    read, meant = (deduce(text).notes.lines for text in (notes, ours.view("Bo").notes()))
    assert [line.entry for line in read] == [line.entry for line in meant]


def test_typed_notes_take_the_storys_names_and_none_of_ours():
    heading = f"theme: {SOCKS}\nplayers: Ada, Bo\n"
    assert deduce(heading + "Bo has library").verdict("conservatory", "Bo") == "has"
    with pytest.raises(NotesError, match="kitchen"):
        deduce(heading + "Bo has kitchen")


def test_sentences_are_whole_with_names_that_we_cannot_inflect():
    deck = game_deck(theme=SOCKS)
    solved = deck.story.solved(**deck.names(("plum", "candlestick", "library")))
    assert solved.say("en") == "It was the postman, with “Peg”, in the tree house."
    solved = deck.story.solved(**deck.names(("green", "dagger", "study")))
    assert solved.say("sv") == "Det var Dr. {Who}, med the net, i ”Room 5”."
    assert deck.kind_names().say("en", "a") == "a “Neighbour” card, a gadget and a “Place” card"
    assert deck.kind_name("weapon").say("sv", "none") == "inget ”Gadget”-kort"
    assert "with “Peg”" in deck.story.confession(("plum", "candlestick", "hall")).say("en")


@pytest.mark.parametrize("theme", THEMES)
def test_our_stories_are_files_that_anybody_could_have_written(theme):
    own = theme_from(Path(__file__).parents[2] / f"cluedose/stories/{theme}.toml")
    for lang in LANGUAGES:
        assert labels(own, lang) == labels(theme, lang)
    assert labels(theme, "en") != labels(theme, "sv")
    assert set(story_of(theme).pictures) == set(STANDARD.cards)


def test_every_built_in_picture_is_drawn_and_the_others_show_an_initial():
    assert len({icon_svg(card, theme) for theme, card in pictures().values()}) == len(pictures())
    initials = [re.search(r">(.)</text>", icon_svg(card, SOCKS))[1] for card in STANDARD.suspects]
    assert initials == list("PGÅD5L")


def test_names_stay_text_on_the_board():
    table = {"title": "t", "story": "s", "suspects": list("abcdef"), "weapons": list("ghijkl")}
    theme = code_of(table | {"rooms": [f"<i>&{n}" for n in range(9)]})
    drawn = ElementTree.fromstring(house_svg(manor(), game_deck(theme=theme), "en"))
    assert {f"<i>&{n}" for n in range(9)} <= set(drawn.itertext())


@pytest.mark.parametrize("screen", [screens.play, screens.puzzles, screens.worksheets])
def test_the_environments_file_holds_on_screen(screen, monkeypatch):
    monkeypatch.setenv("CLUEDOSE_THEME", str(FILE))
    assert "The <great> sock & shoe mystery" in user.words(screen())


def test_a_puzzle_and_the_notepad_are_told_in_it(monkeypatch, capsys):
    assert main(["puzzle", "owl", "--theme", str(FILE)]) == 0
    assert "One sock is missing" in capsys.readouterr().out
    monkeypatch.setenv("CLUEDOSE_THEME", str(FILE))
    notepad = screens.notepad()
    assert "Big spoon" in user.words(notepad) and "Revolver" not in user.words(notepad)
    screens.puzzles(code="owl")
    assert "Granny" in user.words(screens.puzzles())


def test_a_teachers_exercise_is_told_in_it_and_our_lessons_keep_their_own(monkeypatch):
    monkeypatch.setenv("CLUEDOSE_THEME", str(FILE))
    own = "players: Ada, Bo\nBo has Granny\n? Granny\n---\nplayers: Ada, Bo\nBo has Peg\n? Peg"
    assert "Is Granny in the envelope?" in user.words(lessons.exercise(own))
    assert "sock" not in (said := user.words(lessons.exercise(lessons.case("hunches"))))
    assert "Granny" not in said


@pytest.mark.parametrize("line", ["Ada har Rektorn, NO-salen", "Ada har NO-salen, Rektorn"])
def test_a_hyphen_in_a_cards_name_is_no_minus_sign(line):
    known = deduce(f"tema: school\nspelare: Ada, Bo\n{line}")
    assert known.probability("kitchen", "Ada") == known.probability("plum", "Ada") == 1


def test_a_story_that_was_pasted_with_its_fence_is_read():
    assert theme_in(b"```toml\n" + FILE.read_bytes() + b"```\n") == SOCKS
