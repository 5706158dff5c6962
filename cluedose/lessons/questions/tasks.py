"""Questions that are answered in Python. The pupil's work is tried against the engine's."""

import json
import tomllib
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from numbers import Real
from typing import Any

import numpy as np

from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.clues import clues_in
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes, Suggestion
from cluedose.engine.rules.cards import STANDARD, Trio
from cluedose.engine.rules.telling import tell_entry
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    Answer,
    Example,
    HintStage,
    Question,
    Reply,
    staged,
    trio_words,
)
from cluedose.lessons.questions.pupil_code import (
    PupilWork,
    Stop,
    fault_reply,
    given,
    met_dots,
    short,
)
from cluedose.lessons.questions.worlds import World, every_deal
from cluedose.pupil_code.calls import CodeFault, Kept, from_plain, to_plain
from cluedose.words import Phrase

DEALS_AT_ONCE = 5000  # a filter has one call's time for so many


class Task(Question):
    """`name` is where its words stand in the catalogue, and its solution in models.toml."""

    kind = form = "code"
    name: str

    def __init__(self, work: PupilWork, notes: Notes | None) -> None:
        self.work, self.notes, self.topic = work, notes, f"tasks.{self.name}"
        self.prompt = Phrase(f"{self.topic}.ask")

    def asked_for(self) -> str:
        """The notes are only what the work is tried on, and a pupil may change them."""
        return "\n".join([self.kind, self.name, *map(str, self.subject())])

    def judge(self, answer: Answer) -> Reply:
        reply = self._verdict()
        if reply.right is False:
            slips = self.work.card_names(self.notes.deck if self.notes else STANDARD)
            reply = replace(reply, words=[*dict.fromkeys([*slips, *reply.words])])
        return replace(reply, printed=self.work.printed.lines())

    def _verdict(self) -> Reply:
        try:
            self._begin()
            return self._try() or Reply(True, [Phrase(f"{self.topic}.right")])
        except Stop as stop:
            return stop.reply
        except CluedoseError as error:
            return Reply(False, [error.phrase])
        except CodeFault as fault:
            if fault.cause.startswith("NotImplementedError"):
                return Reply(None, [Phrase("exercise.code.not_written", line=fault.code)])
            return Reply(False, [fault_reply(fault)])

    def _begin(self) -> None:
        if not self.work.begin():
            raise Stop("not_a_function", thing=short(self.work.value()))

    def solve(self) -> Answer:
        return ()

    def solution(self) -> Reply:
        return Reply(True, code=self.model())

    def model(self) -> str:
        return model_of(self.name)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged(self.topic)

    def _try(self) -> Reply | None:
        """What is wrong with the work, if anything."""
        raise NotImplementedError

    def _call(self, *arguments: object) -> Any:
        """Call work that builds on other exercises, and name it if one of those is unfinished."""
        try:
            return self.work.call(*arguments)
        except CodeFault as fault:
            if met_dots(fault):
                raise CluedoseError("reasoner.earlier_dots") from None
            raise

    def _case(self) -> Notes:
        if self.notes is None or not self.notes.lines:
            raise CluedoseError("exercise.script.needs_a_clue")
        return self.notes


def model_of(name: str) -> str:
    models = (files(__package__) / "models.toml").read_text(encoding="utf-8")
    return str(tomllib.loads(models)[name]).strip()


# A function that ends without `return` drops the deal, as it does in the lesson's own lists.
_KEEPS, _DROPS, _NOTHING = "+", "-", "."
_MISTAKES = {_KEEPS: "keeps", _DROPS: "drops", _NOTHING: "gives_nothing"}


def _filter(kept: Kept, worlds: Sequence[World]) -> Any:
    """Runs beside the pupil's function. `hand & cards` is as good as True or False."""
    function, answers = kept["work"], []
    for world in worlds:
        if (answer := function(dict(world))) is None:
            answers.append(_NOTHING)
        elif isinstance(answer, (int, np.bool_, Set)):
            answers.append(_KEEPS if answer else _DROPS)
        else:
            return {"strange": to_plain(answer)}
    return "".join(answers)


@lru_cache(maxsize=2)  # a lesson's exercises, and a whole class, have the same
def _every_deal(notes: Notes) -> list[World]:
    return every_deal(Knowledge(notes))


@lru_cache(maxsize=8)
def _which_fit(before: Notes, notes: Notes) -> list[bool]:
    fitting = {tuple(world.values()) for world in every_deal(Knowledge(notes))}
    return [tuple(world.values()) in fitting for world in _every_deal(before)]


