import random
import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cluedose import CluedoseError, NotesError, deduce
from cluedose.engine.notes.entries import (
    Accusation,
    FaceUp,
    Hand,
    Holding,
    Notes,
    OneOf,
    Suggestion,
)
from cluedose.engine.notes.reading import decode, find_card, find_holder, read
from cluedose.engine.notes.text import LONGEST_LINE, MOST_BYTES, MOST_CHARACTERS, MOST_LINES
from cluedose.engine.rules.cards import SMALL, STANDARD, Deck
from cluedose.engine.rules.dealing import check_names, plain_name
from cluedose.words import LANGUAGES
from tests.engine.deduction.positions import deck_of, random_notes

TABLE = "players: Ada 5, Bo 5, Cy 4, Di 4\nme: Ada\n"
NOTES = TABLE + (
    "hand: plum, blue, dagger, revolver, hall\n"
    "Ada suggests green, dagger, library; Cy shows library\n"
    "Bo suggests red, lead pipe, kitchen; Di shows\n"
    "Cy suggests white, wrench, study; nobody shows\n"
    "Di accuses red, rope, lounge; wrong\n"
    "Bo has black\n"
    "envelope lacks red, rope\n"
)
SWEDISH = """\
Spelare: Ada 5, Bo 5, Cy 4 och Di 4
Jag: Ada
Hand: professor Plommon, fru Blå, kniven, pistolen och hallen
Jag misstänkte fröken Grön med en kniv i biblioteket. Cy visade mig biblioteket.
Bo misstänker röd, blyrör, kök; Di visar ett kort
Cy frågade om fru Vit i arbetsrummet med skiftnyckeln – ingen kunde visa något
Di anklagade överste Röd, repet, salongen; det var fel
Bo hade herr Svart
Kuvertet har inte röd eller rep
"""
RED_ROPE_HALL = ("red", "rope", "hall")


def facts(notes):
    return replace(notes, lines=()), [line.entry for line in notes.lines]


def every_kind_of_line(deck, players):
    (a, b, *_), trio = players, deck.trios[-1]
    sizes = (2, len(deck.cards) - 6) + (0,) * (len(players) - 2)
    entries = [Hand(deck.cards[:2]), FaceUp(deck.cards[2:3]), Holding("envelope", trio, False)]
    for one, other in zip(players, (*players[1:], a), strict=True):
        entries += [Suggestion(one, trio, other, shown) for shown in (None, *trio)]
        entries += [Suggestion(one, trio, None), Accusation(one, trio, one == b)]
        entries += [Holding(one, deck.cards, has) for has in (True, False)] + [OneOf(one, trio)]
    return Notes(deck, tuple(players), sizes, a).plus(*entries)


@pytest.mark.parametrize("deck", [STANDARD, SMALL, STANDARD.themed("cake"), deck_of(9, 9, 12)])
@pytest.mark.parametrize("players", range(2, 7))
def test_what_is_written_reads_back(deck, players):
    for seed in range(2):
        notes = random_notes(seed, players, 15, deck, seated=seed % 2, extras=True)
        assert read(notes.text()) == notes
        # A comment sends each line the long way, which must agree with the quick one.
        assert read(notes.text().replace("\n", " # checked\n")) == notes


@pytest.mark.parametrize(
    "players",
    [
        ("rope", "shows", "me", "I", "has", "suggests"),
        ("Fru Vit", "Mrs White", "Åsa", "Asa", "players", "hand"),
        ("a # b", "x; y, z", 'say "hi"', "back\\slash", "two\nlines", "me: 3"),
        ("🙂", "<b>", "$x$", "n" * 256, "🙂" * 256, " Ada "),
        ("no one", "none", "and", "7", "Turn", "wrong"),
        ("red", "the", "Ann", "Ann Marie", "!!!", "passes"),
    ],
)
def test_any_names_read_back(players):
    for seat in range(len(players)):
        notes = every_kind_of_line(STANDARD, players[seat:] + players[:seat])
        assert read(notes.text()) == notes
        assert read(notes.text().replace("\n", " \r\n")) == notes  # by the grammar alone


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.text(min_size=1, max_size=8), min_size=2, max_size=4),
    st.lists(st.text(min_size=1, max_size=8), min_size=9, max_size=9, unique_by=plain_name),
)
def test_any_players_and_cards_read_back(players, names):
    try:
        check_names(players)
    except CluedoseError:
        assume(False)
    ids = tuple(name.lower() for name in names)
    assume(all(name.strip() for name in names) and len(set(ids)) == 9)
    labels = tuple((card, name) for card, name in zip(ids, names, strict=True) if card != name)
    notes = every_kind_of_line(Deck(ids[:3], ids[3:6], ids[6:], labels=labels), players)
    assert read(notes.text()) == notes


