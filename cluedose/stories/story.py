"""A story, and how its names stand in sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cluedose.words import LANGUAGES, Phrase, Translated, catalogue, say

# The cards' ids, in the order in which a story names them.
CARDS = {
    "suspect": ("plum", "blue", "red", "green", "black", "white"),
    "weapon": ("candlestick", "dagger", "lead pipe", "revolver", "rope", "wrench"),
    "room": (
        *("kitchen", "ballroom", "conservatory", "dining room", "billiard room"),
        *("library", "lounge", "hall", "study"),
    ),
}


@dataclass(frozen=True)
class CardWords:
    name: str  # on the card
    text: str = ""  # in a sentence
    confession: str = ""  # its part of the culprit's last words


@dataclass(frozen=True)
class KindWords:
    name: str
    many: str = ""
    a: str = ""  # with its article, as in "a weapon"


@dataclass(frozen=True)
class Telling:
    """A story in one language."""

    title: str
    story: str
    cards: Mapping[str, CardWords]  # by id
    kinds: Mapping[str, KindWords] = field(default_factory=dict)
    solved: str = ""
    confession: str = ""
    teaser: str = ""  # its name in a list, if the title would tell too much


@dataclass(frozen=True, eq=False)
class Story:
    """A language that the story is not told in gets its first telling."""

    tellings: Mapping[str, Telling]  # by language, with "" for the first
    pictures: Mapping[str, str]  # by id; a card with none shows its initial
    is_murder: bool = False
    stairs: str = "empty"  # what lies at the foot of the stairs
    _names: dict[str, Phrase] = field(default_factory=dict, repr=False)

    def told_in(self, lang: str) -> Telling:
        return self.tellings.get(lang) or self.tellings[""]

    @property
    def title(self) -> Phrase:
        return Translated({lang: {"": self.told_in(lang).title} for lang in LANGUAGES})

    @property
    def teaser(self) -> Phrase:
        """What it is called where stories are chosen. It names no murder."""
        tellings = {lang: self.told_in(lang) for lang in LANGUAGES}
        return Translated({lang: {"": one.teaser or one.title} for lang, one in tellings.items()})

    @property
    def opening(self) -> Phrase:
        """What has happened, as it is told before a game."""
        return Translated({lang: {"": self.told_in(lang).story} for lang in LANGUAGES})

    def name(self, card: str) -> Phrase:
        """Return the card as a slot: "the rope", or "Rope" for ``{card:label}``."""
        if card not in self._names:
            self._names[card] = Translated({lang: self._forms(card, lang) for lang in LANGUAGES})
        return self._names[card]

    def _forms(self, card: str, lang: str) -> dict[str, str]:
        """We cannot inflect a name that we have never seen, so a thing's name is quoted."""
        words = self.told_in(lang).cards[card]
        first_word = words.name.split()[0].lower()
        if words.text:
            text = words.text
        elif " " in words.name and first_word in say(lang, "stories.openers").split(", "):
            text = words.name[0].lower() + words.name[1:]
        elif card in CARDS["suspect"]:
            text = words.name
        else:
            text = say(lang, "stories.quoted", name=words.name)
        return {"": text, "label": words.name}

    def kind(self, kind: str) -> Phrase:
        """Return a kind as a slot. Its forms are label, many, a, single and none."""
        if kind not in self._names:
            forms = {lang: self._kind_forms(kind, lang) for lang in LANGUAGES}
            self._names[kind] = Translated(forms)
        return self._names[kind]

    def _kind_forms(self, kind: str, lang: str) -> dict[str, str]:
        usual = (catalogue(lang)[f"stories.kinds.{kind}.{key}"] for key in ("name", "many", "a"))
        words = self.told_in(lang).kinds.get(kind) or KindWords(*usual)
        article, _, noun = words.a.partition(" ")
        if article not in articles(lang):  # It was left out, or is of another language.
            article = say(lang, "stories.kind.article")
            noun = say(lang, "stories.kind.noun", name=words.name)
        one, no = articles(lang)[article]
        counted = {"a": f"{article} {noun}", "single": f"{one} {noun}", "none": f"{no} {noun}"}
        return {"": noun, "label": words.name, "many": words.many or words.name, **counted}

    def solved(self, suspect: object, weapon: object, room: object) -> Phrase:
        sentences = {}
        for lang in LANGUAGES:
            sentences[lang] = {"": self.told_in(lang).solved or catalogue(lang)["stories.solved"]}
        return Translated(sentences, suspect=suspect, weapon=weapon, room=room)

    def confession(self, solution: tuple[str, ...]) -> Phrase:
        """Return what the culprit says when the envelope is opened."""
        sentences: dict[str, dict[str, str]] = {}
        parts: dict[str, dict[str, dict[str, str]]] = {kind: {} for kind in CARDS}
        for lang in LANGUAGES:
            telling = self.told_in(lang)
            sentences[lang] = {"": telling.confession or catalogue(lang)["stories.confession"]}
            for kind, card in zip(CARDS, solution, strict=True):
                own = telling.cards[card].confession if telling.confession else ""
                parts[kind][lang] = {"": own or self.name(card).say(lang)}
        return Translated(sentences, **{kind: Translated(parts[kind]) for kind in parts})


def articles(lang: str) -> dict[str, list[str]]:
    """Return each article, with the words for "exactly one" and for "none" that go with it."""
    rows = [row.split() for row in say(lang, "stories.articles").split(", ")]
    return {article: others for article, *others in rows}