class Filter(Task):
    """A function that says whether a deal fits the last clue."""

    name = "filter"

    def __init__(self, work: PupilWork, notes: Notes | None) -> None:
        super().__init__(work, notes)
        self.prompt = Phrase("tasks.filter.ask", number=len(self._case().lines))

    def subject(self) -> Sequence[object]:
        """Return the last clue, which is what the function is to follow."""
        return self._case().text().splitlines()[-1:]

    def _try(self) -> Reply | None:
        notes = self._case()
        before = notes.only(range(1, len(notes.lines)))
        # One deal first, so that an unfinished function is told without waiting for the lists.
        self._answers([{who: frozenset(hand) for who, hand in Knowledge(before).sample().items()}])
        worlds, fits = _every_deal(before), _which_fit(before, notes)
        if len(set(fits)) < 2:
            raise Stop("nothing_to_tell")
        has_answered, wrong = False, None
        for first in range(0, len(worlds), DEALS_AT_ONCE):
            try:
                answers = self._answers(worlds[first : first + DEALS_AT_ONCE])
            except CodeFault as fault:
                if fault.kind == "stuck":
                    raise Stop("slow_filter", count=DEALS_AT_ONCE) from None
                raise
            has_answered = has_answered or bool(answers.strip(_NOTHING))
            for number, answer in enumerate(answers, first):
                if not wrong and (answer == _KEEPS) != fits[number]:
                    words = Phrase(f"tasks.filter.{_MISTAKES[answer]}")
                    wrong = Reply(False, [words], [self._example(worlds[number])])
            if wrong and has_answered:
                return wrong
        if not has_answered:
            raise Stop("no_return", None)
        return Reply(True, [Phrase("tasks.filter.right", kept=sum(fits), deals=len(worlds))])

    def _answers(self, worlds: Sequence[World]) -> str:
        """A sign for each deal."""
        answers = self.work.run(_filter, worlds)
        if not isinstance(answers, str):
            given(from_plain(answers["strange"]), bool, "true_or_false")
        if len(answers) != len(worlds) or not set(answers) <= set(_MISTAKES):
            raise CodeFault("died")
        return str(answers)

    def _example(self, world: World) -> Example:
        cards = self._case().deck.cards
        deal = {who: tuple(c for c in cards if c in hand) for who, hand in world.items()}
        return Example(deal, caption=Phrase("tasks.filter.deal"))

    def model(self) -> str:
        notes, tests = self._case(), []
        for holder, has, cards, _ in clues_in(notes.lines[-1], notes):
            for who in [holder] if holder else notes.holders:  # face up: nobody has them
                each = [f"{_literal(card)} in deal[{_literal(who)}]" for card in cards]
                joined = (" and " if holder and has in ("all", "not all") else " or ").join(each)
                tests.append(f"{'' if holder and has in ('all', 'some') else 'not '}({joined})")
        name = self.work.name
        body = tests[0] if len(tests) == 1 else "(" + "\n        and ".join(tests) + ")"
        return f"def {name if name.isidentifier() else 'fits'}(deal):\n    return {body}"


class WorstCase(Task):
    """A function that says how many envelopes may be left after a suggestion, at worst."""

    name = "worst_case"

    def _try(self) -> Reply | None:
        notes = self._case()
        worst_cases = _worst_cases(notes)
        if len({left for _, left in worst_cases.values()}) < 2:
            raise Stop("nothing_to_tell")
        for trio, (worst, left) in worst_cases.items():
            if (said := given(self.work.call(trio), Real, "a_number")) != left:
                slots = {"trio": trio_words(notes.deck, trio), "answer": tell_entry(worst, notes)}
                return Reply(
                    False, [Phrase("tasks.worst_case.wrong", said=said, left=left, **slots)]
                )
        return None


@lru_cache(maxsize=8)
def _worst_cases(notes: Notes) -> dict[Trio, tuple[Suggestion, int]]:
    """Each question's worst answer, and how many envelopes that leaves."""
    adviser, found = Adviser(Knowledge(notes)), {}
    for trio in notes.deck.trios:
        left = {}
        for answer in adviser.question(trio).answers:
            heard = Suggestion(adviser.me, trio, *(answer or (None, None)))
            left[heard] = len(Knowledge(notes.plus(heard)).envelopes())
        found[trio] = max(left.items(), key=lambda pair: pair[1])
    return found


def _literal(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
