import pytest

from cluedose.engine.deduction.hints import next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Hand, Notes, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, SMALL
from cluedose.words import LANGUAGES
from tests.engine.deduction.positions import random_notes, told_notes
from tests.engine.deduction.sat import follows, verdicts

NOTES = Notes(SMALL, ("Ada", "Bo", "Cy"), (2, 2, 2), "Ada").plus(
    Hand(("blue", "rope")), Suggestion("Ada", ("red", "rope", "hall"), "Bo", "red")
)
GREEN = [("green", ENVELOPE, True)]


@pytest.mark.parametrize("seed", range(16))
def test_hints_alone_fill_in_all_that_can_be_proved(seed):
    notes = random_notes(seed, 3 + seed % 4, 24, seated=seed < 4, few_passes=seed % 2, extras=True)
    if seed >= 6:
        notes = told_notes(seed, 2, 14, SMALL, seated=seed % 2, face_down=1 + seed % 2)
    known, marked = Knowledge(notes), set()
    while hint := next_hint(known, marked):
        assert set(hint.facts) - marked
        assert follows(notes.only(hint.proof.lines), marked, hint.facts[0])
        assert all(stage.say(lang) for stage in hint.stages for lang in LANGUAGES)
        marked |= set(hint.facts)
    certain = {
        (*cell, verdict == "has") for cell, verdict in verdicts(notes).items() if verdict != "open"
    }
    assert marked == certain


def test_a_hint_comes_in_stages_from_where_the_pupil_stands():
    hint = next_hint(Knowledge(NOTES), [("blue", ENVELOPE, False)], GREEN)
    assert [str(stage) for stage in hint.stages] == [
        "Look at line 7.",
        "Whoever shows a card has it, so it is nowhere else.",
        "Bo showed Colonel Red (line 7). So Colonel Red is not in the envelope.",
    ]


def test_no_hint_builds_on_a_wrong_or_unproved_mark():
    guesses = [("green", ENVELOPE, False), ("hall", ENVELOPE, True)]
    assert next_hint(Knowledge(NOTES), guesses, GREEN) == next_hint(Knowledge(NOTES), [], GREEN)


def test_there_is_no_hint_towards_what_is_marked_or_cannot_be_known():
    assert next_hint(Knowledge(NOTES), GREEN, GREEN) is None
    assert next_hint(Knowledge(NOTES), [], [("hall", ENVELOPE, True)]) is None