def numbered(text, mark):
    return "\n".join(mark.format(n) + line for n, line in enumerate(text.splitlines(), 1))


def without_dots(text):
    return text.translate(str.maketrans("åäöÅÄÖ", "aaoAAO"))


@pytest.mark.parametrize(
    "text",
    [
        NOTES.replace(" ", "  \t").replace("\n", " \n\n   "),
        NOTES.replace(" ", "\u00a0"),
        NOTES.replace(", ", ",").replace("; ", ";").replace(": ", ":"),
        NOTES.replace(",", ""),
        *(NOTES.replace("\n", end) for end in ("\r\n", "\r", "\u2028", ".\n")),
        *(NOTES.replace(";", mark) for mark in (" -", " –", " —", ".", ",", ":", " ->", "")),
        *(numbered(NOTES, mark) for mark in ("{}. ", "{}) ", "({})", "{} ", "- ", "* ", "•\t")),
        *(numbered(NOTES, mark) for mark in ("Turn {}: ", "20:1{} ", "[20.1{}] ", "a) ", "- [x] ")),
        "".join(f'"{line}"\n' for line in NOTES.splitlines()),
        NOTES.replace("\n", " // sure\n"),
        *(NOTES.replace(":", mark) for mark in (" -", " =")),
        NOTES.replace("dagger, revolver", "dagger,\n    revolver"),
        NOTES.replace("Ada 5,", "Ada 5 (me),").replace("me: Ada", ""),
        NOTES.replace("Ada 5, Bo 5, Cy 4, Di 4", "\n1. Ada 5\n2. Bo 5 # Dad\n3. Cy 4\n4. Di 4"),
        NOTES.replace(" suggests", ":").replace("Ada:", "Me:"),
        *(
            f"{title}\n{NOTES}"
            for title in (
                "Friday’s game",
                "Cluedose 2026-03-14\n========",
                "Game night: 12 May\nAt Grandma's",
                "Murder in the library",
                "Ada and Bo play detectives",
                "Ada's notes",
                "Mina anteckningar",
                "My Cluedose notes",
                "version: 1",
                "\ufeff",
            )
        ),
        NOTES.replace("suggests", "suggested").replace("shows", "showed").replace("has", "had"),
        NOTES.replace("nobody", "no one").replace("accuses", "accused").replace("lacks", "lacked"),
        NOTES.replace("nobody", "No-one").replace("lead pipe", "pipe").replace("wrench", "spanner"),
        NOTES.replace("dagger", "knife").replace("revolver", "gun").replace(" 5,", " (5 cards),"),
        SWEDISH,
        without_dots(SWEDISH),
        SWEDISH.replace("ö", "oe").replace("ä", "ae").replace("å", "aa"),
        unicodedata.normalize("NFD", SWEDISH),
    ],
)
def test_typed_notes_mean_the_same(text):
    assert facts(read(text)) == facts(read(NOTES))


@pytest.mark.parametrize("text", [NOTES, SWEDISH])
@pytest.mark.parametrize("case", [str.upper, str.lower, str.title, str.swapcase])
def test_any_letter_case(text, case):
    assert read(case(text)).text().lower() == NOTES.lower()


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Bo suggested Colonel Red in the hall with the rope. Di showed a card.", ("Bo", "Di")),
        ("Bo suggests it was Col. Red, with a rope, in the hall; no one could show", ("Bo", None)),
        ("bo asks hall rope red cy shows", ("Bo", "Cy")),
        ("Bo asked red/rope/hall? Cy and Di pass, I show the rope", ("Bo", "Ada", "rope")),
        ("I suggest red, rope and hall, and Bo shows me Colonel Red", ("Ada", "Bo", "red")),
        ("Bo suggests red, rope, hall; Cy shows (rope) to Bo  # I peeked", ("Bo", "Cy", "rope")),
        ("Bo suggests red, rope, hall; everyone passes", ("Bo", None)),
        ("Bo suggests red, rope, hall; Cy passes, Di passes, I pass", ("Bo", None)),
        ("Bo asked red, rope, hall. Nobody had any.", ("Bo", None)),
        ("Bo asked red, rope, hall - no answer", ("Bo", None)),
        ("Then Bo said red, rope, hall; Cy couldn't show, Di had one", ("Bo", "Di")),
        ("Bo thinks red, rope, hall; disproved by Cy", ("Bo", "Cy")),
        ("Sedan frågade Bo om röd, rep, hall. Cy visade inget, Di visade ett av dem", ("Bo", "Di")),
        ("Bo tror att det var röd med repet i hallen; ingen kunde", ("Bo", None)),
    ],
)
def test_whole_sentences(line, entry):
    asker, *answer = entry
    assert read(TABLE + line).lines[0].entry == Suggestion(asker, RED_ROPE_HALL, *answer)


