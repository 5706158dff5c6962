"""How strong the master is, what each of its habits is worth, and how fast it decides.

    python -m benchmarks.bots [strength] [habits] [dropped] [speed] [--games N] [--seed S]

With no part named it runs them all. `speed` alone takes about a minute, and needs a quiet machine.
"""

import argparse
import time
from dataclasses import replace
from functools import cache
from math import sqrt
from statistics import median, quantiles

import numpy as np

from benchmarks.deduce import report
from cluedose import arena, bot
from cluedose.bots.arena.referee import MOST_GAMES, table
from cluedose.bots.master import Master
from cluedose.bots.roster import BOT_NAMES
from cluedose.bots.simple import Logician, knowledge_of
from cluedose.bots.walking import turns_to
from cluedose.engine.deduction.advice import card_to_show
from cluedose.engine.rules.actions import Passage
from cluedose.engine.rules.view import notes_of

SEED = 2026  # the master was tuned on the seeds 900 to 902
TARGETS = {"logician": 0.40, "notepad": 0.75}


class NoHunches(Master):
    name = "reading the others' questions"
    trust = 0


class NoGamble(Master):
    name = "accusing before it is certain"

    def accuse(self, view):
        return Logician().accuse(view)

    def _adviser(self, view):
        """Once its hunches leave it nothing to ask, it must set them aside to find the proof."""
        return (NoHunches() if super().accuse(view) else super())._adviser(view)


class AnyQuestion(Master):
    name = "asking what tells most"

    def suggest(self, view):
        return Logician(self.seed).suggest(view)


class NoOwnCards(Master):
    name = "naming its own cards"

    def suggest(self, view):
        return best_pair(self, view, [-99 * (card in view.hand) for card in view.deck.cards])


class NearestRoom(Master):
    name = "choosing rooms by worth and distance"

    def _walk(self, view):
        return Logician(self.seed)._walk(view)


class EqualKinds(Master):
    name = "prizing news of the room"
    room_weight = 1


class NoPassages(Master):
    name = "secret passages"

    def _walk(self, view):
        if view.options("roll"):
            walks = tuple(action for action in view.legal_actions if action != Passage())
            view = replace(view, legal_actions=walks)
        return super()._walk(view)


class Careful(Master):
    name = "showing the card that gives away least"

    def show(self, view):
        return card_to_show(knowledge_of(notes_of(view)), view.on_turn, view.suggestion).card


class Summoner(Master):
    name = "summoning rivals away from the likely room"

    def suggest(self, view):
        known, bonus = knowledge_of(notes_of(view)), dict.fromkeys(view.deck.cards, 0.0)
        for rival in set(view.players) - view.out - {view.player}:
            pawn = view.pawns[rival]
            for room in view.deck.rooms:
                turns = turns_to(view.board, frozenset([room]))
                delay = turns[view.room] - turns[view.places[pawn]]
                bonus[pawn] += 0.1 * delay * float(known.probability(room))
        return best_pair(self, view, list(bonus.values()))


class Secretive(Master):
    name = "preferring its own cards, to tell the others less"

    def suggest(self, view):
        return best_pair(self, view, [0.1 * (card in view.hand) for card in view.deck.cards])


def best_pair(master, view, bonus):
    """The best suspect and weapon, when each card of the deck is worth so many bits extra."""
    deck = view.deck
    suspects, weapons, _ = np.split(bonus, np.cumsum([len(deck.suspects), len(deck.weapons)]))
    bits = master._adviser(view).bits(view.room) + suspects[:, None] + weapons
    suspect, weapon = np.unravel_index(bits.argmax(), bits.shape)
    return deck.suspects[suspect], deck.weapons[weapon]


HABITS = (NoHunches, NoGamble, AnyQuestion, NoOwnCards, NearestRoom, EqualKinds, NoPassages)
DROPPED = (Careful, Summoner, Secretive)


@cache
def match(bots, games, seed):
    result = arena(*bots, games=games, seed=seed, patience=120, progress=False)
    assert not result.faults, result
    return result


def share(score):
    low, high = score.interval
    return f"{score.share:.1%} ({low:.1%} to {high:.1%})"


def strength(games, seed):
    for rival, target in TARGETS.items():
        score = match(("master", *[rival] * 3), games, seed).bots[0]
        what = f"master v 3 {rival}s, {games} games, {score.wrong_accusations} lost on a guess"
        report(what, share(score), f"{target:.0%}", score.share >= target)
    for players in (2, 3, 5, 6):
        few = players * max(1, games // 5 // players)
        score = match(("master", *["logician"] * (players - 1)), few, seed).bots[0]
        what = f"master v logicians, {players} players, {few} games"
        report(what, share(score), f"over {1 / players:.0%}", score.interval[0] > 1 / players)
    print(match(BOT_NAMES, max(4, games // 4), seed), flush=True)


def compare(title, variants, games, seed):
    """Each variant against three logicians, beside the master itself on the same deals."""
    whole = match(("master", *["logician"] * 3), games, seed).bots[0]
    report(f"master v 3 logicians, {games} games", share(whole))
    for variant in variants:
        score = match((variant, *["logician"] * 3), games, seed).bots[0]
        doubt = 1.96 * sqrt(sum(each.share * (1 - each.share) for each in (whole, score)) / games)
        change = f"{100 * (score.share - whole.share):+.1f} ± {100 * doubt:.1f}"
        report(f"  {title} {variant.name}", f"{score.share:.1%}, {change} points")


def habits(games, seed):
    compare("without", HABITS, games, seed)


def dropped(games, seed):
    compare("with", DROPPED, games, seed)


def decision_times(players, games, seed):
    """Processor milliseconds for each of the master's decisions, at a table of logicians."""
    for number in range(games):
        game, seats = table(seed * MOST_GAMES + number, players)
        bots = {seat: bot("logician" if n else "master", number) for seat, n in seats.items()}
        while not game.over:
            view = game.view(game.to_act)
            start = time.process_time()
            action = bots[view.player].choose(view)
            if seats[view.player] == 0:
                yield 1000 * (time.process_time() - start)
            game.play(action)


def speed(_, seed):
    for players in range(2, 7):
        times = list(decision_times(players, 40, seed))
        slow = quantiles(times, n=100)[-1]
        what = f"{players} players, {len(times)} decisions: median, 99th percentile, most"
        figures = f"{median(times):.1f}, {slow:.0f}, {max(times):.0f} ms"
        report(what, figures, "200 ms", slow <= 200)
    start, games = time.perf_counter(), 400
    arena("master", *["logician"] * 3, games=games, seed=seed, cores=2)
    rate = games / (time.perf_counter() - start)
    report("games a second, master v 3 logicians, two cores", f"{rate:.1f}", "4", rate >= 4)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (strength, habits, dropped, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    if set(args.parts) - set(parts) or args.games < 1 or args.seed < 0:
        parser.error(f"choose among {', '.join(parts)}, at least one game and a seed from 0")
    for name in args.parts or parts:
        parts[name](args.games, args.seed)
