import re
from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pypdf import PdfReader

from cluedose.cli.main import main
from cluedose.engine.notes.entries import Accusation, Hand
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.lessons.beliefs import belief_words, led_to
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions import logic
from cluedose.paper.box.cards import card_fronts
from cluedose.paper.page import Booklet, Printing
from cluedose.paper.questions import right_answer, solution_of
from cluedose.paper.unit import plans, whole_unit
from cluedose.paper.unit.periods import periods
from cluedose.stories import theme_from
from cluedose.words import LANGUAGES
from tests.paper.printed import as_pictured, assert_tidy, squeezed, story_file, words

DOCS = {"en": "docs/unit.pdf", "sv": "docs/sv/unit.pdf"}
REFRESH = " && ".join(
    f"uv run cluedose unit --lang {lang} --out {path} --force" for lang, path in DOCS.items()
)


@cache
def unit(lang, **options):
    return whole_unit(Printing(lang, **options))


@cache
def course(lang):
    return periods(lang, "cake")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pdf_under_docs_is_current(lang):
    path = Path(__file__).parents[2] / DOCS[lang]
    stored = PdfReader(path).metadata["/Keywords"]
    assert stored == unit(lang).digest, f"The unit's words have changed. Run: {REFRESH}"
    assert path.stat().st_size < 1_000_000


@pytest.mark.slow
@pytest.mark.parametrize("large", [False, True])
def test_the_longest_story_fits_the_shorter_paper_and_has_no_word_of_the_cake(tmp_path, large):
    pages = whole_unit(Printing("sv", "letter", large), theme_from(story_file(tmp_path))).pages
    assert large or len(pages) <= len(unit("sv").pages) + 1
    for page in pages:
        assert_tidy(page)
    assert not re.search("tårt|visp|sked|överste|fruBlå|köket", words(pages), re.I)


def test_a_story_whose_names_are_other_cards_ids_gets_the_same_answers(tmp_path):
    names = [card.title() for cards in STANDARD.kinds.values() for card in reversed(cards)]
    told = periods("en", theme_from(story_file(tmp_path, names)))
    for own, ours in zip(told, course("en"), strict=True):
        for part, questions in own.parts.items():
            expected = [question.asked_for() for question in ours.parts[part].values()]
            assert [question.asked_for() for question in questions.values()] == expected


def test_the_periods_use_all_21_cards_and_none_is_the_answer_in_more_than_4_of_16_puzzles():
    assert {card for period in course("en") for card in period.deck.cards} == set(STANDARD.cards)
    cases = [case for one in course("en") for cases in one.cases.values() for case in cases]
    assert len(cases) == 16
    assert max(Counter(card for case in cases for card in case.solution).values()) <= 4
    printed = words(unit("en").pages)
    for case in cases:
        assert {frozenset(d["envelope"]) for d in deals(case.notes)} == {frozenset(case.solution)}
        assert all(as_pictured(one, case.notes, "en") in printed for one in case.notes.lines)


def test_the_last_ticket_needs_more_than_counting_a_hand_and_has_a_proof_to_check():
    supposing, proof = course("en")[3].parts["ticket"].values()
    assert supposing.solve() == ("lacks",) and proof.solve() == ("3",)
    assert max(step.level for step in supposing.solution().proof) == 5


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_page_is_tidy_and_has_no_murder(lang):
    for page in unit(lang).pages:
        assert_tidy(page)
    assert not re.search("murder|dagger|revolver|mord|död|dolk|pistol", words(unit(lang).pages))


def test_the_pictures_are_grey():
    for grey in (True, False):
        figure = next(card_fronts(SMALL, Printing())).figure(grey)
        figure.set_dpi(20)
        (canvas := FigureCanvasAgg(figure)).draw()
        assert np.ptp(np.asarray(canvas.buffer_rgba())[..., :3], axis=2).any() != grey


def test_the_overview_gives_the_right_pages():
    pages = unit("en").pages
    listed = re.findall(
        r"plan(\d+),sheet(\d+),cases(\d+)and(\d+),exittickets(\d+)", words(pages[:1])
    )
    assert len(listed) == 4
    for number, at in enumerate(listed, 1):
        marks = ("Minutebyminute", "Case2", "casesA", "casesB", "Exitticket")
        for page, mark in zip(at, marks, strict=True):
            text = words([pages[int(page) - 1]])
            assert mark in text and re.search(f"(Period|ticket){number}", text)
    assert f"Page{len(pages)}haseveryanswer" in words(pages[:1])
    assert words(pages[-1:]).startswith("Key") and "Period4" in words(pages[-1:])
    assert "Thegamewithninecards" in words([pages[1]])  # "the rules on page 2"


