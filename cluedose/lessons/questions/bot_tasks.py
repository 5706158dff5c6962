"""The tasks in which a pupil writes a bot."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import cloudpickle

from cluedose.bots.simple import Beginner, Bot, Finalist, Logician
from cluedose.engine.deduction.advice import shown_by_me
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.rules.actions import Show
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.view import View, notes_of
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Reply, example, numbered, proof_of
from cluedose.lessons.questions.numbers import Figure
from cluedose.lessons.questions.pupil_code import Stop, given, short
from cluedose.lessons.questions.tasks import Task
from cluedose.matches.entrants import enter
from cluedose.matches.match import MatchRunner
from cluedose.matches.pool import PATIENCE, SEED
from cluedose.matches.seats import packed_view, unpacked_view
from cluedose.pupil_code.calls import Kept, from_plain, to_plain
from cluedose.words import Listing, Phrase

FINAL_GAMES = 200
FINAL_SECONDS = 900  # of processor time, for all that the pupil's bot does in a final
_PLAYERS, _GAMES = ("Ada", "Bo", "Cy"), 8


class BotTask(Task):
    """A subclass of Bot that is to have a `habit` of its own."""

    habits: tuple[str, ...]

    def _begin(self) -> None:
        super()._begin()
        if (has_habit := self.work.run(_has_a_habit, self.habits)) is None:
            raise Stop("not_a_bot", thing=short(self.work.value()))
        if not has_habit:
            raise Stop("no_habit", None, habits=Listing(self.habits, "or"))

    def _ask(self, game: int, view: View) -> Any:
        """Each seat of each game has a copy of its own, as in the arena. So a bot may remember."""
        seat = game, view.player
        return from_plain(self.work.run(_ask_habit, seat, self.habits[0], packed_view(view)))


def _has_a_habit(kept: Kept, habits: tuple[str, ...]) -> bool | None:
    """Runs beside the pupil's class. None means that it is no bot."""
    kind = kept["work"]
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        return None
    kept["bots"], kept["packed"] = {}, None
    with suppress(CluedoseError):  # a class that cannot be copied is used as it is
        kept["packed"] = enter(kind).packed
    return any(getattr(kind, habit) is not getattr(Bot, habit) for habit in habits)


def _ask_habit(kept: Kept, seat: Hashable, habit: str, view: dict[str, Any]) -> Any:
    """Runs beside the pupil's class."""
    if seat not in kept["bots"]:
        kind = cloudpickle.loads(kept["packed"]) if kept["packed"] else kept["work"]
        kept["bots"][seat] = kind()
    return to_plain(getattr(kept["bots"][seat], habit)(unpacked_view(view)))


class CrossingOut(BotTask):
    name, habits = "crossing_out", ("crossed_out",)

    def _try(self) -> Reply | None:
        self.notes = None
        for game, view, crossed in _positions():
            cards = given(self._ask(game, view), set | list | tuple, "cards")
            if strange := [card for card in cards if card not in view.deck.cards]:
                raise Stop("cards", thing=short(strange))
            for card in view.deck.cards:
                if (card in cards) != (card in crossed):
                    self.notes = notes = numbered(notes_of(view))
                    name, inside = view.deck.name(card), Fact(card, ENVELOPE, card in cards)
                    if card in cards:
                        words = Phrase("tasks.crossing_out.too_much", card=name)
                        return Reply(False, [words], example(notes, inside))
                    words = Phrase("tasks.crossing_out.too_little", card=name)
                    return Reply(False, [words], proof=proof_of(notes, inside))
        return None


class ShowingTask(BotTask):
    """The pupil's bot picks every card that is shown, so what it remembers is what happened."""

    name, habits = "showing", ("show",)

    def _try(self) -> Reply | None:
        for seed in range(_GAMES):
            game, player = Game(_PLAYERS, seed), Beginner(seed)  # who forgets, and so asks again
            while not game.over:
                view = game.view(game.to_act)
                if view.phase != "show":
                    game.play(player.choose(view))
                    continue
                mine = [card for card in view.suggestion or () if card in view.hand]
                seen = [card for card in mine if card in shown_by_me(notes_of(view))[view.on_turn]]
                if (said := given(self._ask(seed, view), str, "a_card")) not in (seen or mine):
                    key = "tasks.showing.new_card" if said in mine else "tasks.showing.illegal"
                    slots = {"said": short(said), "asker": view.on_turn, "mine": mine, "seen": seen}
                    return Reply(False, [Phrase(key, **slots)])
                game.play(Show(said))
        return None


class Final(BotTask):
    """A bot that beats two logicians by more than luck."""

    name, habits = "final", ("suggest", "show", "accuse", "goals", "crossed_out", "choose")
    rival: object = "logician"
    games = FINAL_GAMES

    def _try(self) -> Reply | None:
        if self.work.is_borrowed:
            raise Stop("borrowed", None)
        bot, pool = self.work.for_a_match()
        options = self.games, SEED, None, pool, PATIENCE, self.work.lang, FINAL_SECONDS
        runner = MatchRunner([bot, self.rival, self.rival], *options)
        runner.play(progress=self.work.is_on_screen)
        match = runner.result()
        if runner.seconds_left < 0:
            raise Stop("slow_match", seconds=FINAL_SECONDS, games=self.games)
        if match.faults:
            return Reply(False, [match.faults[0].message])
        mine = match.bots[0]
        low, high = mine.interval
        slots = {"wins": mine.wins, "games": match.games, "low": Figure(low), "high": Figure(high)}
        better = low > 1 / len(match.bots)
        return Reply(better, [Phrase(f"{self.topic}.{'right' if better else 'wrong'}", **slots)])


class GrandFinal(Final):
    """The same against the final's own solution, so no habit from the lesson is enough."""

    name, rival = "grand_final", Finalist
    games = 300  # what an idea gains here is smaller


BOT_TASKS = (CrossingOut, ShowingTask, Final, GrandFinal)


def is_borrowed(work: object, task: str, cell: str) -> bool:
    """Whether another cell has handed this very class to the other final.

    Both finals call their bot Champion. Until the second has one of its own, it is not begun.
    """
    if task not in (Final.name, GrandFinal.name) or not isinstance(work, type):
        return False
    if not issubclass(work, Bot) or work.__module__.startswith("cluedose"):
        return False
    if "_first_checked" not in vars(work):
        work._first_checked = task, cell  # type: ignore[attr-defined]
    first_task, first_cell = vars(work)["_first_checked"]
    return bool(first_task != task and first_cell != cell)


class _Moment(NamedTuple):
    game: int
    view: View
    crossed_out: frozenset[str]


@cache
def _positions() -> list[_Moment]:
    """Turns from a few real games. The shortest notes come first, so each game is in order."""
    moments = {}
    for seed in range(_GAMES):
        game, player = Game(_PLAYERS, seed), Logician(seed)
        while not game.over:
            view = game.view(game.to_act)
            if view.phase == "start":
                moments[notes_of(view)] = _Moment(seed, view, frozenset(player.crossed_out(view)))
            game.play(player.choose(view))
    return [moments[notes] for notes in sorted(moments, key=lambda notes: len(notes.lines))]
