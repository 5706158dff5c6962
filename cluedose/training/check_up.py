"""The check-up for before and after the unit: its two parallel forms, and how a pupil did."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from cluedose.engine.rules.cards import SMALL
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.logic import Claim
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.record import VERDICTS, Tried
from cluedose.stories import MANOR
from cluedose.training.drills import drill_of
from cluedose.training.rounds import RoundKind, TrainingRound, TrainingTask, task_for

FORMS = ("A", "B")
CHECKED_SKILLS = ("last_of_kind", "empty_pass", "never_asked", "one_of_three", "full_hand")
OUTSIDE = "outside"  # the riddles, taken together
LETTERS = {"A": "has", "B": "lacks", "C": "open"}  # on paper
_NO_ANSWER = "-"
_NEXT_CARD = {
    card: kind[(place + 1) % len(kind)]
    for kind in SMALL.kinds.values()
    for place, card in enumerate(kind)
}


def form_tasks(form: str) -> list[TrainingTask]:
    """Return the questions of a form. Every third is a riddle."""
    book = tomllib.loads((files("cluedose.training") / "check_up.toml").read_text("utf-8"))
    order = 1 if form == FORMS[0] else -1
    riddles = [TrainingTask(skill, riddle=f"{skill}.{form}") for skill in CHECKED_SKILLS[::order]]
    tasks = []
    for number, case in enumerate(book["cases"][::order], 1):
        clues = "\n".join(case["clues"])
        if form != FORMS[0]:
            clues = re.sub(r"\w+", lambda word: _NEXT_CARD.get(word[0], word[0]), clues)
        (claim,) = questions_in(book["table"] + clues)
        assert isinstance(claim, Claim)
        tasks.append(task_for(case["skill"], drill_of(claim.notes, "claim", claim.fact)))
        if number % 2 == 0:
            tasks.append(riddles.pop(0))
    return tasks


def other_form(form: str) -> str:
    return FORMS[1 - FORMS.index(form)]


def first_finished(rounds: Iterable[TrainingRound], when: RoundKind) -> TrainingRound | None:
    """Return the check-up that counts. What the teacher has typed in last goes first."""
    finished = [one for one in rounds if one.kind == when and one.is_over]
    on_paper = [one for one in finished if one.on_paper]
    return on_paper[-1] if on_paper else next(iter(finished), None)


def scores(check_up: TrainingRound) -> dict[str, tuple[int, int]]:
    """Return how many answers were right, and of how many, for each skill and for the riddles."""
    parts = {skill: [t for t in check_up.tasks if t.skill == skill] for skill in CHECKED_SKILLS}
    parts[OUTSIDE] = [task for task in check_up.tasks if task.riddle]
    return {name: (sum(map(_is_right, tasks)), len(tasks)) for name, tasks in parts.items()}


def _is_right(task: TrainingTask) -> bool:
    """With no feedback a pupil may think again, so the last answer counts."""
    return task.last_answer is not None and task.last_answer.verdict == "right"


def typed_in(when: RoundKind, form: str, typed: str, now: float) -> TrainingRound:
    """Return a check-up that was done on paper, from the letters that the pupil ringed."""
    tasks = form_tasks(form)
    letters = re.sub(r"[\s,;.]", "", typed.upper()).replace("–", _NO_ANSWER)
    if odd := next((letter for letter in letters if letter not in (*LETTERS, _NO_ANSWER)), None):
        raise CluedoseError("check_up.odd_letter", letter=odd)
    if len(letters) != len(tasks):
        raise CluedoseError("check_up.how_many_letters", count=len(letters), wanted=len(tasks))
    for task, letter in zip(tasks, letters, strict=True):
        if letter != _NO_ANSWER:
            question, answer = task.question(MANOR), (LETTERS[letter],)
            task.tries.append(Tried(question.id, answer, VERDICTS[answer == question.solve()], now))
    return TrainingRound(when, now, form=form, on_paper=True, tasks=tasks, is_over=True)
