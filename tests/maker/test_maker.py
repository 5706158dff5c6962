"""The maker tells the truth about a case, keeps what is typed, and shares no answer."""

import random
from io import BytesIO
from itertools import permutations
from pathlib import Path

import pytest
from pypdf import PdfReader

from cluedose import CluedoseError, screens
from cluedose.engine.notes.entries import Suggestion, clockwise_from
from cluedose.engine.rules.cards import SMALL
from cluedose.engine.rules.chance import Chance
from cluedose.maker.case_draft import CaseDraft, verdict_on
from cluedose.puzzles.made import case_code, case_in, level_of
from cluedose.puzzles.puzzle import DECKS, LEVELS, puzzle
from cluedose.store.files import home
from cluedose.stories import story_of, theme_in
from tests.user import click, controls, html, labels, press, widgets, words

SAMPLES = Path(__file__).parents[1] / "samples"


def envelopes_by_brute_force(notes, without=None):
    """Try every deal of the nine cards. It knows only the rules of showing."""
    hand, *turns = (line.entry for line in notes.lines if line.number != without)
    me, *rivals = notes.players
    found = set()
    for envelope in SMALL.trios:
        rest = [card for card in SMALL.cards if card not in (*envelope, *hand.cards)]
        size = notes.sizes[0]
        for order in permutations(rest) if len(rest) == size * len(rivals) else ():
            held = {one: order[n * size :][:size] for n, one in enumerate(rivals)}
            if all(fits(turn, held | {me: hand.cards}, notes.players) for turn in turns):
                found.add(envelope)
    return found


def fits(turn: Suggestion, held, players):
    can_show = [p for p in clockwise_from(players, turn.asker) if set(held[p]) & set(turn.cards)]
    first = can_show[0] if can_show else None
    return first == turn.shower and (turn.shown is None or turn.shown in held[first])


def fair_case(seed, cards=9):
    chance = random.Random(seed)
    while True:
        case = CaseDraft.dealt(cards, 2 + seed % 2, Chance(seed, chance.random()))
        for _ in range(16):
            case.ask(
                chance.choice(case.players[:1] * 3 + case.players), chance.choice(case.deck.trios)
            )
            if verdict_on(case.notes("manor")).level:
                return case


@pytest.mark.parametrize("seed", range(20))
def test_the_solutions_left_and_the_spare_clues_are_those_of_brute_force(seed):
    chance, case = random.Random(seed), CaseDraft.dealt(9, 2 + seed % 2, Chance(seed))
    for _ in range(6):
        case.ask(chance.choice(case.players), chance.choice(SMALL.trios))
        case.hide(chance.choice(SMALL.cards))
        case.deal_again(Chance(seed))
        notes = case.notes("cake")
        verdict, left = verdict_on(notes), envelopes_by_brute_force(notes)
        assert verdict.left == left and case.hand("envelope") in left
        numbers = range(2, len(notes.lines) + 1)
        assert verdict.spare == {n for n in numbers if envelopes_by_brute_force(notes, n) == left}
        assert (verdict.level is not None) == (len(left) == 1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_made_case_is_graded_as_our_own_puzzles_are(level):
    for code in ("owl", "fox", "elk"):
        ours = puzzle(code, level, SMALL)
        assert level_of(ours.notes, ours.solution) == level


@pytest.mark.parametrize(("seed", "cards"), [(0, 9), (1, 9), (2, 9), (3, 9), (4, 21), (5, 21)])
def test_a_code_gives_the_case_back_and_a_slip_in_it_is_noticed(seed, cards):
    case = fair_case(seed, cards)
    code = case_code(case.notes("manor"))
    made = puzzle(code.upper().replace("0", "o"), 1, DECKS[9])
    assert (made.notes, made.solution) == (case.notes("manor"), case.hand("envelope"))
    assert made.code == code and made.steps
    for at in range(7, len(code)):
        if code[at] != "-":
            with pytest.raises(CluedoseError, match="wrong or missing"):
                case_in(code[:at] + ("x" if code[at] != "x" else "y") + code[at + 1 :])


def test_what_version_1_stored_opens():
    (home() / "maker").mkdir(parents=True)
    (home() / "maker/drafts.json").write_bytes((SAMPLES / "maker-v1.json").read_bytes())
    screen = screens.maker()
    assert field(screen, "Title").value == "Åsa’s story"
    press(screen, "Make a case")
    code = (SAMPLES / "case-code-v1.txt").read_text().strip()
    assert code in words(screen)
    assert puzzle(code, 1).solution == screen.session.case.hand("envelope")


def field(screen, label):
    return next(w for w in widgets(screen) if getattr(w, "description", "") == label)


def downloaded(screen, label):
    sent = []
    screen.download = lambda name, data, *_: sent.append(data)
    press(screen, label)
    return sent[0]


def test_a_story_is_typed_kept_downloaded_and_played():
    screen = screens.maker()
    field(screen, "Title").value = 'The "<b>" \\ case'
    field(screen, "Suspect 1").value = "Mrs Blue"
    assert "too like" in words(screen) and "Play it" not in labels(screen)
    screen = screens.maker()
    assert "too like" in words(screen)
    field(screen, "Suspect 1").value = "Åsa"
    field(screen, "Room 6").value = "<Attic>"
    press(screen, "Picture for <Attic>")
    press(screen, "Gym")
    assert "&lt;Attic&gt;" in html(screen, "cd-maker-board")
    story = story_of(theme_in(downloaded(screen, "Download the story")))
    assert (story.title.say(), story.pictures["library"]) == ('The "<b>" \\ case', "gym")
    assert story.name("library").say() == "“<Attic>”"
    press(screen, "Play it")
    press(screen, "Start the game")
    assert "<Attic>" in words(screen, "cd-maker-game")
    press(screen, "Make a story")
    press(screen, "Begin from: The vanished cake")
    press(screen, "No, keep it")
    assert field(screen, "Suspect 1").value == "Åsa"
    assert "Åsa" in words(screens.notepad())


def test_a_case_is_made_by_tapping_and_solved_by_a_friend():
    screen, chance = screens.maker("sv"), random.Random(1)
    press(screen, "Gör ett fall")
    for card in ("Fru Blå", "Repet", "Hallen"):
        press(screen, card)
    press(screen, "3. Ledtrådar")
    assert "8 lösningar" in words(screen) or "6 lösningar" in words(screen)
    for card in ("Fru Blå", "Repet", "Hallen"):
        click(next(one for one in controls(screen) if one.label.startswith(card)))
    assert "går att lösa" in words(screen)
    code = screen.session.code
    pages = PdfReader(BytesIO(downloaded(screen, "Skriv ut, med facit"))).pages
    assert ["Det var fru Blå" in page.extract_text() for page in pages] == [False, True], [
        p.extract_text() for p in pages
    ]
    friend = screens.puzzles("sv", code=code, level=4, cards=21)
    assert friend.session.solving.puzzle.solution == ("blue", "rope", "hall")
    assert "9 kort" in words(friend)
    seen = []
    for _ in range(150):  # Late presses too.
        seen += controls(screen, "cd-maker-case") + controls(screen, "cd-confirm")
        if "Skriv ut" not in (one := chance.choice(seen[-80:])).label:
            click(one)
    assert screens.maker().session.drafts == screen.session.drafts


def test_a_case_is_handed_in_with_its_story():
    session = screens.maker().session
    session.hand_in("cake")
    assert session.is_handed_in("cake") and not session.is_handed_in("school")
    session.hand_in("school")
    assert session.is_handed_in("school")
