"""Every step of every proof is put to a SAT solver, with only what the step cites."""

import json
from dataclasses import replace

import pytest
from pysat.solvers import Cadical153

from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import LEVEL, Fact, follows, prover
from cluedose.engine.deduction.proofs import why_they_clash
from cluedose.engine.notes.entries import (
    FACE_DOWN,
    Accusation,
    FaceUp,
    Hand,
    Holding,
    Notes,
    OneOf,
    Suggestion,
)
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES
from tests.engine.deduction.positions import deck_of, random_notes, told_notes, with_slip
from tests.engine.deduction.sat import Formula, deal_fits, satisfiable, verdicts


class Judge:
    """One solver for a position, in which each line is switched on only when it is cited."""

    def __init__(self, notes):
        self.formula = formula = Formula(notes.only(()))
        self.solver = Cadical153(bootstrap_with=formula.clauses)
        self.switch = {line.number: formula.top + line.number for line in notes.lines}
        self.seen = set()
        for line in notes.lines:
            for clause in formula.clauses_of(line.entry):
                self.solver.add_clause([-self.switch[line.number], *clause])

    def possible(self, lines, facts):
        cells = [self.formula.var[card, holder] * (1 if has else -1) for card, holder, has in facts]
        return self.solver.solve([self.switch[line] for line in lines] + cells)

    def check(self, steps, outer=()):
        visible = list(outer)
        for step in steps:
            given = frozenset(fact for at in step.uses for fact in visible[at].facts)
            assert all(0 <= at < len(visible) for at in step.uses)
            if (step, given) not in self.seen:
                self.seen.add((step, given))
                self.check_one(step, given, visible)
            visible.append(step)
        used = {at for step in steps for at in step.uses}
        assert used >= set(range(len(outer), len(visible) - 1))

    def check_one(self, step, given, visible):
        assert all(step.say(lang).endswith(".") for lang in LANGUAGES)
        if step.rule == "clash":
            assert not self.possible(step.lines, given)
        elif step.rule != "assume":
            assert step.facts
            for card, holder, has in step.facts:
                assert not self.possible(step.lines, [*given, (card, holder, not has)]), step
        assert bool(step.inside) == (step.rule == "suppose")
        if step.inside:
            first, *_, last = step.inside
            assumed = [inner for inner in step.inside if inner.rule == "assume"]
            assert len(assumed) == 1 and last.rule == "clash"
            assert any((card, holder, not has) in step.facts for card, holder, has in first.facts)
            self.check(step.inside, visible)
        elif step.rule in ("passed", "shown", "hand", "one_of_three", "nobody_has"):
            assert len(step.lines) <= 3


def every_proof(notes):
    known, judge = Knowledge(notes), Judge(notes)
    for (card, holder), verdict in verdicts(notes).items():
        if verdict != "open":
            proof = known.explain(card, holder)
            assert proof.verdict == verdict
            assert (card, holder, verdict == "has") in proof.steps[-1].facts
            judge.check(proof.steps)
            assert_tells_nothing_spare(proof.steps, {(card, holder, verdict == "has")})
            yield proof


def assert_tells_nothing_spare(steps, wanted):
    """A fact is needed later, or is the tick from which the step's own crosses follow."""
    wanted = set(wanted)
    for step in reversed(steps):
        crossed = {card for card, _, has in step.facts if not has}
        spare = {f for f in step.facts if f not in wanted and not (f.has and f.card in crossed)}
        assert not spare, step.say()
        wanted |= set(step.needs)
        assert_tells_nothing_spare(step.inside, ())


def test_an_outline_has_every_step_once_in_five_sentences_at_most():
    longest = 0
    for seed in range(8):
        notes = random_notes(seed, 3 + seed % 4, 35, seated=seed % 2 == 0, extras=True)
        truth, known = verdicts(notes), Knowledge(notes)
        for card in notes.deck.cards:
            proof = known.explain(card)
            outline = proof.as_dict()["outline"]
            assert len(outline) <= 5 and bool(outline) == (truth[card, ENVELOPE] != "open")
            assert [at for part in outline for at in part["steps"]] == [*range(len(proof.steps))]
            longest = max(longest, len(proof.steps))
            for part in proof.outline:
                own = {notes.deck.name(f.card) for at in part.steps for f in proof.steps[at].facts}
                for clause in getattr(part.sentence.slots.get("claims"), "items", ()):
                    assert set(clause.slots["cards"].items) <= own
                for lang in LANGUAGES:
                    told = part.sentence.say(lang)
                    assert told[0].isupper() and told.endswith(".") and ". " not in told
    assert longest > 8


def rules_in(steps):
    return {rule for step in steps for rule in (step.rule, *rules_in(step.inside))}