@pytest.mark.parametrize(
    "line", ["Bo has no rope", "Bo doesn’t have the rope", "Bo hasn't rope", "Bo har inte repet"]
)
def test_a_denial_is_never_read_as_having(line):
    assert read(TABLE + line).lines[0].entry == Holding("Bo", ("rope",), False)


@pytest.mark.parametrize(
    ("line", "means"),
    [
        ("I glimpsed Bo’s rope", "Bo has rope"),
        ("Jag såg Bos rep", "Bo has rope"),
        ("I saw that Bo hasn't got the rope", "Bo lacks rope"),
        ("Bo showed me the rope", "Bo has rope"),
        ("Bo's cards: rope, hall", "Bo has rope, hall"),
        ("Bo har inte repet och inte dolken", "Bo lacks rope, dagger"),
        ("The rope is in the envelope", "envelope has rope"),
        ("Repet ligger inte i kuvertet", "envelope lacks rope"),
        ("Bo wrongly accused red, rope, hall", "Bo accuses red, rope, hall; wrong"),
        ("Bo anklagade röd, rep, hall, fel, åkte ut", "Bo accuses red, rope, hall; wrong"),
        ("Bo accused red, rope, hall and won", "Bo accuses red, rope, hall; right"),
    ],
)
def test_facts_and_accusations_in_other_words(line, means):
    assert read(TABLE + line) == read(TABLE + means)


@pytest.mark.parametrize(
    "players",
    [
        " Ada (red), Bo (Mrs White), Cy (clockwise)",
        " Ada, Bo, Cy (6 cards each)",
        " Ada/Bo/Cy",
        "\n- Ada\n- Bo\n- Cy",
        " Ada, Bo, Cy\nme:",
    ],
)
def test_what_stands_around_the_names_is_no_part_of_them(players):
    assert read(f"players:{players}") == Notes(STANDARD, ("Ada", "Bo", "Cy"), (6, 6, 6))


def test_a_player_called_me_is_me_only_with_a_hand():
    assert read("spelare: jag, Bo, Cy\nhand: röd, blå, vit, rep, kök, hall").me == "jag"
    assert read("players: me 9, Bo 9").me is None


def test_a_word_like_no_other_is_answered_in_the_language_of_the_message():
    with pytest.raises(NotesError) as caught:
        read(TABLE + "Bo xxxxs rope")
    assert "“has”" in caught.value.say("en")
    assert "”saknar”" in caught.value.say("sv")


def test_a_boxs_own_cards_in_definite_and_indefinite_form():
    notes = read("vapen: Yxan, hammare, rep\nspelare: Ada 8, Bo 7\nBo har yxa och hammaren")
    assert notes.lines[0].entry.cards == ("yxan", "hammare")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding(encoding):
    assert decode(SWEDISH.encode(encoding)) == SWEDISH


def test_lines_keep_their_numbers():
    notes = read(f"A title\n\n# a comment\n{TABLE}\r\n7. Bo has rope\rBo has red")
    assert [line.number for line in notes.lines] == [7, 8]


