"""The tasks in which a pupil writes a bot."""

from functools import cache

from cluedose.bots.simple import Beginner, Bot, Finalist, Logician, knowledge_of
from cluedose.engine.deduction.advice import shown_by_me
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.view import View, notes_of
from cluedose.lessons.questions.base import (
    Reply,
    example,
    numbered,
    proof_of,
)
from cluedose.lessons.questions.numbers import Figure
from cluedose.lessons.questions.pupil_code import (
    Stop,
    given,
    patience,
    short,
)
from cluedose.lessons.questions.tasks import Task
from cluedose.matches.match import arena
from cluedose.words import Listing, Phrase

FINAL_GAMES = 200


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
    rival: object = "logician"
    games = FINAL_GAMES

    def _try(self) -> Reply | None:
        self._bot()
        match = arena(self.work, self.rival, self.rival, games=self.games, lang=self.lang)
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
