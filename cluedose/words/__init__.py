"""The catalogues of sentences: one folder per language, one TOML file per topic.

A key is the file's name and the path inside it, such as ``game.blocked_door``. An entry is a
whole sentence with slots, or a table of its forms: ``one`` and ``other`` are chosen by the
``count`` slot, and any other form is asked for by a slot, as in ``{card:label}``.

A new language is a new folder. It may leave out any file or entry, and English fills in.
"""

import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, SupportsFloat

_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
ENGLISH = "en"


def _languages() -> tuple[str, ...]:
    folders = (entry.name for entry in files(__name__).iterdir() if entry.is_dir())
    others = sorted(name for name in folders if name[0].isalpha() and name != ENGLISH)
    return (ENGLISH, *others)


LANGUAGES = _languages()


class Phrase:
    """Something to say, before the language is chosen."""

    def __init__(self, key: str, /, **slots: object) -> None:
        self.key = key
        self.slots = slots

    def say(self, lang: str = "en", form: str = "") -> str:
        plural = "one" if self.slots.get("count") == 1 else "other"
        endings = (f".{form}", "", ".text", f".{plural}", ".other")
        for language in (lang, ENGLISH):
            entries = own_words(language)
            for ending in endings:
                if self.key + ending in entries:
                    return _fill(entries[self.key + ending], self.slots, lang)
        raise KeyError(f"{self.key} is not in the {lang} catalogue")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return repr(self.say())


class Listing(Phrase):
    """Several things in one slot, joined by "and" or by "or". ``{cards:or}`` asks for "or"."""

    def __init__(self, items: Iterable[object], joiner: str = "and") -> None:
        super().__init__(f"common.{joiner}")
        self.items = tuple(items)

    def say(self, lang: str = "en", form: str = "") -> str:
        key, form = ("common.or", "") if form == "or" else (self.key, form)
        *first, last = [_slot(item, form, lang) for item in self.items] or [""]
        return say(lang, key, first=", ".join(first), last=last) if first else last


class Translated(Phrase):
    """Words that are in no catalogue, such as a story's, by language and then by form.

    The form "" stands in a sentence. Braces are slots only if the phrase is given some.
    """

    def __init__(self, forms: Mapping[str, Mapping[str, str]], /, **slots: object) -> None:
        super().__init__(forms[LANGUAGES[0]][""], **slots)
        self.forms = forms

    def say(self, lang: str = "en", form: str = "") -> str:
        catalogue(lang)  # It refuses an unknown language.
        forms = self.forms.get(lang) or self.forms[LANGUAGES[0]]
        words = forms.get(form, forms[""])
        return _fill(words, self.slots, lang) if self.slots else words


def tidy_name(typed: str) -> str:
    """Return it on one line, without the unseen characters that could turn a row of text around."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    seen = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(seen).strip(" " + _JOINERS)


def say(lang: str, key: str, /, **slots: object) -> str:
    return Phrase(key, **slots).say(lang)


def number(value: SupportsFloat, lang: str = "en", decimals: int = 0) -> str:
    """Return 103,488 and 0.25 in English, and 103 488 and 0,25 in Swedish."""
    whole = isinstance(value, int) and not decimals  # counts can be too large for a float
    text = f"{value:,}" if whole else f"{float(value):,.{decimals}f}"
    marks = {",": say(lang, "common.thousands"), ".": say(lang, "common.decimal")}
    return text.translate(str.maketrans(marks))


def percent(share: SupportsFloat, lang: str = "en", decimals: int = 0) -> str:
    """Return a share as a percentage. Only the certain is ever rounded to 0 or 100."""
    value, step = float(share) * 100, 10**-decimals
    if share != 0 and value < step:
        text = "<" + number(step, lang, decimals)
    elif share != 1 and value > 100 - step:
        text = ">" + number(100 - step, lang, decimals)
    else:
        text = number(value, lang, decimals)
    return say(lang, "common.percent", value=text)


def language_name(lang: str) -> str:
    """Return what a language calls itself. English must not fill in here."""
    return own_words(lang).get("common.language", lang)


@cache
def catalogue(lang: str, folder: str = "") -> Mapping[str, str]:
    """Return every entry, in English where the language has none."""
    return {**own_words(ENGLISH, folder), **own_words(lang, folder)}


@cache
def own_words(lang: str, folder: str = "") -> Mapping[str, str]:
    """Return the entries that a language has itself, or those in one of its folders."""
    if lang not in LANGUAGES:
        from cluedose.errors import CluedoseError  # errors are made of words, hence not on top

        raise CluedoseError("common.unknown_language", lang=lang, known=Listing(LANGUAGES, "or"))
    entries: dict[str, str] = {}
    place = files(__name__) / lang / folder
    for file in place.iterdir() if place.is_dir() else ():
        if file.name.endswith(".toml") and not file.name.startswith("."):
            table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            entries.update(_flatten(file.name.removesuffix(".toml"), table))
    return entries


def _flatten(key: str, entry: Any) -> Iterator[tuple[str, str]]:
    if isinstance(entry, dict):
        for name, inner in entry.items():
            yield from _flatten(f"{key}.{name}", inner)
    else:
        yield key, entry


@cache
def _parts(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def _fill(template: str, slots: Mapping[str, object], lang: str) -> str:
    text = ""
    for literal, name, form, _ in _parts(template):
        text += literal
        if name is not None:
            word = _slot(slots[name], form or "", lang)
            opens_sentence = not text or text.endswith((". ", "! ", "? "))
            if opens_sentence and _is_ours(slots[name]):
                word = word[:1].upper() + word[1:]
            text += word
    return text


def _is_ours(value: object) -> bool:
    """Our words take a capital at the start of a sentence; a user's stay as typed."""
    if isinstance(value, Listing):
        return any(map(_is_ours, value.items[:1]))
    return isinstance(value, Phrase)


def _slot(value: Any, form: str, lang: str) -> str:
    if isinstance(value, Phrase):
        return value.say(lang, form)
    if form == "number":
        return number(value, lang)
    if form == "percent":
        return percent(value, lang)
    return str(value)
