"""Questions that are answered in Python. The pupil's work is tried against the engine's."""

import json
import tomllib
from collections.abc import Iterable, Set
from contextlib import redirect_stdout
from dataclasses import replace
from importlib.resources import files
from numbers import Real
from typing import Any

import numpy as np

from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.clues import clues_in
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes, Suggestion
from cluedose.engine.rules.cards import STANDARD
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
    Printed,
    Stop,
    card_names_in,
    crash_words,
    given,
    patience,
    short,
)
from cluedose.lessons.questions.worlds import World, every_deal
from cluedose.words import Phrase


class Task(Question):
    """`name` is where its words stand in the catalogue, and its solution in models.toml."""

    form = "code"
    name: str
    lang = "en"  # for the arena, which words its own messages

    def __init__(self, work: Any, notes: Notes | None) -> None:
        self.work, self.notes, self.topic = work, notes, f"tasks.{self.name}"
        self.prompt = Phrase(f"{self.topic}.ask")

    def judge(self, answer: Answer) -> Reply:
        with redirect_stdout(Printed()) as printed:
            reply = self._verdict()
        if reply.right is False:
            slips = card_names_in(self.work, self.notes.deck if self.notes else STANDARD)
            reply = replace(reply, words=[*dict.fromkeys([*slips, *reply.words])])
        return replace(reply, printed=printed.lines())

    def _verdict(self) -> Reply:
        try:
            if not callable(self.work):
                raise Stop("not_a_function", thing=short(self.work))
            return self._try() or Reply(True, [Phrase(f"{self.topic}.right")])
        except Stop as stop:
            return stop.reply
        except CluedoseError as error:
            return Reply(False, [error.phrase])
        except (Exception, SystemExit) as error:
            return Reply(False, [crash_words(error)])

    def solve(self) -> Answer:
        return ()

    def solution(self) -> Reply:
        return Reply(True, code=self.model())

    def model(self) -> str:
        models = (files(__package__) / "models.toml").read_text(encoding="utf-8")
        return str(tomllib.loads(models)[self.name]).strip()

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged(self.topic)

    def _try(self) -> Reply | None:
        """What is wrong with the work, if anything."""
        raise NotImplementedError

    def _case(self) -> Notes:
        if self.notes is None or not self.notes.lines:
            raise CluedoseError("exercise.script.needs_a_clue")
        return self.notes


class Filter(Task):
    """A function that says whether a deal fits the last clue."""

    name = "filter"

    def __init__(self, work: Any, notes: Notes | None) -> None:
        super().__init__(work, notes)
        self.prompt = Phrase("tasks.filter.ask", number=len(self._case().lines))

    def _try(self) -> Reply | None:
        notes = self._case()
        before = Knowledge(notes.only(range(1, len(notes.lines))))
        # One deal first, so that an unfinished function is told without waiting for the lists.
        with patience():
            self._keeps({who: frozenset(hand) for who, hand in before.sample().items()})
        worlds = every_deal(before)
        fitting = {tuple(world.values()) for world in every_deal(Knowledge(notes))}
        with patience():
            for world in worlds:
                if (kept := self._keeps(world)) != (tuple(world.values()) in fitting):
                    key = "tasks.filter.keeps" if kept else "tasks.filter.drops"
                    return Reply(False, [Phrase(key)], [self._example(world)])
        return Reply(True, [Phrase("tasks.filter.right", kept=len(fitting), deals=len(worlds))])

    def _keeps(self, world: World) -> bool:
        # `hand & cards` is as good in a filter as True or False.
        return bool(given(self.work(dict(world)), int | np.bool_ | Set, "true_or_false"))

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
        name = getattr(self.work, "__name__", "")
        body = tests[0] if len(tests) == 1 else "(" + "\n        and ".join(tests) + ")"
        return f"def {name if name.isidentifier() else 'fits'}(deal):\n    return {body}"


class WorstCase(Task):
    """A function that says how many envelopes may be left after a suggestion, at worst."""

    name = "worst_case"

    def _try(self) -> Reply | None:
        notes = self._case()
        adviser = Adviser(Knowledge(notes))
        for trio in notes.deck.trios:
            left = {}
            for answer in adviser.question(trio).answers:
                heard = Suggestion(adviser.me, trio, *(answer or (None, None)))
                left[heard] = len(Knowledge(notes.plus(heard)).envelopes())
            worst = max(left, key=left.__getitem__)
            with patience():
                said = given(self.work(trio), Real, "a_number")
            if said != left[worst]:
                slots = {"trio": trio_words(notes.deck, trio), "answer": tell_entry(worst, notes)}
                wrong = Phrase("tasks.worst_case.wrong", said=said, left=left[worst], **slots)
                return Reply(False, [wrong])
        return None


def _literal(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
