"""Which task a pupil gets next, and with how much help."""

from collections.abc import Iterable
from typing import NamedTuple

from cluedose.engine.rules.cards import SHORT, SMALL, STANDARD, Deck
from cluedose.engine.rules.chance import Chance
from cluedose.training.drills import pair, proof_drill
from cluedose.training.mastery import Mastery, SkillRecord
from cluedose.training.rounds import Help, TrainingRound, TrainingTask, task_for
from cluedose.training.skills import CHANCE_SKILLS, PROOF_SKILLS, SKILLS

ROUND_LENGTH = 10  # questions, at about half a minute each
PROOF_LENGTH = 3  # A proof takes as long as so many questions.
# A new pupil gets an easy question, and then one against each of the commonest beliefs.
_ASKED_FIRST = (
    *("shown", "clears_all", "empty_pass", "never_asked"),
    *("nobody_showed", "last_of_kind", "no_bluff", "guess_is_proof"),
)
_EASIEST = ("shown", "one_place", "last_of_kind")
_SHORTEST_ROUND = 3  # on one skill, which ends when that is mastered
_AT_A_TIME = 3  # skills that take turns
_MOST_IN_A_ROW = 5  # tasks on one skill, so that nobody is kept at what they find hard
_REVIEW_EVERY, _REVIEW_AFTER_TASKS, _REVIEW_AFTER_SECONDS = 5, 20, 20 * 3600


class NextTask(NamedTuple):
    skill: str
    help: Help
    is_catching: bool = True
    deck: Deck = SMALL


def length_of(one: TrainingRound) -> int:
    return sum(PROOF_LENGTH if task.is_proof else 1 for task in one.tasks)


def choose(mastery: Mastery, one: TrainingRound, chance: Chance, now: float) -> NextTask | None:
    """Return what to ask next in a round whose tasks are all done, or None if it is over."""
    last = one.tasks[-1] if one.tasks else None
    if last and last.twin and last.help != "example" and not last.is_right_at_once:
        return NextTask(last.skill, "twin")
    if length_of(one) >= ROUND_LENGTH:
        return None
    if not one.focus:
        name = _next_skill(mastery, one, now)
    elif mastery.skills[one.focus].is_mastered and length_of(one) >= _SHORTEST_ROUND:
        return None
    elif last and last.help == "twin" and last.skill == one.focus:
        return NextTask(_in_between(mastery, one.focus), "")
    else:
        name = one.focus
    skill = mastery.skills[name]
    help = _help_with(name, skill)
    # A look-alike can be solved without the skill, so it would be no example of it.
    is_catching = _is_catching(skill, chance) or help == "example"
    return NextTask(name, help, is_catching, _deck(name, skill))


def make(wanted: NextTask, one: TrainingRound, chance: Chance) -> TrainingTask:
    if wanted.help == "twin" and (twin := one.tasks[-1].twin):
        return task_for(wanted.skill, twin, "twin")
    if wanted.skill in PROOF_SKILLS:
        drill = proof_drill(wanted.skill, chance, has_gap=wanted.help == "gap")
        return task_for(wanted.skill, drill, wanted.help)
    both = pair(wanted.skill, wanted.deck, chance)
    first, second = both if wanted.is_catching else reversed(both)
    task = task_for(wanted.skill, first, wanted.help, second)
    task.is_catching = wanted.is_catching
    return task


def _in_between(mastery: Mastery, focus: str) -> str:
    """After a miss and its twin comes something else: another belief that fits, or an easy rule."""
    missed = next((first for first in reversed(mastery.answers) if not first.right), None)
    others = [belief for belief in (missed.fits if missed else ()) if belief != focus]
    untried = [belief for belief in others if mastery.skills[belief].rights[-1:] != [True]]
    return _longest_ago(mastery, untried or [name for name in _EASIEST if name != focus])


def _longest_ago(mastery: Mastery, names: Iterable[str]) -> str:
    return min(names, key=lambda name: mastery.skills[name].last_place)


def _next_skill(mastery: Mastery, one: TrainingRound, now: float) -> str:
    skills, latest = mastery.skills, [task.skill for task in one.tasks[-_MOST_IN_A_ROW:]]
    has_missed = bool(latest) and skills[latest[-1]].rights[-1:] == [False]
    if has_missed and latest.count(latest[-1]) < _MOST_IN_A_ROW:
        return latest[-1]
    for name in _ASKED_FIRST:
        if not skills[name].rights:
            return name
    due = [name for name in SKILLS if _is_due(skills[name], mastery.tasks_done, now)]
    if due and len(one.tasks) % _REVIEW_EVERY == _REVIEW_EVERY - 1:
        return _longest_ago(mastery, due)
    # Beliefs that the pupil's own wrong answers point to go first, but chances wait their turn.
    suspected = [belief for belief in reversed(mastery.suspected) if belief not in CHANCE_SKILLS]
    in_order = dict.fromkeys([*mastery.beliefs_found, *suspected[:2], *SKILLS])
    to_learn = [name for name in in_order if not skills[name].is_mastered]
    return _longest_ago(mastery, to_learn[:_AT_A_TIME] or SKILLS)


def _is_due(skill: SkillRecord, tasks_done: int, now: float) -> bool:
    """Each review that goes well doubles the wait for the next."""
    wait = 2 ** min(skill.reviews, 6)
    return skill.is_mastered and (
        tasks_done - skill.last_place > wait * _REVIEW_AFTER_TASKS
        or now - skill.last_time > wait * _REVIEW_AFTER_SECONDS
    )


def _help_with(name: str, skill: SkillRecord) -> Help:
    """Help comes after misses, and fades: an example, then the rule or a gap, and then none."""
    helps = [task.help for task in skill.tasks]
    is_struggling = skill.rights[-1:] == [False] and skill.rights[-3:].count(False) >= 2
    if is_struggling and "example" not in helps[-4:]:
        return "example"
    if name in PROOF_SKILLS:
        if not helps:
            return "example"
        return "gap" if helps[-1] == "example" or not skill.tasks[-1].is_right_at_once else ""
    return "rule" if False in skill.rights[-2:] else ""


def _is_catching(skill: SkillRecord, chance: Chance) -> bool:
    """Never three of a sort in a row, so that every run of right answers holds both sorts."""
    sorts = [task.is_catching for task in skill.tasks if task.is_evidence]
    if len(sorts) >= 2 and sorts[-1] == sorts[-2]:
        return not sorts[-1]
    return not sorts or skill.rights[-1:] == [False] or chance.below(2) == 0


def _deck(name: str, skill: SkillRecord) -> Deck:
    if name in CHANCE_SKILLS or skill.known < 0.5:
        return SMALL
    return SHORT if skill.known < 0.85 else STANDARD