def test_sizes_may_be_left_out_when_the_cards_divide():
    assert read("players: Ada, Bo and Cy").sizes == (6, 6, 6)
    assert read("players: Ada Bo Cy Di\nface up: rope, study").sizes == (4, 4, 4, 4)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Bo suggests red, rpoe, hall; Cy shows", "“rpoe”. The nearest is “rope”"),
        ("Bo has dinning room", "“dinning room”. The nearest is “dining room”"),
        ("Bob has rope", "“Bob”. The nearest is “Bo”"),
        ("Bo suggests red, rope, hall; Cyy shows", "“Cyy”. The nearest is “Cy”"),
        ("Bo sugests red, rope, hall; Cy shows", "“suggests”"),
        ("Bo suggests red, rope, hall; Cy shws", "“shows”"),
        ("Bo suggests red, blue, hall; Cy shows", "Colonel Red and Mrs Blue are two cards of one"),
        ("Bo suggests red, rope, hall, study; Cy shows", "two cards of one kind"),
        ("Bo suggests red, rope; Cy shows", "Missing: room"),
        ("Bo suggests red, rope, hall", "The answer is missing"),
        ("Bo suggests red, rope, hall; Cy shows study", "was not asked for"),
        ("Bo suggests red, rope, hall; Cy shows rope, red", "“red” is left over"),
        ("Bo suggests red, rope, hall; Cy shows nothing", "The answer is missing"),
        ("Bo suggests red, rope, hall; Cy did not show", "The answer is missing"),
        ("Bo suggests red, rope, hall; Cy visar inte", "The answer is missing"),
        ("Bo suggests red, rope, hall; Cy", "The answer is missing"),
        ("Bo suggests red, rope, hall; shown by", "The answer is missing"),
        ("Bo guesses red, rope, hall; wrong", "Only an accusation"),
        ("Bo: red, rope, hall", "must be followed by"),
        ("Bo and Cy lack rope", "one player"),
        ("Bo has rope. Cy has red.", "“Cy has red” is left over"),
        ("Bo lacks rope, not red", "“not red” is left over"),
        ("Bo probably has rope", "leave out “probably”"),
        ("Bo har nog repet", "leave out “nog”"),
        ("I glimpsed her rope", "Whose card"),
        ("nobody has rope", "“envelope has”"),
        ("Bo has koekt", "nearest is “Köket”"),
        ("Bo suggests red, rope, hall; Cy shows; Di shows", "More than one player shows"),
        ("Bo suggests red, rope, hall; Di passes, Cy shows", "Di cannot have passed"),
        ("Bo suggests red, rope, hall; Cy passes", "The answer is missing"),
        ("Bo suggests red, rope, hall; Bo shows", "their own suggestion"),
        ("Bo suggests red, rope, hall; nobody shows rope", "cannot have been shown"),
        ("Bo suggests red, rope, hall; envelope shows", "only have or lack"),
        ("Bo accuses red, rope, hall", "“right” or “wrong”"),
        ("Bo accuses red, rope, hall; wrnog", "nearest known word is “wrong”"),
        ("Bo has rope or red", "Only what is certain"),
        ("Bo has rope/red", "Only what is certain"),
        ("Bo has rope?", "Only what is certain"),
        ("Bo has rope but not red", "“but not"),
        ("Bo has", "No card"),
        ("hand: red, rope", "lists 2 cards, but the hand size of Ada is 5"),
        ("hand: red, rope, rope, hall, study", "The rope is listed twice"),
        ("hnad: red", "nearest known word is “hand”"),
        ("players: Ada, Bo", "already given on line 1"),
        ("version: 2", "Upgrade"),
        ("theme: pirates", "no theme called “pirates”"),
        ("What a game", "No player is called"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(line, said):
    with pytest.raises(NotesError, match=re.escape(said)) as caught:
        read(f"{TABLE}{line}\nBo has black\n")
    assert caught.value.line == 3
    assert caught.value.say("sv").startswith("Rad 3: ")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "who plays"),
        ("Friday\nplayres: Ada, Bo", 2, "“players:”"),
        ("\nplayers: Ada 5, Bo 5, Cy 4, Di 5", 2, "add up to 19, but 18"),
        ("players: Ada 9, Bo 9\nface up: rope", 1, "add up to 18, but with 1 face up, 17"),
        ("players: Ada, Bo, Cy, Di", 1, "cannot be dealt evenly"),
        ("players: Ada 9, Bo", 1, "Bo has no hand size"),
        ("players: Ada 18", 1, "2 to 10"),
        ("players: Ada, ADA", 1, "Two players"),
        ("players: Ada, nobody", 1, "already means"),
        ('players: "Ada, Bo', 1, "never closed"),
        ("players: Ada, Bo\nme: Eda", 2, "nearest is “Ada”"),
        ("players: Ada, Bo\nhand: rope", 2, "Whose hand"),
        ("players: Ada, Bo\nI have rope", 2, "Who is “I”"),
        ("players: Åsa, Äsa\nAsa has rope", 2, "could mean"),
        ("weapons: Rope, rope\nplayers: Ada, Bo", 1, "Two cards"),
        ("weapons: hall, rope\nplayers: Ada, Bo", 1, "Two cards"),
        ("players: Ada (me), Bo (me)", 1, "Two players are marked"),
        ("players: Ada (me), Bo\nme: Bo", 2, "Two players are marked"),
        ("players:\nAda\nBo\nBo hsa rope", 4, "“hsa”"),
        ("weapons: axe, bat and rope\nplayers: Ada 8, Bo 7", 1, "“bat and rope” is read as one"),
        ("players: Ada, Bo\nweapons: axe bat rope", 2, "“axe bat rope” is read as one"),
        ("rooms:\nplayers: Ada, Bo", 1, "No card"),
    ],
)
def test_a_heading_that_does_not_add_up(text, line, said):
    with pytest.raises(NotesError, match=re.escape(said)) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "line",
    [
        "Bo has rpoe",
        "Bob has rope",
        "Bo hsa rope",
        "Bob hsa rope",
        "Bo hsa rpoe",
        "Zed has a banana",
        "Bo sugests red, rope, hall; Cy shws",
        "red, rope, hall",
        "face up rope",
        "fcae up: rope",
        "mee: Ada",
        "em: Ada",
        "wepons: Knife, Axe",
    ],
)
def test_a_mistyped_clue_on_top_is_no_title(line):
    with pytest.raises(NotesError) as caught:
        read(f"{line}\nplayers: Ada, Bo, Cy\n")
    assert caught.value.line == 1


