"""Every way to spell a card, a holder or a word of the notes, in any of our languages."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import accumulate
from typing import NoReturn

from cluedose.engine.notes.classic import OTHER_NAMES
from cluedose.engine.notes.entries import FACE_DOWN
from cluedose.engine.notes.text import Word, bare, clipped, words_in
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck
from cluedose.errors import CluedoseError
from cluedose.stories import THEMES
from cluedose.words import LANGUAGES, Listing, Phrase, catalogue

VERBS = ("suggests", "accuses", "has", "lacks", "shows", "disproves", "passes")
Spellings = Iterable[tuple[str, str]]  # (spelling, what it means)
_WITHOUT_DOTS = str.maketrans({"å": "aa", "ä": "ae", "ö": "oe", "Ö": "Oe"})
_ENDINGS = ("en", "et", "n", "t")  # Swedish definite forms


class Names:
    """Spellings in order of rank. A better rank hides a worse; equals are ambiguous.

    `inflected` are read last of all and never offered, since most of them are no real words.
    Those in `whole` also answer to their short forms of at least `shortest` letters.
    """

    def __init__(
        self, *ranks: Spellings, inflected: Spellings = (), whole: Spellings = (), shortest: int = 3
    ) -> None:
        self._exact: dict[str, str] = {}
        self._meanings: dict[tuple[bool, str], set[str]] = {}
        self._offered: dict[str, str] = {}
        undotted: set[str] = set()
        for rank in (*ranks, inflected):
            meanings: dict[tuple[bool, str], set[str]] = {}
            for spelling, meaning in rank:
                self._exact.setdefault(spelling, meaning)
                if rank is not inflected and spelling not in undotted:
                    self._offered.setdefault(bare(spelling), spelling)
                    undotted.add(spelling.translate(_WITHOUT_DOTS))
                for key in _keys(words_in(spelling)):
                    meanings.setdefault(key, set()).add(meaning)
            self._meanings = meanings | self._meanings
        self._starts = {
            s for accents, key in self._meanings if not accents for s in accumulate(key)
        }
        self._shortest = shortest
        self._whole: dict[str, list[tuple[list[str], str]]] = {}  # by each word's first letter
        for name, meaning in whole:
            words = words_in(name)
            if not any(word_is(word, "and") for word in words[1:-1]):  # a comma may be missing
                for letter in {word.bare[:1] for word in words}:
                    self._whole.setdefault(letter, []).append(([w.bare for w in words], meaning))

    def matches(self, words: Sequence[Word], start: int) -> Iterator[tuple[set[str], int]]:
        """What each spelling that starts here can mean and where it ends, the shortest first."""
        if start < len(words) and words[start].quoted:
            name = words[start].text
            if found := {self._exact[name]} if name in self._exact else self._found(words_in(name)):
                yield found, start + 1
            return
        letters = ""
        for end in _ends(words, start):
            letters += words[end - 1].bare
            if (letters and letters not in self._starts) or end - start > len(letters) + 3:
                return
            if found := self._found(words[start:end]):
                yield found, end

    def short_forms(self, words: Sequence[Word], start: int) -> Iterator[tuple[set[str], int]]:
        """The same for parts of a name: Col. Mustard, trophy, Oak. Never an initial."""
        names = self._whole.get(words[start].bare[:1], [])
        for end in _ends(words, start) if names else ():
            typed = [word.bare for word in words[start:end]]
            if not (found := {meaning for name, meaning in names if _shortens(typed, name)}):
                return
            if len("".join(typed)) >= self._shortest and not word_is(words[end - 1]):
                yield found, end

    def match(self, words: Sequence[Word], start: int = 0) -> tuple[str | None, int]:
        """What the longest spelling here means and where it ends, or (None, -1)."""
        longest = list(self.matches(words, start))[-1:]
        return next(((min(found), end) for found, end in longest), (None, -1))

    def spelled(self, words: Sequence[Word]) -> str | None:
        """What all of these words name, whole or shortened."""
        for found, end in (*self.matches(words, 0), *self.short_forms(words, 0)) if words else ():
            if end == len(words):
                return min(found) if len(found) == 1 else refuse_ambiguous(words, found)
        return None

    def nearest(self, typed: str) -> str | None:
        """A spelling that is a slip or two away. Titles make unlike names look alike."""
        *titles, last = words_in(typed[:60]) or words_in("?")
        word = last.bare if all(map(may_be_title, titles)) else bare(typed[:60])
        close = get_close_matches(word, self._offered, n=1, cutoff=0.75 if word[3:] else 0.65)
        return self._offered[close[0]] if close else None

    def refuse(self, typed: object, key: str, **slots: object) -> NoReturn:
        nearest = clipped(self.nearest(str(typed)) or "")
        slots |= {"word": clipped(str(typed)), "nearest": nearest}
        cause = Phrase(f"reading.{key}.{'near' if nearest else 'far'}", **slots)
        titled = any(map(may_be_title, words_in(str(typed)[:60])))
        if key == "unknown_card" and (titled or not nearest):
            raise CluedoseError("reading.both", first=cause, second=Phrase("reading.own_box"))
        raise CluedoseError(cause.key, **slots)

    def _found(self, words: Sequence[Word]) -> set[str] | None:
        return next(filter(None, map(self._meanings.get, _keys(words))), None)


def refuse_ambiguous(words: Sequence[Word], meanings: Iterable[str]) -> NoReturn:
    word = clipped(" ".join(word.text for word in words))
    raise CluedoseError("reading.ambiguous", word=word, options=Listing(sorted(meanings), "or"))


def _ends(words: Sequence[Word], start: int) -> Iterator[int]:
    """Where a name that starts here may end: none runs over a comma."""
    for at in range(start, len(words)):
        if at > start and (words[at].after_comma or words[at].quoted):
            return
        yield at + 1


def _shortens(typed: list[str], name: list[str]) -> bool:
    """Whether each typed word begins a word of the name, in order. Dr is short for Doctor."""
    left = iter(name)
    return all(
        word and any(full.startswith(word) or (word, full) == ("dr", "doctor") for full in left)
        for word in typed
    )


def _keys(words: Sequence[Word]) -> list[tuple[bool, str]]:
    """With the accents first, so that Åsa and Asa can sit at one table."""
    keys = [(True, " ".join([w.plain for w in words])), (False, "".join([w.bare for w in words]))]
    return [key for key in keys if key[1]]


def spellings(key: str) -> list[str]:
    lists = (catalogue(lang)[f"spellings.{key}"] for lang in LANGUAGES)
    return _also_without_dots(word for words in lists for word in words.split(", "))


def _also_without_dots(words: Iterable[str]) -> list[str]:
    forms = (form for word in words for form in (word, word.translate(_WITHOUT_DOTS)))
    return list(dict.fromkeys(forms))


@cache
def keywords(*keys: str) -> Names:
    """The words of the notes themselves, each meaning its key in the catalogue. No keys: all."""
    paths = (key.split(".") for key in catalogue("en"))
    keys = keys or tuple(path[1] for path in paths if path[0] == "spellings" and len(path) == 2)
    return Names((word, key) for key in keys for word in spellings(key))


def may_be_title(word: Word) -> bool:
    """Also if it is shortened, as Rev is."""
    return bool(_titles().spelled([word]))


@cache
def _titles() -> Names:
    every = [(title, "title") for title in spellings("title")]
    return Names(every, whole=every)


def word_is(word: Word, *keys: str) -> bool:
    return not word.quoted and any(keywords(*keys).matches([word], 0))


@lru_cache(maxsize=16)
def holders_of(players: tuple[str, ...], me: str | None, face_down: bool = False) -> Names:
    named = [(player, player) for player in players]
    piles = [(word, ENVELOPE) for word in spellings("envelope")]
    piles += [(word, FACE_DOWN) for word in spellings("face_down") if face_down]
    myself = [(word, me) for word in spellings("myself") if me is not None]
    return Names(named, inflected=piles + myself, whole=named, shortest=2)


@lru_cache(maxsize=16)
def owners_of(players: tuple[str, ...]) -> Names:
    """Bo's, or in Swedish Bos. Only an apostrophe tells Andrea's from Andreas'."""
    owners = [(player + ending, player) for player in players for ending in ("s", "'s", "’s")]
    hissing = [player for player in players if player.endswith(("s", "x", "z"))]
    return Names(owners + [(name + ending, name) for name in hissing for ending in ("", "'", "’")])


