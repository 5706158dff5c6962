"""A clue as a person types it, read from left to right."""

from typing import NoReturn

from cluedose.errors import CluedoseError
from cluedose.reasoning.reading.heading import KEYS
from cluedose.reasoning.reading.names import Names, cards_of, holders_of, keywords
from cluedose.reasoning.reading.text import as_typed, clipped, unnumbered, words_in
from cluedose.rules.cards import ENVELOPE, KINDS, Trio
from cluedose.rules.notes import Accusation, Entry, Holding, Notes, Suggestion
from cluedose.words import Listing

VERBS = ("suggests", "accuses", "has", "lacks")


class Sentence:
    def __init__(self, line: str, table: Notes) -> None:
        self.words = words_in(unnumbered(line))
        self._at = 0
        self._table = table
        self._deck = table.deck
        self._cards = cards_of(table.deck)
        self._holders = holders_of(table.players, table.me)

    def entry(self) -> Entry:
        who = self._subject()
        verb = self._take(keywords(*VERBS))
        if verb is None:
            self._refuse(keywords(*VERBS), "unknown_verb", "no_verb")
        if verb in ("has", "lacks"):
            joiners = ("filler", "and") if verb == "has" else ("filler", "and", "or")
            return Holding(who, tuple(dict.fromkeys(self._list(*joiners))), verb == "has")
        self._check_player(who)
        cards = self._trio()
        entry = self._answer(who, cards) if verb == "suggests" else self._outcome(who, cards)
        if not self._ended:
            raise CluedoseError("reading.left_over", word=clipped(as_typed(self.words[self._at :])))
        return entry

    def listed_once(self) -> tuple[str, ...]:
        """The cards of a hand, or those that lie face up."""
        if self._ended or keywords("nothing").match(self.words, 0)[1] == len(self.words):
            return ()
        cards = self._list("filler", "and")
        for place, card in enumerate(cards):
            if card in cards[:place]:
                raise CluedoseError("reading.card_twice", card=self._deck.name(card))
        return tuple(cards)

    def _subject(self) -> str:
        if who := self._take(self._holders):
            return who
        colon = next((at for at, word in enumerate(self.words[:4]) if ":" in word.gap), 0)
        key = as_typed(self.words[: colon or 1])
        if colon and not keywords(*VERBS).match(self.words, colon)[0]:
            keywords(*KEYS).refuse(key, "reading.unknown_heading")
        if self._sees(keywords(*KEYS)) and not self._sees(keywords("myself")):
            raise CluedoseError("reading.no_colon", word=clipped(key))
        self._refuse_player()

    def _list(self, *joiners: str) -> list[str]:
        cards = []
        while not self._ended:
            if card := self._take(self._cards):
                cards.append(card)
            elif not self._take(keywords(*joiners)):
                if self._sees(keywords("or")):
                    raise CluedoseError("reading.not_sure")
                self._refuse_card()
        if not cards:
            raise CluedoseError("reading.no_cards")
        return cards

    def _trio(self) -> Trio:
        """A card of each kind, in any order."""
        named: dict[str, str] = {}
        while len(named) < len(KINDS):
            missing = [self._deck.phrase(kind) for kind in KINDS if kind not in named]
            if self._ended or self._sees_answer() or self._sees_outcome():
                raise CluedoseError("reading.kind_missing", kinds=Listing(missing))
            if card := self._take(self._cards):
                self._name(card, named)
            elif not self._take(keywords("filler", "and", "slash")):
                self._refuse_card()
        if not (self._sees_answer() or self._sees(self._holders) or self._sees_outcome()):
            start = self._at
            if (card := self._take(self._cards)) and not self._sees(keywords("shows")):
                self._name(card, named)
            self._at = start
        self._skip("then")
        suspect, weapon, room = (named[kind] for kind in KINDS)
        return suspect, weapon, room

    def _name(self, card: str, named: dict[str, str]) -> None:
        kind, name = self._deck.kind(card), self._deck.name
        if kind in named:
            first, kinds = name(named[kind]), self._deck.phrase(kind)
            raise CluedoseError("reading.same_kind", first=first, second=name(card), kind=kinds)
        named[kind] = card

    def _answer(self, asker: str, cards: Trio) -> Suggestion:
        passed = self._passes()
        suggestion = self._show(asker, cards)
        for player in passed:
            if player not in self._table.passers(suggestion):
                raise CluedoseError("reading.not_asked", player=player)
        return suggestion

    def _passes(self) -> list[str]:
        """Passes need not be written, but may be: "Bo and Cy pass, Di shows"."""
        passed: list[str] = []
        while True:
            start, players = self._at, []
            while player := self._take(self._holders):
                players.append(player)
                self._skip("and")
            if not (players and self._take(keywords("passes"))):
                self._at = start
                return passed
            passed += players
            self._skip("then")

    def _show(self, asker: str, cards: Trio) -> Suggestion:
        if self._ended:
            raise CluedoseError("reading.no_answer")
        shower = self._take(self._holders, unless=keywords("nobody", "all_pass"))
        if shower is None:
            if self._take(keywords("all_pass")):
                return Suggestion(asker, cards, None)
            if not self._take(keywords("nobody")):
                self._refuse_player()
        if not self._take(keywords("shows")) and not (shower is None and self._ended):
            self._refuse(keywords("shows"), "unknown_answer", "no_answer")
        shown = self._shown(asker)
        if shower is None and shown is not None:
            raise CluedoseError("reading.shown_by_nobody", card=self._deck.name(shown))
        if shower == asker:
            raise CluedoseError("reading.own_answer", player=asker)
        if shown is not None and shown not in cards:
            asked = Listing(map(self._deck.name, cards))
            raise CluedoseError("reading.not_asked_for", card=self._deck.name(shown), asked=asked)
        self._check_player(shower)
        return Suggestion(asker, cards, shower, shown)

    def _shown(self, asker: str) -> str | None:
        """The rest of "shows me the rope", "showed a card to Ada" and the like."""
        shown = None
        while not self._ended:
            if shown is None and (shown := self._take(self._cards)):
                continue
            if self._holders.match(self.words, self._at)[0] == asker:
                self._take(self._holders)
            elif not self._take(keywords("a_card")):
                if shown is None and not self._sees(self._holders):
                    self._refuse_card()
                break
        return shown

    def _outcome(self, accuser: str, cards: Trio) -> Accusation:
        self._skip("that_was")
        outcome = self._take(keywords("right", "wrong"))
        if outcome is None:
            self._refuse(keywords("right", "wrong"), "unknown_outcome", "no_outcome")
        return Accusation(accuser, cards, outcome == "right")

    def _check_player(self, holder: str | None) -> None:
        if holder == ENVELOPE:
            raise CluedoseError("reading.not_a_player")

    # Moving through the words

    @property
    def _ended(self) -> bool:
        return self._at >= len(self.words)

    def _take(self, names: Names, unless: Names | None = None) -> str | None:
        """Step past the name that stands here, unless a longer one of the others does."""
        found, end = names.match(self.words, self._at)
        if found is None or (unless and unless.match(self.words, self._at)[1] > end):
            return None
        self._at = end
        return found

    def _skip(self, key: str) -> None:
        while not self._sees_answer() and self._take(keywords(key)):
            pass

    def _sees(self, names: Names) -> bool:
        return names.match(self.words, self._at)[0] is not None

    def _sees_answer(self) -> bool:
        for names in (self._holders, keywords("nobody")):
            found, end = names.match(self.words, self._at)
            verb = found and keywords("shows").match(self.words, end)[0]
            if verb and not self.words[end].after_comma:
                return True
        return False

    def _sees_outcome(self) -> bool:
        return self._sees(keywords("right", "wrong")) and not self._sees(self._cards)

    # Saying what is wrong

    def _unknown(self, *until: Names) -> str:
        """The words from here to the next comma or known word."""
        end = self._at + 1
        while end < min(len(self.words), self._at + 3) and not self.words[end].after_comma:
            if any(names.match(self.words, end)[0] for names in until):
                break
            end += 1
        return as_typed(self.words[self._at : end])

    def _refuse(self, names: Names, unknown: str, missing: str) -> NoReturn:
        if self._ended:
            raise CluedoseError(f"reading.{missing}")
        names.refuse(self.words[self._at].text, f"reading.{unknown}")

    def _refuse_card(self) -> NoReturn:
        if self.words[self._at].text == "?":
            raise CluedoseError("reading.not_sure")
        word = self._unknown(keywords("filler", "and", "nobody"), self._holders)
        self._cards.refuse(word, "reading.unknown_card")

    def _refuse_player(self) -> NoReturn:
        if self._table.me is None and self._sees(keywords("myself")):
            raise CluedoseError("reading.who_is_me")
        word = self._unknown(keywords(*VERBS, "shows", "passes"), self._cards)
        players = Listing(map(clipped, self._table.players))
        self._holders.refuse(word, "reading.unknown_player", players=players)
