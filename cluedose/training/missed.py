"""A round of short questions, made from the deductions that a player missed in a game."""

from collections.abc import Sequence
from dataclasses import replace

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Accusation, Entry, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.chance import Chance
from cluedose.lessons.questions.base import numbered, proof_of, proves
from cluedose.lessons.questions.logic import Claim
from cluedose.training.cases import PLAYERS
from cluedose.training.drills import drill_of
from cluedose.training.mastery import hardest_rule
from cluedose.training.rounds import TrainingTask, task_for

_MOST_DEDUCTIONS = 5


def tasks_on(missed: Sequence[tuple[Notes, Fact]]) -> list[TrainingTask]:
    """Return a question on each of the shortest, with only the turns that its proof needs.

    Every other one has a look-alike that lacks a turn, so that "can't know" is sometimes right.
    """
    shortened = [_with_made_up_names(_needed(notes, fact), fact) for notes, fact in missed]
    shortened.sort(key=lambda pair: len(pair[0].lines))
    tasks = []
    for number, (notes, fact) in enumerate(shortened[:_MOST_DEDUCTIONS]):
        claim = fact._replace(has=True)
        skill = hardest_rule(Claim(notes, claim)) or "shown"
        pair = [task_for(skill, drill_of(notes, "claim", claim))]
        fewer = replace(notes, lines=notes.lines[:-1])
        if number % 2 == 0 and _is_turn(notes.lines[-1].entry) and not proves(fewer, fact):
            pair.append(task_for(skill, drill_of(fewer, "claim", claim)))
            pair[-1].is_catching = False
        tasks += Chance(notes.text()).shuffled(pair)
    return tasks


def _is_turn(entry: Entry) -> bool:
    return isinstance(entry, Suggestion | Accusation)


def _needed(notes: Notes, fact: Fact) -> Notes:
    used = {number for step in proof_of(notes, fact) for number in step.lines}
    kept = [line.number for line in notes.lines if line.number in used or not _is_turn(line.entry)]
    return numbered(notes.only(kept))


def _with_made_up_names(notes: Notes, fact: Fact) -> tuple[Notes, Fact]:
    """The round is saved and handed in, and should not carry the classmates' names along."""
    assert notes.me is not None
    seats = (notes.me, *clockwise_from(notes.players, notes.me))
    name = dict(zip(seats, PLAYERS, strict=False))
    sizes = tuple(notes.sizes[notes.players.index(player)] for player in seats)
    lines = []
    for line in notes.lines:
        entry = line.entry
        if isinstance(entry, Suggestion):
            entry = replace(entry, asker=name[entry.asker], shower=name.get(entry.shower or ""))
        elif isinstance(entry, Accusation):
            entry = replace(entry, accuser=name[entry.accuser])
        lines.append(replace(line, entry=entry))
    renamed = Notes(notes.deck, tuple(name.values()), sizes, PLAYERS[0], tuple(lines))
    return renamed, fact._replace(holder=name.get(fact.holder, fact.holder))
