"""What people type is read as they meant it, refused with its cause, or named in a warning."""

import json
import re
from pathlib import Path

import pytest

from cluedose import NotesError, deduce
from cluedose.cli.main import main
from cluedose.engine.notes.reading import line_by_line, read, whole_lines
from cluedose.words import LANGUAGES

TABLE = "players: Ada 6, Bo 6, Cy 6\nme: Ada\n"
BOX = (
    "suspects: Doctor Oak, Colonel Mustard, Miss Heather\nrooms: the Old Mill, Trophy Room, hall\n"
)
BOX += "players: Alice 3, Alfred 3, Grandma Sue 3\n"
TURN = "Ada suggests red, rope, hall; "
TYPED = Path(__file__).parents[4] / "shared" / "cases" / "typed"


def each(table):
    return [(typed, result) for result, lines in table.items() for typed in lines]


def meant(text):
    return read(text).text()


MEANS = {
    "Cy has one of red, rope, hall": [
        "Cy showed one: red, rope, hall",
        "Cy showed me one of red, rope or hall",
        "Cy showed 1 of red, rope, hall",
        "Cy showed a card (red, rope, hall)",
        "Cy showed for red rope hall",
        "Cy disproved red, rope, hall",
        "Cy had at least one of red/rope/hall",
        "Cy visade ett: röd, rep, hall",
        "Cy har ett av röd, repet eller hallen",
        "Cy motbevisade röd, rep o hall",
        "Cy hade kort på röd, rep, hall",
        "Cy visade på röd, rep, hall",
        "Cy has one of:\n- red\n- rope\n- hall",
    ],
    "Bo lacks red, rope, hall": [
        "Bo passed on red, rope, hall",
        "Bo couldn’t show red, rope, hall",
        "Bo passade på röd, rep och hall",
        "Bo doesn't have any of red, rope or hall",
        "Bo lacks -red, -rope, -hall",
        "Bo has no card: red, rope, hall",
        "7:42 pm Bo couldn't disprove red, rope, hall",
    ],
    "Bo has rope, dagger": [
        "Bo har ett rep och en dolk",
        "Bo showed me the rope and the knife",
        "Bo has +rope, +dagger",
        "Bo has:\n- rope # seen\n- knife",
        "**Bo har:**\n  * repet\n  * dolken",
        "kl 19.42 Sen visade Bo mig repet och kniven",
        "Bo has - rope - dagger!",
        "| Bo | has | rope | dagger |",
    ],
    TURN + "Cy shows rope": [
        "Ada,red,rope,hall,Cy,rope",
        "3;Jag;Röd;Rep;Hall;Cy;Rep;;",
        '"Ada","red","rope","hall","Cy","rope"',
        "Ada\tred\trope\thall\tCy\trope",
        "Ada   red   rope   hall   Cy   rope",
        "Ada ➡️ red rope hall ➡️ Cy (rope)",
        "Me: red rope hall, Cy rope",
        "I asked “red, rope, hall” — Bo didn’t have it, Cy had the rope",
        "I asked ‘red, rope, hall’. Rope shown by Cy.",
        "- I asked red, rope, hall\n\n  - Bo passed\n  - Cy showed me the rope",
        "Ada: red, rope, hall\nBo: no\nCy: rope",
        "I asked:\n- red\n- rope\n- hall\n- Cy showed rope",
        "Ada asks red, rope, hall -Cy shows -rope",
        "Ada asks -red, rope, hall; Cy shows rope",
        "I asked red, rope, hall and got the rope from Cy",
        "Jag frågade röd, rep, hall\nJag fick se repet av Cy",
        "Jag frågade röd, rep, hall. Bo sa nej och då visade Cy repet",
        "| # | Who | Suspect | Weapon | Room | Shown by | Card |\n"
        "|--|:-|\n|1|Ada|red|rope|hall|Cy|rope|",
        "Vem;Person;Vapen;Rum;Visade;Kort\n;;;;;\nAda;Röd;Rep;Hall;Cy;Rep",
    ],
    TURN + "Cy shows": [
        "Player,Suspect,Weapon,Room,Shown by\nAda,red,rope,hall,Cy,",
        "Ada,red,rope,hall,Cy,-",
        "Ada,red,rope,hall,Cy,?",
        "Ada's turn: red, rope, hall. Bo couldn't, Cy could",
        "Ada frågar röd, rep, hall\nSvar: Cy",
        "Ada frågar röd, rep, hall. Det hade Cy",
        "Ada asks red, rope, hall -> Cy",
        "Ada asks red, rope, hall; Cy had it",
        "Ada frågar röd, rep, hall; Bo hade inte det, Cy hade ett",
        "Turns:\nAda asks red, rope, hall\n-> Cy",
    ],
    TURN + "nobody shows": [
        "Ada;red;rope;hall;Ingen;",
        "Ada red rope hall -> none",
        "Ada asks red, rope, hall\nBo passed\nCy passed\nNobody had it",
    ],
    "Cy suggests red, rope, hall; Ada shows rope": ["Cy asks red, rope, hall\nMe: rope"],
    "Cy suggests red, rope, hall; Bo shows": ["Cy frågar röd, rep, hall\nJag: nej\nBo: ja"],
    "Bo has revolver, rope": ["Bo has rev rope"],
    "Bo lacks dining room, library": ["Bo lacks dining library"],
    "Bo lacks red, dining room, hall": ["Bo lacks red dining hall"],
    "Ada accuses red, rope, hall; wrong": ["I accused red, rope, hall\nWrong!"],
}