def test_a_boxs_own_names_win_and_show_as_typed():
    notes = read(
        "suspects: Miss Scarlet, Mr Green, Mrs. Peacock\n"
        "weapons: Knife, Dagger, Pistol, Rope\n"
        "rooms: Spa, Patio, Guest House, Källare\n"
        "players: Ada, Bo\n"
        "Ada suggests Scarlet with the knife in the guesthouse; Bo shows\n"
        "Bo has green, dagger, gun, repet, mrs peacock, kallaren\n"
    )
    assert [line.entry.cards for line in notes.lines] == [
        ("miss scarlet", "knife", "guest house"),
        ("mr green", "dagger", "pistol", "rope", "mrs. peacock", "källare"),
    ]
    shown = [notes.deck.label(card, "sv") for card in ("knife", "mr green", "rope")]
    assert shown == ["Knife", "Mr Green", "Repet"]
    assert read(notes.text()) == notes


def test_a_theme_lends_its_names():
    notes = read("tema: tårta\nplayers: Ada, Bo\nBo has the whisk, gaffel, wrench")
    assert notes.deck == STANDARD.themed("cake")
    assert notes.lines[0].entry.cards == ("rope", "dagger", "wrench")


def test_one_name_at_a_time():
    notes = read(TABLE)
    assert [find_card(word, STANDARD) for word in ("the Pipe", "KÖK")] == ["lead pipe", "kitchen"]
    assert [find_holder(word, notes) for word in ("bo", "jag", "Kuvertet")] == [
        "Bo",
        "Ada",
        "envelope",
    ]
    with pytest.raises(CluedoseError, match="nearest is “rope”"):
        find_card("ropes", STANDARD)


@pytest.mark.parametrize(
    "text",
    [
        TABLE + "\n" * MOST_LINES,
        TABLE + "#" * (LONGEST_LINE + 1),
        TABLE + ("#" * 999 + "\n") * (MOST_CHARACTERS // 1000),
    ],
    ids=["lines", "one line", "characters"],
)
def test_past_the_limits(text):
    with pytest.raises(NotesError, match="The limit is"):
        read(text)


def test_what_is_no_text():
    for data in (b"x" * (MOST_BYTES + 1), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", b"\xff\xfe\x00"):
        with pytest.raises(NotesError):
            decode(data)
    with pytest.raises(NotesError, match="not plain text"):
        decode(rb"{\rtf1\ansi players: Ada, Bo}")
    with pytest.raises(NotesError):
        read(None)


@pytest.mark.filterwarnings("ignore:Line")
def test_fuzz_gives_an_answer_or_one_of_our_errors():
    chance = random.Random(3)
    small = random_notes(1, 3, 5, SMALL, extras=True).text()
    scraps = re.findall(r"\w+|\W", NOTES + SWEDISH + small) + list('"\\#“”?/(){}\0\ud800²٣🙂')
    outcomes = set()
    for _ in range(2500):
        parts = re.findall(r"\w+|\W", chance.choice((NOTES, SWEDISH, small)))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(parts))
            parts[at : at + chance.randint(0, 2)] = chance.choices(scraps, k=chance.randint(0, 2))
        try:
            assert deduce("".join(parts)).deals > 0
            outcomes.add("answer")
        except CluedoseError as error:
            assert all(error.say(lang) for lang in LANGUAGES)
            outcomes.add(type(error).__name__)
    assert outcomes == {"answer", "NotesError", "Contradiction"}