def test_each_period_lasts_45_minutes_and_neighbours_have_different_answers():
    for period in course("en"):
        assert sum(period.minutes.values()) == 45
        assert [case.level for case in period.cases["A"]] == [period.number, period.number + 1]
        for a, b in zip(*period.cases.values(), strict=True):
            assert len(set(a.solution) & set(b.solution)) <= 1


def test_each_belief_shows_on_the_sheet_and_the_plan_says_where():
    for period in course("en"):
        plan = words(plans.plan(period, Printing()))
        for belief in period.beliefs:
            letters = [at for at, one in period.parts["sheet"].items() if led_to(belief, one)]
            signs = re.search(f"{squeezed(belief_words(belief).say())}(.*?)(ticket|Ask)", plan)[1]
            assert letters and re.findall(r"\w\)", signs) == letters


def deals(notes):
    """Every deal that fits, by the rule sheet alone."""
    players, size = notes.players, notes.sizes[0]
    mine, *turns = (line.entry for line in notes.lines)
    assert isinstance(mine, Hand)
    for envelope in notes.deck.trios:
        rest = set(notes.deck.cards) - {*envelope, *mine.cards}
        for order in permutations(rest) if not set(envelope) & set(mine.cards) else ():
            cards = (*mine.cards, *order)
            deal = {p: set(cards[n * size : (n + 1) * size]) for n, p in enumerate(players)}
            if all(could_happen(turn, deal, players) for turn in turns):
                yield deal | {"envelope": set(envelope)}


def could_happen(turn, deal, players):
    if isinstance(turn, Accusation):
        return any(set(turn.cards) & hand for hand in deal.values())
    seat = players.index(turn.asker)
    able = (p for p in players[seat + 1 :] + players[:seat] if deal[p] & set(turn.cards))
    return next(able, None) == turn.shower and (not turn.shown or turn.shown in deal[turn.shower])


def test_the_answers_are_those_of_trying_every_deal():
    checked = 0
    for period in course("en"):
        for question in (*period.parts["sheet"].values(), *period.parts["ticket"].values()):
            fitting = list(deals(question.notes))
            envelopes = {frozenset(deal["envelope"]) for deal in fitting}
            if isinstance(question, logic.Claim):
                ways = {question.fact.card in deal[question.fact.holder] for deal in fitting}
                expected = "Can’t know" if len(ways) == 2 else "Yes" if True in ways else "No"
            elif isinstance(question, logic.Solve):
                names = (period.deck.label(c) for c in period.deck.cards if c in min(envelopes))
                expected = ", ".join(names) if len(envelopes) == 1 else "Can’t know"
            elif question.form == "number":
                expected = str(len(envelopes))
            else:
                continue
            assert right_answer(question, "en") == expected
            checked += 1
    assert checked >= 24


def test_a_question_is_about_all_the_clues_that_its_sheet_shows():
    for period in course("en"):
        assert len({(q.case, q.notes.text()) for q in period.parts["sheet"].values()}) == 2
        assert len({q.notes.text() for q in period.parts["ticket"].values()}) == 1


@pytest.mark.parametrize("lang", ["en", pytest.param("sv", marks=pytest.mark.slow)])
def test_the_keys_with_reasons_have_every_question_of_lessons_1_to_4_and_a_reason_for_it(lang):
    keys = unit(lang, reasons=True).pages[len(unit(lang).pages) - 1 :]
    text = words(keys)
    for page in keys:
        assert_tidy(page)
    for exercise in grid_exercises():
        for question in exercise.questions(lang):
            reply = solution_of(question)
            reasons = [*reply.words, *reply.proof]
            assert reply.right and reasons
            for said in reasons:
                assert squeezed(said.say(lang)) in text


def test_the_command_writes_the_unit_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    def first_page_only(printing, theme):
        assert (printing, theme) == (Printing("sv"), "cake")
        return Booklet("Unit", unit("sv").pages[:1])

    monkeypatch.setattr("cluedose.cli.unit.whole_unit", first_page_only)
    command = ["unit", "--lang", "sv", "--out", str(path := tmp_path / "a.pdf")]
    assert main(command) == 0
    pdf = PdfReader(path)
    assert "Den försvunna tårtan" in pdf.pages[0].extract_text()
    path.write_bytes(b"mine")
    assert main(command) == 2
    assert "finns redan" in capsys.readouterr().err and path.read_bytes() == b"mine"