@pytest.mark.parametrize(("typed", "means"), each(MEANS))
def test_clues_as_people_write_them(typed, means):
    assert meant(TABLE + typed) == f"{TABLE}{means}\n"


REFUSED = {
    "It is not clear what": [
        *(
            f"Bo has red, {card}"
            for card in ("-rope", "- rope", "rope -", "rope-", "!rope", "–rope")
        ),
        *(f"Bo has red {card}" for card in ("(rope)", "| rope", "-> rope", "~~rope~~", "❌")),
        "Bo has +red - rope",
        "Bo has red - rope, hall",
        "Bo has red – rope, hall",
        "Bo har r̶e̶p̶",
        "Bo lacks red, +rope",
        "Bo has:\n- red\n- -rope",
        TURN + "Cy shows -rope",
        "!Bo has rope",
        "face up: -rope",
        "Ada red rope hall -Bo",
        "Ada red rope hall Bo -",
        "Ada <- red rope hall <- Bo",
    ],
    "Only what is certain": [
        "Ada red rope hall Bo?",
        "Ada,red,rope,hall?,Bo",
        "Bo has rope, I think",
        TURN + "Cy had it?",
        TURN + "Bo/Cy shows",
    ],
    "left over": [TURN + "not Cy", "Bo doesn't have one of red, rope", "Ada,red,rope,hall,Bo,no"],
    "one of these cards, or all three": [
        "Cy showed red, rope, hall",
        "Cy visade röd, rep, hall",
        "Cy showed me red, rope, hall",
    ],
    "all of these cards": ["Bo showed me the rope in the hall", "Bo hade på röd, rep, hall"],
    "one card or two": ["Bo has dining hall", "Bo lacks red, billiard hall"],
    "take away the “#”": ["Turn #3 Bo has rope"],
    "A colon is missing": ["My cards are red, blue, plum, rope, hall, study"],
    "two cards or more": ["Cy has one of rope"],
    "must be followed by": ["Bo didn't show rope", "Ada,red,rope,hall,,"],
    "The answer is missing": [
        *(f"Ada asks red, rope, hall\n{line}" for line in ("Cy has rope", "Cy:", "**Cy**")),
        TURN + "Bo, Cy",
    ],
    "no question above it": ["Cy showed a card"],
    "The columns must be": [
        "Who,Suspect,Weapon,Room,Passed",
        "Showed;Person;Weapon;Room;Asked",
        "Card,Shown by,Room,Weapon,Suspect,Asker",
    ],
    "For another player": ["hand (Bo): red, blue, plum, rope, hall, study"],
    "“face down: 4”": ["face down has rope"],
    "needs the number": ["face down: 4?", "face down: rope", "face down: -4"],
    "If your box has other cards": [
        "Bo has Mr Green",
        "Bo has Professor Green",
        "Bo has Scarlet, Mrs Blue",
        "Bo has Rev Green",
    ],
}


@pytest.mark.parametrize(("typed", "said"), each(REFUSED))
def test_what_may_mean_something_else_is_refused(typed, said):
    with pytest.raises(NotesError, match=re.escape(said)) as caught:
        read(TABLE + typed)
    assert caught.value.line == 3


