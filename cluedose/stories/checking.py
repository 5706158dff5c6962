"""Makes a story of what its file says, or refuses the file with the place and the cause."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.stories.story import CARDS, CardWords, KindWords, Story, Telling, articles
from cluedose.words import LANGUAGES, Listing, Phrase, tidy_name

VERSION = 1
LONGEST_CARD_NAME, LONGEST_TITLE, LONGEST_SENTENCES = 24, 60, 400
STAIRS = ("empty", "body", "crumbs")
_LISTS = tuple(f"{kind}s" for kind in CARDS)
OF_A_TELLING = ("title", "story", *_LISTS, "kinds", "solved", "confession", "teaser")
_IN_SWEDISH = {
    "titel": "title",
    "berättelse": "story",
    "misstänkta": "suspects",
    "redskap": "weapons",
    "mordredskap": "weapons",
    "rum": "rooms",
    "sorter": "kinds",
    "namn": "name",
    "bild": "picture",
}


def checked_story(table: Mapping[str, Any], pictures: Collection[str] | None) -> Story:
    """`pictures` are those that a card may name. With None, any is taken on trust."""
    if type(version := table.get("version", VERSION)) is int and version > VERSION:
        raise CluedoseError("stories.file.newer")
    fields = _fields(table, (*OF_A_TELLING, "murder", "stairs", "version", *LANGUAGES))
    chosen: dict[str, str] = {}
    tellings = {"": _telling(fields, pictures, chosen)}
    for lang in LANGUAGES:
        if lang in fields:
            with _at(f"[{lang}]"):
                tellings[lang] = _telling(_fields(fields[lang], OF_A_TELLING), pictures, chosen)
    _check_names_mean_one_card(tellings.values())
    with _at("murder"):
        if not isinstance(is_murder := fields.get("murder", False), bool):
            raise CluedoseError("stories.file.not_yes_or_no")
    with _at("stairs"):
        if (stairs := fields.get("stairs", STAIRS[0])) not in STAIRS:
            raise CluedoseError("stories.file.not_one_of", known=Listing(STAIRS, "or"))
    return Story(tellings, chosen, is_murder, stairs)


def _telling(
    fields: Mapping[str, Any], pictures: Collection[str] | None, chosen: dict[str, str]
) -> Telling:
    """Each picture that a card names is added to `chosen`."""
    for key in ("title", "story", *_LISTS):
        if key not in fields:
            raise CluedoseError("stories.file.missing", key=key)
    with _at("title"):
        title = _words(fields["title"], LONGEST_TITLE)
    with _at("story"):
        story = _words(fields["story"], LONGEST_SENTENCES)
    cards = {}
    for kind, ids in CARDS.items():
        for card, place, entry in _entries(fields, f"{kind}s", ids):
            with _at(place):
                entry = _fields(entry, ("name", "text", "picture", "confession"))
                cards[card] = _card(entry)
                if "picture" in entry:
                    chosen.setdefault(card, _picture(entry["picture"], pictures))
    kinds = {}
    if "kinds" in fields:
        for kind, place, entry in _entries(fields, "kinds", tuple(CARDS)):
            with _at(place):
                kinds[kind] = _kind(_fields(entry, ("name", "many", "a")))
    solved, confession = (_sentence(fields, key) for key in ("solved", "confession"))
    with _at("teaser"):
        teaser = _words(fields["teaser"], LONGEST_TITLE) if "teaser" in fields else ""
    return Telling(title, story, cards, kinds, solved, confession, teaser)


def _entries(
    fields: Mapping[str, Any], key: str, ids: tuple[str, ...]
) -> Iterator[tuple[str, Phrase, Any]]:
    """Yield each id, its place in the file, and its table. A bare name is a table with a name."""
    with _at(key):
        if not isinstance(fields[key], list):
            raise CluedoseError("stories.file.not_list")
        entries = [one if isinstance(one, dict) else {"name": one} for one in fields[key]]
        count, wanted = len(entries), len(ids)
        if count > wanted:
            name = _clipped(entries[wanted].get("name", ""))
            raise CluedoseError("stories.file.too_many", count=count, wanted=wanted, name=name)
        if count < wanted:
            raise CluedoseError("stories.file.too_few", count=count, wanted=wanted)
    for number, (one, entry) in enumerate(zip(ids, entries, strict=True), 1):
        yield one, Phrase("stories.file.place", key=key, number=number), entry


def _card(entry: Mapping[str, Any]) -> CardWords:
    name = _words(entry.get("name", ""), LONGEST_CARD_NAME)
    if not _letters_of(name):
        raise CluedoseError("stories.file.no_letters", name=name)
    text = _words(entry["text"], LONGEST_TITLE) if "text" in entry else ""
    confession = _words(entry["confession"], LONGEST_SENTENCES) if "confession" in entry else ""
    return CardWords(name, text, confession)


def _kind(entry: Mapping[str, Any]) -> KindWords:
    name = _words(entry.get("name", ""), LONGEST_CARD_NAME)
    many, a = (_words(entry[k], LONGEST_CARD_NAME) if k in entry else "" for k in ("many", "a"))
    known = [article for lang in LANGUAGES for article in articles(lang)]
    if a and (" " not in a or a.split()[0] not in known):
        example = Phrase("stories.kinds.weapon.a")
        known_once = Listing(dict.fromkeys(known), "or")
        raise CluedoseError("stories.file.no_article", known=known_once, example=example)
    return KindWords(name, many, a)


def _picture(typed: object, pictures: Collection[str] | None) -> str:
    name = _words(typed, LONGEST_TITLE).lower()
    if pictures is not None and name not in pictures:
        nearest = Listing(get_close_matches(name, list(pictures), cutoff=0))
        raise CluedoseError("stories.file.no_picture", name=name, known=nearest)
    return name


def _sentence(fields: Mapping[str, Any], key: str) -> str:
    if key not in fields:
        return ""
    with _at(key):
        sentence, slots = _words(fields[key], LONGEST_SENTENCES), [f"{{{k}}}" for k in CARDS]
        if sorted(re.findall(r"\{[^{}]*\}|[{}]", sentence)) != sorted(slots):
            raise CluedoseError("stories.file.bad_slots", known=Listing(slots))
    return sentence


def _check_names_mean_one_card(tellings: Collection[Telling]) -> None:
    """Notes may name a card in any language, so no name may be another card's in any of them."""
    taken: dict[str, tuple[str, str]] = {}
    for telling in tellings:
        for kind, ids in CARDS.items():
            for number, card in enumerate(ids, 1):
                name = telling.cards[card].name
                owner, other = taken.setdefault(_letters_of(name), (card, name))
                if owner != card:
                    with _at(Phrase("stories.file.place", key=f"{kind}s", number=number)):
                        raise CluedoseError("stories.file.alike", name=name, other=other)


def _fields(table: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise CluedoseError("stories.file.missing", key=known[0])
    fields = {}
    for typed, value in table.items():
        key = _IN_SWEDISH.get(typed.lower(), typed.lower())
        if key not in known:
            options = Listing(known, "or")
            raise CluedoseError("stories.file.unknown_key", key=_clipped(typed), known=options)
        if key in fields:
            raise CluedoseError("stories.file.twice", key=key)
        fields[key] = value
    return fields


def _words(value: object, most: int) -> str:
    if not isinstance(value, str):
        raise CluedoseError("stories.file.not_words")
    if not (words := tidy_name(value)):
        raise CluedoseError("stories.file.empty")
    if len(words) > most:
        raise CluedoseError(
            "stories.file.too_long", name=_clipped(words), count=len(words), most=most
        )
    return words


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def _clipped(value: object) -> str:
    text = tidy_name(str(value))
    return text if len(text) <= 40 else text[:39] + "…"


@contextmanager
def _at(place: Phrase | str) -> Iterator[None]:
    """Whatever is refused inside is refused at this place in the file."""
    try:
        yield
    except CluedoseError as error:
        raise CluedoseError("stories.file.at", place=place, cause=error.phrase) from None
