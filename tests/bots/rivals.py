"""Opponents for the master. All deduce, walk and accuse like `logician`, and only ask otherwise."""

from cluedose.bots.simple import Logician, knowledge_of
from cluedose.engine.rules.view import notes_of


class Rival(Logician):
    def suggest(self, view):
        kinds = view.deck.suspects, view.deck.weapons
        uncrossed = self.candidates(view)
        own = [[card for card in kind if card in view.hand] for kind in kinds]
        options = self.options(view, uncrossed[:2], own)
        return tuple(self.pick(view, options[n] or uncrossed[n]) for n in range(2))

    def options(self, view, uncrossed, own):
        """The suspects and the weapons to pick from. None of a kind means any that is open."""
        return uncrossed

    def coin(self, view, name=""):
        return self.pick(view, [(name, False), (name, True)])[1]


def asked(view):
    return [event for event in view.events if event.kind == "suggested"]


class FewestHolders(Rival):
    name = "asks about the cards with the fewest possible holders"

    def options(self, view, uncrossed, own):
        known = knowledge_of(notes_of(view))

        def holders(card):
            return sum(known.count(card, holder) > 0 for holder in known.holders)

        return [[c for c in kind if holders(c) == min(map(holders, kind))] for kind in uncrossed]


class HalfOwn(Rival):
    name = "names a card of its own half the time"

    def options(self, view, uncrossed, own):
        if not any(own) or self.coin(view):
            return uncrossed
        card = self.pick(view, own[0] + own[1])
        return [[card] if card in kind else [] for kind in own]


class SameOwn(Rival):
    name = "keeps naming the same card of its own"

    def options(self, view, uncrossed, own):
        cards = own[0] + own[1]
        card = cards and cards[sum(map(len, view.hand)) % len(cards)]
        # With nothing else left to learn it must ask about that kind too, or nobody could win.
        if sum(len(kind) > 1 for kind in self.candidates(view)) > 1:
            return [[card] if card in kind else [] for kind in own]
        return [[card] * (card in own[n] and len(uncrossed[n]) == 1) for n in range(2)]


class EachOwn(Rival):
    name = "tosses a coin for each card: its own or an open one"

    def options(self, view, uncrossed, own):
        return [own[n] * self.coin(view, n) for n in range(2)]


class Stubborn(Rival):
    name = "sticks to the first open cards"

    def options(self, view, uncrossed, own):
        return [kind[:1] for kind in uncrossed]


class OneAtATime(Rival):
    name = "names its own weapons until it knows the suspect, then its own suspects"

    def options(self, view, uncrossed, own):
        if len(uncrossed[0]) > 1:
            return [], own[1]
        return own[0], own[1] * (len(uncrossed[1]) == 1)


class Turncoat(Rival):
    name = "asks honestly twice, then bluffs with both cards every other time"

    def options(self, view, uncrossed, own):
        before = sum(event.player == view.player for event in asked(view))
        return own if before >= 2 and before % 2 == 0 else uncrossed


class Decoy(Rival):
    name = "keeps naming the first suspect or weapon that it was shown"

    def options(self, view, uncrossed, own):
        shown = [e.card for e in view.events if e.kind == "showed" and e.to == view.player]
        first = [card for card in shown if card not in view.deck.rooms][:1]
        if len(self.candidates(view)[2]) == 1:
            return uncrossed
        return [[c for c in first if c in kind] for kind in (view.deck.suspects, view.deck.weapons)]


class Follower(Rival):
    name = "asks about the open cards that have been named most"

    def options(self, view, uncrossed, own):
        named = [card for event in asked(view) for card in event.cards].count
        return [[c for c in kind if named(c) == max(map(named, kind))] for kind in uncrossed]


class AnyCard(Rival):
    name = "names any cards at all"

    def options(self, view, uncrossed, own):
        return view.deck.suspects, view.deck.weapons


class Honest(Rival):
    name = "`logician`"


TUNED_ON = (Honest, FewestHolders, HalfOwn, SameOwn, EachOwn, Stubborn)
KEPT_OUT = (OneAtATime, Turncoat, Decoy, Follower, AnyCard)