@pytest.mark.parametrize("line", ["Bo has " + "the " * 4000, "_ " * 9000], ids=["words", "marks"])
def test_an_endless_line_is_refused(line):
    with pytest.raises(NotesError):
        read(TABLE + line)


def test_a_fault_in_an_answer_is_told_on_its_own_line():
    with pytest.raises(NotesError, match=r"Line 4: .* only to the one who asks"):
        read(TABLE + "Bo asks red, rope, hall\nCy showed me the rope")


@pytest.mark.parametrize("name", ["Custard", "Colonel Custard", "Miss Violet", "Mrs Pheasant"])
def test_nothing_far_off_is_called_the_nearest(name):
    with pytest.raises(NotesError, match=f"“{name}”. If your box"):
        read(f"{TABLE}Bo has {name}")


SEATS = {
    "players: Ada 6, Bo 6, Cy 6": [
        "spelare: Ada, Bo o Cy",
        "SPELARE: Ada o Bo o Cy",
        "players: Ada, Bo, and Cy",
        "players: Ada, Bo n Cy",
        "players: Ada, Bo plus Cy",
        "players: Ada vs Bo vs. Cy",
        "spelare: Ada mot Bo mot Cy",
        "players: Ada (has 6 cards), Bo (has 6 cards), Cy (6)",
        "players: Ada -> Bo -> Cy",
        "Spelare;Ada;Bo;Cy;;",
        "Players, Ada, Bo, Cy, , ",
        "Spelare, Ada, Bo, Cy",
        "players:\n- [x] Ada\n- [x] Bo\n- [x] Cy",
        '"Players","Ada","Bo","Cy"',
        '"Spelare";"Ada";"Bo";"Cy";""\n"Vem";"Person";"Vapen";"Rum";"Visade"',
        "players - Ada Bo Cy\nTurns",
        "## Players\n\n- Ada\n- Bo\n- Cy",
        "## Players: Ada, Bo, Cy",
        "Spelare\nAda\nBo\nCy\nAnteckningar",
        "players:\n- Ada\n- Bo\n- Cy\n**Turns**",
    ],
    'players: "Player 1" 9, "Player 2" 9': [
        "players: Player 1, Player 2",
        "players: Player 1 (9), Player 2 (9)",
    ],
    "players: Ada 9, Bo 9": ["spelare: Ada (10 år), Bo (8 år)", "players: Ada 10 years, Bo 8 yrs"],
    "players: Andrea 9, Andreas 9\nAndrea has rope": [
        "players: Andrea, Andreas\nAndrea's card: rope"
    ],
    'players: "Dr No" 9, Bo 9': ["players: “Dr No”, Bo"],
    'players: "Anna-Lena" 9, "Pat O Brien" 9': ["players: Anna-Lena, Pat O Brien"],
    "players: Bo 6, Cy 6, me 6\nme: me": ["players: Bo, Cy and me"],
    "players: Bo 6, Cy 6, Ada 6\nme: Ada": ["players: Bo, Cy and me\nme: Ada"],
    'players: "Ann Marie Ek" 9, Bo 9\nme: "Ann Marie Ek"': [
        "players: Ann Marie Ek, Bo\nme: Ann Marie Ek"
    ],
    "players: Ada 9, Bo 9\n" + TURN + "Bo shows": [
        "players:\nAda\nBo\nAda,red,rope,hall,Bo",
        "players,Ada,Bo,\nAda red rope hall Bo",
    ],
    "players: Ada 7, Bo 7\nface up: red, rope, hall, study\n" + TURN + "nobody shows": [
        "players:\nAda,Bo\nface up:\nred,rope,hall,study\nAda,red,rope,hall,none"
    ],
    "players: Ada 7, Bo 7\nface down: 4\nface down has rope": [
        "face down: 4 cards\nplayers: Ada, Bo\nThe rope is face down",
        "spelare: Ada, Bo\ndolda kort: 4 st\ndolda kort har repet",
    ],
    'players: "face down" 9, Bo 9\nface down has rope': [
        'players: "face down", Bo\nface down has rope'
    ],
}


@pytest.mark.parametrize(("typed", "means"), each(SEATS))
def test_headings_as_people_write_them(typed, means):
    assert meant(typed) == means + "\n"


