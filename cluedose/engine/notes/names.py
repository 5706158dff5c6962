"""Every way to spell a card, a holder or a word of the notes, in any of our languages."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NoReturn

from cluedose.engine.notes.text import Word, bare, clipped, words_in
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck
from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES, Listing, Phrase, catalogue

VERBS = ("suggests", "accuses", "has", "lacks")
Spellings = Iterable[tuple[str, str]]  # (spelling, what it means)
_WITHOUT_DOTS = str.maketrans({"å": "aa", "ä": "ae", "ö": "oe", "Ö": "Oe"})
_ENDINGS = ("en", "et", "n", "t")  # Swedish definite forms
_SLIP = 0.6  # how alike a word and a slip of the fingers are


class _Nearest(Phrase):
    """A known word, chosen for the language that the message is said in."""

    def __init__(self, words: dict[str, str]) -> None:
        super().__init__("", **words)

    def say(self, lang: str = "en", form: str = "") -> str:
        return clipped(str(self.slots[lang]))


class Names:
    """Spellings in order of rank. A better rank hides a worse; equals are ambiguous.

    `usual` gives a language's own words for them, to offer for a word that is like none.
    `inflected` are read last of all and never offered, since most of them are no real words.
    """

    def __init__(
        self, *ranks: Spellings, usual: Callable[[str], Iterable[str]], inflected: Spellings = ()
    ) -> None:
        self._usual = usual
        self._exact: dict[str, str] = {}
        self._meanings: dict[tuple[bool, str], set[str]] = {}
        self._spellings: dict[str, str] = {}
        self._most_words = 1
        undotted: set[str] = set()
        for rank in (*ranks, inflected):
            meanings: dict[tuple[bool, str], set[str]] = {}
            for spelling, meaning in rank:
                self._exact.setdefault(spelling, meaning)
                if rank is not inflected and spelling not in undotted:
                    self._spellings.setdefault(bare(spelling), spelling)
                    undotted.add(spelling.translate(_WITHOUT_DOTS))
                words = words_in(spelling)
                self._most_words = max(self._most_words, len(words) + 1)
                for key in _keys(words):
                    meanings.setdefault(key, set()).add(meaning)
            self._meanings = meanings | self._meanings

    def match(self, words: Sequence[Word], start: int) -> tuple[str | None, int]:
        """What the longest name starting here means and where it ends, or (None, -1)."""
        if start < len(words) and words[start].quoted:
            name = words[start].text
            meaning = self._exact.get(name) or self._meaning(words_in(name))
            return (meaning, start + 1) if meaning else (None, -1)
        end = start + 1
        limit = min(len(words), start + self._most_words)
        while end < limit and not (words[end].after_comma or words[end].quoted):
            end += 1
        for stop in range(min(end, limit), start, -1):
            if meaning := self._meaning(words[start:stop]):
                return meaning, stop
        return None, -1

    def _meaning(self, words: Sequence[Word]) -> str | None:
        for key in _keys(words):
            if meanings := self._meanings.get(key):
                if len(meanings) > 1:
                    options = Listing(sorted(meanings), "or")
                    word = clipped(" ".join(word.text for word in words))
                    raise CluedoseError("reading.ambiguous", word=word, options=options)
                return next(iter(meanings))
        return None

    def nearest(self, word: str, likeness: float) -> str | None:
        return _closest(word, self._spellings, likeness)

    def refuse(self, word: object, key: str, **slots: object) -> NoReturn:
        typed = str(word)
        slip = self.nearest(typed, _SLIP)
        nearest = {
            lang: slip or _closest(typed, {bare(w): w for w in self._usual(lang)}, 0) or ""
            for lang in LANGUAGES
        }
        raise CluedoseError(key, word=clipped(typed), nearest=_Nearest(nearest), **slots)


def _closest(word: str, known: dict[str, str], likeness: float) -> str | None:
    close = get_close_matches(bare(word[:60]), known, n=1, cutoff=likeness)
    return known[close[0]] if close else None


def _keys(words: Sequence[Word]) -> list[tuple[bool, str]]:
    """With the accents first, so that Åsa and Asa can sit at one table."""
    keys = [(True, " ".join(w.plain for w in words)), (False, "".join(w.bare for w in words))]
    return [key for key in keys if key[1]]


def spellings(key: str) -> list[str]:
    lists = (catalogue(lang)[f"spellings.{key}"] for lang in LANGUAGES)
    return _also_without_dots(word for words in lists for word in words.split(", "))


def _also_without_dots(words: Iterable[str]) -> list[str]:
    forms = (form for word in words for form in (word, word.translate(_WITHOUT_DOTS)))
    return list(dict.fromkeys(forms))


@cache
def keywords(*keys: str) -> Names:
    """The words of the notes themselves, each meaning its key in the catalogue."""
    return Names(
        ((word, key) for key in keys for word in spellings(key)),
        usual=lambda lang: (catalogue(lang)[f"spellings.{key}"].split(", ")[0] for key in keys),
    )


@lru_cache(maxsize=16)
def holders_of(players: tuple[str, ...], me: str | None) -> Names:
    return Names(
        ((player, player) for player in players),
        ((word, ENVELOPE) for word in spellings("envelope")),
        ((word, me) for word in spellings("myself") if me is not None),
        usual=lambda _: players,
    )


@lru_cache(maxsize=16)
def owners_of(players: tuple[str, ...]) -> Names:
    """Bo's, or in Swedish Bos. The apostrophe makes no difference."""
    return Names(
        ((f"{player}s", player) for player in players),
        ((player, player) for player in players if player.endswith(("s", "x", "z"))),
        usual=lambda _: players,
    )


@lru_cache(maxsize=16)
def cards_of(deck: Deck) -> Names:
    """A box's own names come first, then their short forms, and last our everyday names."""
    own = [(dict(deck.labels).get(card, card), card) for card in deck.cards]
    printed = [
        (name, card)
        for card in deck.cards
        for name in _also_without_dots(deck.label(card, lang) for lang in LANGUAGES)
    ]
    others = [card for card in deck.cards if card not in STANDARD.cards]
    surnames = [(card.split()[-1], card) for card in others if card in deck.suspects]
    definite = [(card + ending, card) for card in others for ending in _ENDINGS]
    indefinite = [
        (card.removesuffix(ending), card)
        for card in others
        for ending in _ENDINGS
        if card.endswith(ending) and len(card) > len(ending) + 2
    ]
    return Names(
        *(own, printed, surnames, _everyday(deck)),
        usual=lambda lang: (deck.label(card, lang) for card in deck.cards),
        inflected=definite + indefinite,
    )


def _everyday(deck: Deck) -> Spellings:
    """A card called by any name of a standard card answers to all of them."""
    for standard in STANDARD.cards:
        names = [standard, *spellings(f"cards.{standard}")]
        names += _also_without_dots(STANDARD.label(standard, lang) for lang in LANGUAGES)
        known = set(map(bare, names))
        if deck.theme != STANDARD.theme:
            names += _themed(standard, deck.theme)
        alike = [card for card in deck.cards if bare(card) in known]
        for card in [standard] if standard in alike else alike:
            yield from ((name, card) for name in names)


def _themed(card: str, theme: str) -> list[str]:
    key = f"{theme}.{card}"
    return spellings(key) if f"spellings.{key}" in catalogue("en") else []