def table(*entries, deck=STANDARD, sizes=(6, 6, 6), me=None):
    return Notes(deck, ("Ada", "Bo", "Cy", "Di")[: len(sizes)], sizes, me).plus(*entries)


def test_every_step_follows_from_what_it_cites_and_every_rule_gets_used():
    rules = set()
    for seed in range(60):
        deck = (STANDARD, SMALL, deck_of(4, 3, 6))[seed % 3]
        turns = 30 if deck is STANDARD else 8
        notes = random_notes(
            seed, 2 + seed % 5, turns, deck, seed % 4 > 0, seed % 2 > 0, extras=True
        )
        for proof in every_proof(notes):
            rules |= rules_in(proof.steps)
    assert rules >= set(LEVEL) - {"counted", "one_place", "wrong_accusation"}


def cases_in(steps):
    return {case for step in steps for case in (step.case, *cases_in(step.inside))}


def test_proofs_about_one_of_and_cards_face_down():
    cases = set()
    for seed in range(21):
        deck, turns = ((STANDARD, 45), (SMALL, 8), (deck_of(4, 3, 6), 18))[seed % 3]
        notes = told_notes(seed, 2 + seed % 2, turns, deck, seed % 4 == 0, 1 + seed % 5 // 2 % 2)
        for proof in every_proof(notes):
            cases |= cases_in(proof.steps)
    assert cases >= {
        "one_of_three_told",
        "nobody_has_face_down",
        "full_hand_face_down",
        "suppose",
    }
    assert not cases & {"nobody_has", "counted"}


def test_one_of_is_not_called_a_shown_card_nor_the_pile_a_hand():
    notes = Notes(SMALL, ("Ada", "Bo"), (3, 2), face_down=1).plus(
        OneOf(FACE_DOWN, ("red", "rope")), Holding("Ada", ("red",), True)
    )
    proof = Knowledge(notes).explain("hall", FACE_DOWN)
    assert [step.say() for step in proof.steps[1:]] == [
        "The face-down pile has at least one of Colonel Red and the rope (line 6), and it cannot be"
        " Colonel Red. So the face-down pile has the rope.",
        "There is room for just one card face down, and the pile is full with the rope."
        " So the face-down pile does not have the hall.",
    ]
    assert proof.headline.say("sv") == "Den dolda högen har inte hallen."
    notes = notes.only(()).plus(Holding(FACE_DOWN, SMALL.cards[1:], False))
    last = Knowledge(notes).explain("blue", FACE_DOWN).steps[-1]
    assert last.say().startswith("The face-down pile has one card, and all but 1 are ruled out.")
    assert last.say("sv").startswith("Den dolda högen har ett kort")


def test_a_player_may_be_called_face_down():
    notes = Notes(SMALL, ("Ada", FACE_DOWN), (3, 3)).plus(Holding(FACE_DOWN, ("red",), True))
    assert Knowledge(notes).explain("red", FACE_DOWN).headline.say("sv").startswith("face down har")


def test_swedish_says_neither_of_two_cards():
    notes = table(Holding(ENVELOPE, ("red", "blue"), False), deck=SMALL, sizes=(3, 3))
    first = Knowledge(notes).explain("green").steps[0]
    assert first.say("sv").startswith("Varken fru Blå eller överste Röd ligger i kuvertet.")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_an_onlooker_with_few_passes_needs_no_counting(players):
    games = [random_notes(seed, players, 50, seated=False, few_passes=True) for seed in (4, 5)]
    proofs = [proof for notes in games for proof in every_proof(notes)]
    assert any("suppose" in rules_in(proof.steps) for proof in proofs)
    assert not any("counted" in rules_in(proof.steps) for proof in proofs)


def test_counting_is_the_last_resort_and_cites_no_spare_line(monkeypatch):
    monkeypatch.setattr(prover.Planner, "refute", lambda planner, known: None)
    monkeypatch.setattr(prover, "refutable", lambda ladder, known: [])
    prover.prover_for.cache_clear()
    notes = table(
        *(Suggestion("Ada", ("red", "rope", room), "Bo") for room in SMALL.rooms),
        Holding("Cy", ("blue",), True),
        Holding("Bo", ("red",), False),
        deck=SMALL,
        sizes=(2, 2, 2),
    )
    (step,) = Knowledge(notes).explain("rope", "Bo").steps
    prover.prover_for.cache_clear()
    denial = [("rope", "Bo", False)]
    assert step.rule == "counted" and not satisfiable(notes.only(step.lines), denial)
    assert all(satisfiable(notes.only(set(step.lines) - {line}), denial) for line in step.lines)


def test_a_proof_climbs_no_higher_than_it_must():
    notes = random_notes(3, 4, 25)
    for level in (2, 3, 4):
        for card, holder, _ in follows(notes, level):
            assert max(step.level for step in Knowledge(notes).explain(card, holder).steps) <= level


def test_the_shape_that_outside_programs_read():
    proof = Knowledge(table(Suggestion("Bo", ("red", "rope", "hall"), "Ada"))).explain("rope", "Cy")
    assert json.loads(json.dumps(proof.as_dict())) == {
        "card": "rope",
        "holder": "Cy",
        "verdict": "lacks",
        "outline": [{"text": "We see that Cy does not have the rope.", "steps": [0]}],
        "steps": [
            {
                "rule": "passed",
                "text": "Cy passed when asked for the rope (line 2). So Cy does not have the rope.",
                "lines": [2],
                "uses": [],
                "facts": [{"card": "rope", "holder": "Cy", "has": False}],
            }
        ],
        "examples": [],
    }


def test_steps_are_merged_and_speak_to_the_note_keeper():
    hand = Hand(("blue", "rope"))
    asked = Suggestion("Ada", ("red", "rope", "hall"), "Bo", "red")
    known = Knowledge(table(hand, asked, deck=SMALL, sizes=(2, 2, 2), me="Ada"))
    assert [step.say() for step in known.explain("green").steps] == [
        "You hold Mrs Blue (line 6). So Mrs Blue is not in the envelope.",
        "Bo showed Colonel Red (line 7). So Colonel Red is not in the envelope.",
        "The envelope holds one suspect, and all the others are ruled out."
        " So Miss Green is in the envelope.",
    ]
    assert [part["text"] for part in known.explain("green").as_dict()["outline"]] == [
        "First we see that Mrs Blue and Colonel Red are not in the envelope.",
        "Only one is left, so we know that Miss Green is in the envelope.",
    ]
    assert str(known.explain("green", lang="sv")).startswith("Fröken Grön finns i kuvertet.\n1. Du")


def test_a_wrong_accusation_rules_out_one_envelope():
    notes = table(
        Holding(ENVELOPE, ("red", "rope"), True), Accusation("Bo", ("red", "rope", "hall"), False)
    )
    steps = Knowledge(notes).explain("hall").steps
    assert [step.rule for step in steps] == ["told", "wrong_accusation"]
    Judge(notes).check(steps)


def test_what_nobody_has_is_in_the_envelope_only_if_it_is_not_face_up():
    nobody = [Suggestion(asker, ("red", "rope", "hall"), None) for asker in ("Ada", "Bo")]
    notes = table(FaceUp(("rope", "study")), *nobody, sizes=(4, 4, 4, 4))
    assert Knowledge(notes).explain("red").steps[-1].lines == (2,)
    assert Fact("rope", ENVELOPE, False) in follows(notes, 2)
    assert Fact("red", ENVELOPE, True) not in follows(notes.only([3, 4]), 5)


def test_an_open_question_gets_two_deals_that_fit_and_disagree():
    for seed in range(8):
        notes = random_notes(seed, 3 + seed % 4, 6, extras=True)
        card, holder = next(cell for cell, verdict in verdicts(notes).items() if verdict == "open")
        answer = Knowledge(notes).explain(card, holder).as_dict()
        there, elsewhere = answer["examples"]
        assert answer["steps"] == [] and deal_fits(notes, there) and deal_fits(notes, elsewhere)
        assert card in there[holder] and card not in elsewhere[holder]


def test_notes_that_fit_no_deal_get_a_chain_to_a_clash():
    slips = [
        with_slip(random_notes(seed, 2 + seed % 5, 25, extras=True), seed) for seed in range(60)
    ]
    slips += [with_slip(told_notes(seed, 2 + seed % 3, 30), seed) for seed in range(30)]
    clashing = [notes for notes in slips if not fits(notes)]
    assert len(clashing) > 20
    for notes in clashing:
        steps = why_they_clash(notes)
        assert steps[-1].rule == "clash"
        Judge(notes).check(steps)
    assert why_they_clash(random_notes(0)) == ()


def test_a_proof_does_not_depend_on_what_was_asked_before():
    notes = random_notes(4, 4, 45, seated=False, few_passes=True)
    proofs = list(every_proof(notes))
    for proof in sorted(proofs, key=lambda proof: len(proof.steps))[-3:]:
        prover.prover_for.cache_clear()
        assert Knowledge(replace(notes)).explain(proof.card, proof.holder) == proof


def test_an_unknown_language_is_refused():
    with pytest.raises(CluedoseError, match="does not speak"):
        Knowledge(table()).explain("rope", lang="fr")