@pytest.mark.parametrize(
    "players",
    [
        *("Ada & Bo, Cy & Di", "Ada/Bo, Cy/Di", "Ada och Bo, Cy", "Ada & Bo and Cy & Di"),
        *("Ada, Bo or Cy", "Ada, Bo, Cy?", "Ada, Bo, Cy (not playing)", "Ada, Bo, Cy (moturs)"),
        "Ada, Bo, Cy (tittar på)",
    ],
)
def test_seats_in_doubt_are_refused(players):
    with pytest.raises(NotesError, match=r"Line 1: .*(hand of their own|certain)"):
        read(f"players: {players}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("players: Viktor, Bo\nVi har repet", "one player"),
        ("players: Allan, Bo\nAlla saknar repet", "one player"),
        ("players: Jona, Jonas, jag\nJag såg Jonas rep", "Jonas"),
        ("players: Ada, Bo\nBo has:\n+ red\n- rope", "Line 4"),
        ("players: me, Bo\nMe: rope", "must be followed"),
        ("Showed,Suspect,Weapon,Room,Asked\nPlayers,Ada,Bo", "The columns must be"),
    ],
)
def test_lines_that_only_seem_to_fit_are_refused(text, said):
    with pytest.raises(NotesError, match=said):
        read(text)


def test_a_clue_in_brackets_among_the_players_is_not_dropped():
    with pytest.raises(NotesError, match=r"Line 1: .*looks like a clue"):
        read("players: Ada, Bo (has the rope), Cy")


def test_a_short_form_must_fit_one_name():
    typed = "Ali asks Col. Mustard, rev, trophy; Grandma shows\nSue has Dr Oak, Old Mill"
    clues = "Alice suggests colonel mustard, revolver, trophy room; Grandma Sue shows\n"
    assert meant(BOX + typed) == meant(BOX + clues + "Grandma Sue has doctor oak, the old mill")
    for line, said in [("Al has rope", "could mean"), ("G has rope", "No player")]:
        with pytest.raises(NotesError, match=said):
            read(BOX + line)


@pytest.mark.parametrize(
    "line",
    [
        "Friday’s game",
        "Ada and Bo play",
        "# Players clockwise, with hand sizes.",
        "# Bo yawns",
        "# Bo has rope",
        "// Bo has rope",
        "# note: 1 Bo has rope",
        "#boardgames",
    ],
)
def test_other_titles_and_comments_are_skipped_in_peace(line):
    assert meant(f"{line}\n{TABLE}") == TABLE


def test_the_command_tells_each_line(tmp_path, capsys):
    text = f"Friday\n{TABLE}\nI asked red, rope, hall # hm\nCy showed\n# Bo has red\nBo has rope\n"
    (tmp_path / "notes.txt").write_text(text)
    assert main(["deduce", str(tmp_path / "notes.txt"), "--lines"]) == 0  # although they clash
    printed = capsys.readouterr().out
    assert "Ada asks about Colonel Red, the rope and the hall. Bo passes. Cy shows one" in printed
    assert "    6  Cy showed\n       = Read together with line 5.\n" in printed
    assert "# Bo has red\n       = A comment, which is skipped." in printed
    main(["deduce", str(tmp_path / "notes.txt"), "--lines", "--json"])
    assert [row["line"] for row in json.loads(capsys.readouterr().out)["lines"]] == [
        *(1, 2, 3, 5, 6, 7, 8)
    ]
    assert whole_lines(text)[4:6] == ["I asked red, rope, hall; Cy showed # hm", ""]


def test_every_kind_of_line_is_retold_in_every_language():
    text = "version: 1\ntheme: cake\nrooms: Spa, hall\nplayers: Ada, Bo\nme:\nface down: 1\n"
    text += "face up: red, blue\nBo has one of spa, rope\nface down lacks spa\n" + TURN + "none"
    for lang in LANGUAGES:
        assert len({told.meaning.say(lang) for told in line_by_line(text)}) == 10


@pytest.mark.skipif(not TYPED.is_dir(), reason="shared/cases is absent")
def test_the_typed_cases():
    def counts(path):
        known = deduce(path.read_text(encoding="utf-8"))
        return [[known.count(c, h) for h in known.notes.holders] for c in known.notes.deck.cards]

    cleans = sorted(TYPED.glob("*/*.clean.txt"))
    assert cleans
    for clean in cleans:
        typed = clean.with_name(clean.name.replace(".clean", ""))
        try:
            assert counts(typed) == counts(clean), typed.name
        except NotesError:
            assert typed.parent.name == "said", typed.name