@lru_cache(maxsize=16)
def cards_of(deck: Deck) -> Names:
    """A box's own names come first, then their surnames, and last our everyday names."""
    own = [(dict(deck.labels).get(card, card), card) for card in deck.cards]
    printed = [
        (name, card)
        for card in deck.cards
        for name in _also_without_dots(deck.label(card, lang) for lang in LANGUAGES)
    ]
    others = [card for card in deck.cards if card not in STANDARD.cards]
    surnames = [(card.split()[-1], card) for card in others if card in deck.suspects]
    surnames += [(name, card) for card in others for name in OTHER_NAMES.get(card, ())]
    definite = [(card + ending, card) for card in others for ending in _ENDINGS]
    indefinite = [
        (card.removesuffix(ending), card)
        for card in others
        for ending in _ENDINGS
        if card.endswith(ending) and len(card) > len(ending) + 2
    ]
    ids = [(card, card) for card in others]  # Quotes may hold a name with no words, as "#a".
    ranks = [own, printed, surnames, _everyday(deck)]
    if deck.theme not in THEMES:
        # Such a story may call our conservatory "Library". Then no id of ours counts.
        takes_an_id = any(name.lower() in set(deck.cards) - {card} for name, card in printed)
        ranks = [printed, [] if takes_an_id else own, surnames]
    return Names(*ranks, inflected=ids + definite + indefinite, whole=printed)


def _everyday(deck: Deck) -> Spellings:
    """A card called by any name of a standard card answers to all of them."""
    for standard in STANDARD.cards:
        names = [standard, *spellings(f"cards.{standard}")]
        names += _also_without_dots(STANDARD.label(standard, lang) for lang in LANGUAGES)
        known = set(map(bare, names))
        if f"spellings.{deck.theme}.{standard}" in catalogue("en"):
            names += spellings(f"{deck.theme}.{standard}")
        alike = [card for card in deck.cards if bare(card) in known]
        for card in [standard] if standard in alike else alike:
            yield from ((name, card) for name in names)
