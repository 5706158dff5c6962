"""Questions that are answered in Python. The pupil's work is tried against the engine's."""

import json
import tomllib
from collections.abc import Iterable, Set
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from importlib.resources import files
from numbers import Real
from typing import Any

import numpy as np

from cluedose.bots.arena.match import arena
from cluedose.bots.simple import Beginner, Bot, Logician, knowledge_of
from cluedose.engine.deduction.advice import Adviser, shown_by_me
from cluedose.engine.deduction.clues import clues_in
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, STANDARD
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.telling import tell_entry
from cluedose.engine.rules.view import View, notes_of
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    Answer,
    Example,
    HintStage,
    Question,
    Reply,
    example,
    numbered,
    proof_of,
    staged,
    trio_words,
)
from cluedose.lessons.questions.numbers import Figure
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
from cluedose.words import Listing, Phrase

FINAL_GAMES, FINAL_RIVALS = 200, ("logician", "logician")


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


class BotTask(Task):
    """A subclass of Bot that is to have a `habit` of its own."""

    habits: tuple[str, ...]

    def _bot(self) -> Bot:
        if not (isinstance(self.work, type) and issubclass(self.work, Bot)):
            raise Stop("not_a_bot", thing=short(self.work))
        if all(getattr(self.work, habit) is getattr(Bot, habit) for habit in self.habits):
            raise Stop("no_habit", None, habits=Listing(self.habits, "or"))
        with patience():
            return self.work()


class CrossingOut(BotTask):
    name, habits = "crossing_out", ("crossed_out",)

    def _try(self) -> Reply | None:
        bot, self.notes = self._bot(), None
        for view in _positions("start", Logician):
            with patience():
                said = set(given(bot.crossed_out(view), set | frozenset | list, "cards"))
            if strange := said - set(view.deck.cards):
                raise Stop("cards", thing=short(strange))
            known = knowledge_of(notes_of(view))
            for card in view.deck.cards:
                if (card in said) != (known.verdict(card) == "lacks"):
                    self.notes = notes = numbered(notes_of(view))
                    name, inside = view.deck.name(card), Fact(card, ENVELOPE, card in said)
                    if card in said:
                        words = Phrase("tasks.crossing_out.too_much", card=name)
                        return Reply(False, [words], example(notes, inside))
                    words = Phrase("tasks.crossing_out.too_little", card=name)
                    return Reply(False, [words], proof=proof_of(notes, inside))
        return None


class ShowingTask(BotTask):
    name, habits = "showing", ("show",)

    def _try(self) -> Reply | None:
        bot = self._bot()
        for view in _positions("show", Beginner):  # who forgets, and so asks again
            mine = [card for card in view.suggestion or () if card in view.hand]
            seen = [card for card in mine if card in shown_by_me(notes_of(view))[view.on_turn]]
            with patience():
                said = given(bot.show(view), str, "a_card")
            if said not in (seen or mine):
                key = "tasks.showing.new_card" if said in mine else "tasks.showing.illegal"
                slots = {"said": short(said), "asker": view.on_turn, "mine": mine, "seen": seen}
                return Reply(False, [Phrase(key, **slots)])
        return None


class Final(BotTask):
    """A bot that beats two logicians by more than luck."""

    name, habits = "final", ("suggest", "show", "accuse", "goals", "crossed_out", "choose")

    def _try(self) -> Reply | None:
        self._bot()
        match = arena(self.work, *FINAL_RIVALS, games=FINAL_GAMES, lang=self.lang)
        if match.faults:
            return Reply(False, [match.faults[0].message])
        mine = match.bots[0]
        low, high = mine.interval
        slots = {"wins": mine.wins, "games": match.games, "low": Figure(low), "high": Figure(high)}
        better = low > 1 / len(match.bots)
        return Reply(better, [Phrase(f"tasks.final.{'right' if better else 'wrong'}", **slots)])


TASKS = {task.name: task for task in (Filter, WorstCase, CrossingOut, ShowingTask, Final)}


def task(name: str, work: Any, notes: Notes | None = None, lang: str = "en") -> Task:
    if name not in TASKS:
        raise CluedoseError("exercise.no_such", name=name, known=Listing(TASKS, "or"))
    made = TASKS[name](work, notes)
    made.lang = lang
    return made


def _literal(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


@cache
def _positions(phase: str, kind: type[Bot]) -> list[View]:
    """Moments from a few real games, those with the shortest notes first."""
    views = {}
    for seed in range(8):
        game, player = Game(["Ada", "Bo", "Cy"], seed), kind(seed)
        while not game.over:
            view = game.view(game.to_act)
            if view.phase == phase:
                views[notes_of(view)] = view
            game.play(player.choose(view))
    return [views[notes] for notes in sorted(views, key=lambda notes: len(notes.lines))]
