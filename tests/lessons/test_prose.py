"""Every figure in the lessons' text, in both languages, is worked out again by the engine."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import comb, factorial, log2

import pytest

from cluedose import Game, arena, deduce
from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Holding
from cluedose.engine.rules.cards import STANDARD
from cluedose.lessons import case
from cluedose.lessons.grid_screen import squares_in
from cluedose.lessons.questions.bot_tasks import FINAL_GAMES
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.task_list import task
from cluedose.matches.results import wilson
from cluedose.notebook_files import cells_of, path_of
from cluedose.words import LANGUAGES, catalogue
from tests.lessons.course import cell, lesson, names_in, run, solved_in
from tests.lessons.other_worlds import minefields, sudokus

_NO_FIGURE = re.compile(
    r"<[^>]*>|\]\(.*?\)|`.*?`|(lesson|lektion|exercise|övning|clue|ledtråd|level|nivå) \d",
    re.IGNORECASE,
)


def figures(text, lang):
    text = _NO_FIGURE.sub("", text)
    text = text.replace(",", "") if lang == "en" else re.sub(r"(?<=\d) (?=\d{3})", "", text)
    found = re.findall(r"\d+(?:[.,/]\d+)?", text)
    return [Fraction(figure.replace(",", ".")) for figure in found]


def known(name, *clues):
    notes = notes_in(case(name))
    return Knowledge(notes.only(clues) if clues else notes)


def left(knowledge):
    """How many cards of each kind may be in the envelope."""
    kinds = knowledge.notes.deck.kinds.values()
    return [sum(bool(knowledge.count(card)) for card in cards) for cards in kinds]


def percent(share):
    return round(100 * Fraction(share), 1)


def cards(name):
    return len(known(name).notes.deck.cards)


def lesson_2():
    shrinking = [len(known("shrinking", 0, *range(1, n + 1)).envelopes()) for n in range(6)]
    return {
        "opening": [cards("strawberry table")],
        "shrinking-intro": shrinking[:1],
        "shrinking-answer": [*shrinking, shrinking[0], *left(known("shrinking", 0))],
        "learned": [cards("whole deck"), len(known("whole deck", 0).envelopes())],
    }


def lesson_3():
    return {"learned": [cards("quiet party")]}


def lesson_4():
    return {"opening": [cards("dominoes table")], "learned": [cards("master case")]}


def switching_wins(may_open):
    """Play each game twice, so that a host with two doors to choose from opens each once."""
    prizes = []
    for prize, toss in product("ABC", (0, -1)):
        if may_open([door for door in "BC" if door != prize])[toss] == "C":
            prizes.append(prize)
    return Fraction(prizes.count("B"), len(prizes))


def lesson_5():
    notes = names_in(lesson(5))["notes"]
    start, blank = deduce(notes), deduce("players: Ada, Bo, Cy")
    envelopes = [*left(blank), len(blank.envelopes()), *left(start), len(start.envelopes())]
    sizes = start.notes.sizes
    silence = deduce(notes + "Bo suggests red, rope, kitchen; nobody shows")

    # Bo picks by chance: each hand that he may have weighs one over its choices.
    shown, green, total = deduce(notes + "Bo has wrench").notes, 0, 0
    for holds in ((True, True), (True, False), (False, True), (False, False)):
        pairs = zip(("green", "study"), holds, strict=True)
        hands = Knowledge(shown.plus(*(Holding("Bo", (card,), has) for card, has in pairs)))
        green += Fraction(hands.count("green"), 1 + sum(holds))
        total += Fraction(hands.deals, 1 + sum(holds))
    habits, true_chances = (solved_in(lesson(5))[name] for name in ("habits", "true_chances"))
    by_habit = [true_chances(habit)["green"] for habit in list(habits.values())[:2]]
    assert by_habit == [Knowledge(shown).probability("green"), green / total]

    return {
        "count-intro": [*envelopes, sizes[1], sum(sizes[1:]), start.deals],
        "engine-intro": [k.probability("red") for k in (start, deduce(notes + "Bo has green"))],
        "chances-why": [percent(silence.probability("red")), 100],
        "habits-answer": list(map(percent, by_habit)),
        "monty-answer": [switching_wins(lambda doors: doors), switching_wins(lambda d: d[-1:])],
    }


def lesson_6():
    notes = names_in(lesson(6))["notes"]
    start = deduce(notes)
    envelopes, adviser = len(start.envelopes()), Adviser(start)
    after = (
        deduce(notes + "Ada suggests red, wrench, kitchen; nobody shows"),
        deduce(notes + "Ada suggests red, rope, kitchen; Bo shows rope"),
    )
    asked = (("plum", weapon, "kitchen") for weapon in ("wrench", "dagger", "rope"))
    # Bo picks by chance: a deal weighs one over the number of cards that he could have shown.
    weights = Counter()
    for deal in worlds(6):
        weights[deal["envelope"]] += Fraction(1, len(deal["Bo"] & {"red", "rope", "hall"}))
    real = {envelope: weight / weights.total() for envelope, weight in weights.items()}
    red = sum(chance for envelope, chance in real.items() if "red" in envelope)
    entropy = sum(chance * log2(1 / chance) for chance in real.values())
    counted = solved_in(lesson(6))["doubt"](worlds(6))
    return {
        "opening": [cards("last question")],
        "worlds-intro": [*left(start), envelopes, start.deals],
        "piles-intro": [len(list(permutations(range(3))))],
        "left-answer": [len(knowledge.envelopes()) for knowledge in after],
        "bit-intro": [envelopes, 1, log2(envelopes), envelopes, counted],
        "doubt-intro": [percent(red), round(Fraction(entropy), 2)],
        "compare-answer": [round(Fraction(adviser.question(trio).bits), 2) for trio in asked],
        "best-intro": [len(known("best of all").notes.deck.trios)],
        "learned": [cards("best in the manor"), len(STANDARD.trios)],
    }


def worlds(number):
    return names_in(lesson(number))["worlds"]


def lesson_7():
    names = dict(names_in(lesson(7)))
    run(task("crossing_out", None).model(), names)

    def wins(bot, rivals, games):
        return arena(names[bot], *["notepad"] * rivals, games=games, progress=False).bots[0].wins

    def enough(share):
        """The shortest match in the chart, by the lesson's count and by the arena's interval."""
        lengths = figures(re.search(r"for n in \((.*?)\)", cell(lesson(7), "luck-knobs"))[1], "en")
        matches = [(int(games) * share // 100, int(games)) for games in lengths]
        (games,) = {
            next(match[1] for match in matches if names["by_luck"](*match) < 0.025),
            next(match[1] for match in matches if wilson(*match)[0] > 0.5),
        }
        return games

    def passes(share, games):
        """How often a bot with this real chance gets a score that the lesson's rule believes."""
        least = next(n for n in range(games) if names["by_luck"](n, games) < 0.025)
        ways = (
            comb(games, n) * share**n * (100 - share) ** (games - n)
            for n in range(least, games + 1)
        )
        return round(100 * Fraction(sum(ways), 100**games))

    assert wilson(wins("Stubborn", 1, 10), 10)[0] < 0.5 < wilson(wins("Stubborn", 1, 100), 100)[0]
    assert passes(70, 100) == passes(60, 400)
    often = [70, 30, passes(70, 30), 60, 150, passes(60, 150), passes(70, 100), 100, 400]
    once, peeking = (names["fooled"](range(every, 401, every)) for every in (400, 20))
    return {
        "luck-question": [Fraction(100 - 95, 2), 70, 60],
        "luck-answer": [70, enough(70), 60, enough(60), *often, 95],
        "peeking-intro": [len(names["matches"]), len(names["matches"][0]), 20],
        "peeking-answer": [percent(once), Fraction(100 - 95, 2), 20, percent(peeking)],
        "match-intro": [100, 50],
        "match-answer": [10, wins("Stubborn", 1, 100)],
        "try-answer": [wins("Sleuth", 2, 90), wins("Sleuth", 1, 90)],
        "final-intro": [FINAL_GAMES],
    }


