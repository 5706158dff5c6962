"""A clue as a person types it, read from left to right."""

from cluedose.engine.notes.cursor import Cursor
from cluedose.engine.notes.entries import Accusation, Entry, Holding, Suggestion
from cluedose.engine.notes.layout import KEYS
from cluedose.engine.notes.names import VERBS, keywords, owners_of
from cluedose.engine.notes.text import as_typed, clipped
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Trio
from cluedose.errors import CluedoseError
from cluedose.words import Listing


class Sentence(Cursor):
    def entry(self) -> Entry:
        if not self._sees(self._holders):
            self._take(keywords("next"))
        entry = self._told_otherwise() or self._who_does_what()
        if not self._ended:
            self._refuse_rest()
        return entry

    def _who_does_what(self) -> Entry:
        verbs = keywords(*VERBS)
        # Swedish puts the verb first after "sedan": Sedan frågade Bo ...
        verb = self._take(verbs) if self._at and self._sees(verbs, self._holders) else None
        who = self._subject()
        if verb:
            self._take(keywords("about"))
        outcome = self._take(keywords("right", "wrong"), unless=self._cards) if not verb else None
        verb = verb or self._take(keywords("accuses") if outcome else verbs) or self._no_verb()
        if verb in ("has", "lacks"):
            return self._holding(who, verb == "has")
        self._check_player(who)
        cards = self._trio()
        if verb == "suggests":
            return self._answer(who, cards)
        return Accusation(who, cards, (outcome or self._outcome()) == "right")

    def _no_verb(self) -> str:
        """Cards and then an answer are a suggestion: Bo: red, rope, hall; Cy shows."""
        answers = keywords("shows", "shown_by", "all_pass", "nobody")
        later = range(self._at + len(KINDS), len(self.words))
        if any(answers.match(self.words, at)[0] for at in later) and self._sees(self._cards):
            return "suggests"
        if self._sees(keywords("and"), self._holders) or self._sees(self._holders):
            raise CluedoseError("reading.one_player")
        if self._sees(self._cards) or self._sees(keywords("shows", "passes")):
            raise CluedoseError("reading.no_verb")
        self._refuse(keywords(*VERBS), "unknown_verb", "no_verb")

    def _told_otherwise(self) -> Holding | None:
        """A loose fact in other words than "Bo has the rope"."""
        start = self._at
        for telling in (self._glimpse, self._shown_to_me, self._hand_of, self._in_envelope):
            if fact := telling():
                return fact
            self._at = start
        return None

    def _glimpse(self) -> Holding | None:
        """I saw Bo's rope. I saw that Bo has the rope."""
        if not (self._take(keywords("myself")) and self._take(keywords("saw"))):
            return None
        if self._sees(self._holders, keywords("has", "lacks")):
            who = self._subject()
            return self._holding(who, self._take(keywords("has", "lacks")) == "has")
        if not (owner := self._take(owners_of(self._table.players))):
            raise CluedoseError("reading.whose_card")
        return self._holding(owner, True)

    def _shown_to_me(self) -> Holding | None:
        """Bo showed me the rope."""
        who = self._take(self._holders)
        if who in (None, ENVELOPE) or not self._take(keywords("shows"), keywords("has", "lacks")):
            return None
        while not self._sees(self._cards) and self._take(keywords("myself", "a_card")):
            pass
        return self._holding(who, True) if who and self._sees(self._cards) else None

    def _hand_of(self) -> Holding | None:
        """Bo's cards: rope, hall."""
        if self._sees(self._holders, keywords(*VERBS)):
            return None
        owner = self._take(owners_of(self._table.players))
        listed = owner and self._take(keywords("hand", "unit"))
        return self._holding(owner, True) if owner and listed else None

    def _in_envelope(self) -> Holding | None:
        """The rope is not in the envelope."""
        if self._sees(self._holders):
            return None
        while not self._sees(self._cards) and self._take(keywords("filler")):
            pass
        card, verb = self._take(self._cards), self._take(keywords("is_in", "is_not_in"))
        if card and verb and self._take(self._holders) == ENVELOPE:
            return Holding(ENVELOPE, (card,), verb == "is_in")
        return None

    def _holding(self, who: str, has: bool) -> Holding:
        joiners = ("filler", "and") if has else ("filler", "and", "or", "nor")
        return Holding(who, tuple(dict.fromkeys(self._list(*joiners))), has)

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
        if self._sees(keywords("nobody"), keywords("has")):
            raise CluedoseError("reading.nobody_has")
        colon = next((at for at, word in enumerate(self.words[:4]) if ":" in word.gap), 0)
        key = as_typed(self.words[: colon or 1])
        if colon and not keywords(*VERBS).match(self.words, colon)[0]:
            keywords(*KEYS).refuse(key, "reading.unknown_heading")
        if self._sees(keywords(*KEYS)) and not self._sees(keywords("myself")):
            key = as_typed(self.words[self._at : keywords(*KEYS).match(self.words, self._at)[1]])
            raise CluedoseError("reading.no_colon", word=clipped(key))
        self._refuse_player()

    def _list(self, *joiners: str) -> list[str]:
        cards = []
        while not self._ended:
            if card := self._take(self._cards):
                cards.append(card)
            elif not self._take(keywords(*joiners)):
                if self._sees(keywords("or")):
                    raise CluedoseError("reading.not_sure", word=self.words[self._at].text)
                if cards and (self._sees(self._holders) or self._sees(keywords("not", "but"))):
                    self._refuse_rest()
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
        passed, unanswered = self._passes(), Suggestion(asker, cards, None)
        if self._ended and set(passed) == set(self._table.passers(unanswered)):
            return unanswered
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
        shower = self._shower()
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

    def _shower(self) -> str | None:
        passive = not self._sees(self._holders) and self._take(keywords("shown_by"))
        shower = self._take(self._holders, unless=keywords("nobody", "all_pass"))
        if shower is None:
            if self._take(keywords("all_pass")):
                return None
            if self._sees_outcome():
                raise CluedoseError("reading.not_accused")
            if self._ended:
                raise CluedoseError("reading.no_answer")
            if not self._take(keywords("nobody")):
                self._refuse_player()
        verbs = keywords("shows") if shower else keywords("shows", "could")
        if not (passive or self._take(verbs) or (shower is None and self._ended)):
            self._refuse(keywords("shows"), "unknown_answer", "no_answer")
        return shower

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

    def _outcome(self) -> str:
        self._skip("that_was")
        outcome = self._take(keywords("right", "wrong"))
        if outcome is None:
            self._refuse(keywords("right", "wrong"), "unknown_outcome", "no_outcome")
        start = self._at
        while self._take(keywords("then", "that_was"), unless=keywords("out")):
            pass
        if not (outcome == "wrong" and self._take(keywords("out"))):
            self._at = start
        return outcome

    def _check_player(self, holder: str | None) -> None:
        if holder == ENVELOPE:
            raise CluedoseError("reading.not_a_player")

    def _skip(self, key: str) -> None:
        while not self._sees_answer() and self._take(keywords(key)):
            pass

    def _sees_answer(self) -> bool:
        for names in (self._holders, keywords("nobody")):
            found, end = names.match(self.words, self._at)
            verb = found and keywords("shows").match(self.words, end)[0]
            if verb and not self.words[end].after_comma:
                return True
        return False

    def _sees_outcome(self) -> bool:
        return self._sees(keywords("right", "wrong")) and not self._sees(self._cards)
