"""The skills that can be trained: the ladder's rules, one against each false belief, and proofs."""

from cluedose.words import Phrase

# The rows of the pupil's map, the easiest first.
GROUPS = {
    "crossing_out": ("shown", "one_place", "last_of_kind", "clears_all", "guess_is_proof"),
    "silence": (
        *("passed", "empty_pass", "never_asked", "no_bluff"),
        *("nobody_has", "nobody_showed", "one_of_each"),
    ),
    "hidden_cards": ("one_of_three", "one_place_left", "full_hand", "just_enough", "separate"),
    "proofs": ("prove", "two_ways", "wrong_accusation", "suppose"),
    "chances": ("equally_likely", "count_is_chance"),
}
SKILLS = tuple(skill for skills in GROUPS.values() for skill in skills)
PROOF_SKILLS = ("prove", "two_ways")
CHANCE_SKILLS = GROUPS["chances"]


def skill_name(skill: str) -> Phrase:
    return Phrase(f"skills.{skill}.name")


def skill_rule(skill: str) -> Phrase:
    """Return the sentence that a pupil is reminded of after a miss."""
    return Phrase(f"skills.{skill}.rule")