def lesson_8():
    small, names = known("night watch"), names_in(lesson(8))
    boxes = len(small.cards) * len(small.holders)
    shown = [row for row in names["rows"] if any(row) and not row[2]]
    return {
        "opening": [len(small.cards), cards("long night")],
        "follows-answer": [len(shown), len([row for row in shown if not row[0]])],
        "symbols-intro": [boxes, 2**boxes],
        "proves-intro": [cards("long night")],
        "sizes-intro": [small.notes.sizes[0]],
    }


def lesson_9():
    names = solved_in(lesson(9))
    clues = {square: digit for square, digit in squares_in(names["sudoku"]).items() if digit}
    assert clues == names["directors"]
    assert squares_in(re.search(r'"(.*?)"', cell(lesson(9), "desk"))[1].replace("\\n", "\n")) == (
        squares_in(names["sudoku"])
    )
    left = {spared: len(sudokus(clues | {spared: None})) for spared in clues}
    assert left.pop((4, 1)) == len(sudokus(clues)) == 1
    (mines,) = minefields(squares_in(names["field"]))
    years = factorial(20) // 10**9 // (365 * 24 * 3600)
    return {
        "opening": [1, len(names["digits"])],
        "boxes-intro": [len(names["digits"]) ** 3],
        "prove-answer": [min(left.values()), max(left.values())],
        "sweep-answer": [len(mines)],
        "explode-answer": [6, factorial(6), 10, factorial(10), 20, years],
    }


@cache
def worked_out(number):
    lessons = {2: lesson_2, 3: lesson_3, 4: lesson_4, 5: lesson_5, 6: lesson_6, 7: lesson_7}
    return (lessons | {8: lesson_8, 9: lesson_9}).get(number, dict)()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("number", [*range(1, 10), "8b"])
def test_every_figure_in_the_text_is_the_engines(number, lang):
    texts = (c for c in cells_of(path_of(lesson(number), lang)) if c["cell_type"] == "markdown")
    quoted = {text["id"]: figures(text["source"], lang) for text in texts}
    assert {name: found for name, found in quoted.items() if found} == worked_out(number)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_practice_game_counts_the_cards_right(lang):
    dealt = sum(Game(["Ada", "Bo", "Cy"], seed=1).view("Ada").hand_sizes.values())
    words, deck = catalogue(lang), len(STANDARD.cards)
    assert figures(words["practice.hand_size.ask"], lang) == [deck]
    assert figures(words["practice.hand_size.rule"], lang) == [deck, deck - dealt, dealt]


def test_the_simulated_peeking_is_near_its_exact_chance():
    names = names_in(lesson(7))
    going_on = Counter({0: Fraction(1)})  # The chance of each score, in matches not yet stopped.
    for games in range(20, 401, 20):
        scores = Counter()
        for wins, chance in going_on.items():
            for more in range(21):
                scores[wins + more] += chance * Fraction(comb(20, more), 2**20)
        going_on = Counter({n: p for n, p in scores.items() if not names["stands_out"](n, games)})
    assert float(names["fooled"](range(20, 401, 20))) == pytest.approx(
        1 - going_on.total(), abs=0.03
    )


def test_the_folded_answers_to_the_explorers_hold():
    together = [
        n for n in (3, 4) if known("clues together", 1, 2, n).verdict("hall", "Cy") == "has"
    ]
    assert together == [4]
    what_if = known("what if")
    assert [card for card in ("candlestick", "rope") if not what_if.count(card)] == ["candlestick"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pupils_doubt_is_the_entropy_of_the_envelope(lang):
    names = solved_in(path_of(lesson(6), lang))
    for pile in names["piles"](("red", "wrench", "kitchen")).values():
        assert names["doubt"](pile) <= log2(len(names["envelopes_in"](pile))) + 1e-9
    unlike = [{"envelope": frozenset(cards)} for cards in ("abc", "def")]
    assert names["doubt"](unlike) == 1  # the three kinds, each by itself, would add up to 3


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pupils_bits_are_the_coachs_and_the_bluff_is_never_best_there(lang):
    names = solved_in(path_of(lesson(6), lang))
    adviser = Adviser(deduce(names["notes"]))
    for suspect, weapon, room in adviser.known.notes.deck.trios:
        bits = names["bits"]((suspect, weapon, room))
        assert bits == pytest.approx(adviser.question((suspect, weapon, room)).bits, abs=1e-8)
        if weapon == "dagger":
            assert bits < adviser.question((suspect, "wrench", room)).bits


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pupils_filter_agrees_with_the_engine(lang):
    names = solved_in(path_of(lesson(5), lang))
    assert names["chance"]("red", "envelope", names["kept"]) == names["known"].probability("red")
    assert len(names["kept"]) == names["known"].deals < len(names["worlds"])
    switching = [names["update"](names["doors"], host)["B"] for host in names["hosts"].values()]
    assert switching == worked_out(5)["monty-answer"]
