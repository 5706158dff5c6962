"""A story as it is being typed. It may be wrong for a while, and then says where."""

import json
from dataclasses import dataclass, field
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.stories import code_of, story_of
from cluedose.stories.checking import LONGEST_SENTENCES, VERSION
from cluedose.stories.story import CARDS
from cluedose.words import Phrase


@dataclass
class CardDraft:
    name: str
    picture: str = ""
    text: str = ""  # its form in a sentence, for as long as it keeps the name that it came with


@dataclass
class KindDraft:
    name: str
    many: str = ""
    a: str = ""


@dataclass
class StoryDraft:
    title: str
    story: str
    cards: dict[str, CardDraft]
    kinds: dict[str, KindDraft] = field(default_factory=dict)
    is_murder: bool = False

    @classmethod
    def of(cls, theme: str, lang: str) -> "StoryDraft":
        story = story_of(theme)
        told = story.told_in(lang)
        cards = {}
        for card, words in told.cards.items():
            cards[card] = CardDraft(words.name, story.pictures.get(card, ""), words.text)
        kinds = {}
        for kind in CARDS:
            name = story.kind(kind)
            kinds[kind] = KindDraft(*(name.say(lang, form) for form in ("label", "many", "a")))
            if len(kinds[kind].a.split()) > 2:  # That is our way round a word that we do not know.
                kinds[kind].a = ""
        return cls(told.title, told.story, cards, kinds, story.is_murder)

    def write(self, part: str, typed: str) -> None:
        """`part` is "title", "story", a kind or a card."""
        typed = typed[: 2 * LONGEST_SENTENCES]
        if part in ("title", "story"):
            setattr(self, part, typed)
        elif part in self.kinds and typed != self.kinds[part].name:
            self.kinds[part] = KindDraft(typed)
        elif part in self.cards and typed != self.cards[part].name:
            self.cards[part] = CardDraft(typed, self.cards[part].picture)

    def typed(self, part: str) -> str:
        if part in ("title", "story"):
            return str(getattr(self, part))
        return self.kinds[part].name if part in self.kinds else self.cards[part].name

    def table(self) -> dict[str, Any]:
        """Return what its file says."""
        table: dict[str, Any] = {"version": VERSION, "title": self.title, "story": self.story}
        if self.is_murder:
            table["murder"] = True
        table["kinds"] = [_entry(self.kinds[kind]) for kind in CARDS]
        for kind, cards in CARDS.items():
            table[f"{kind}s"] = [_entry(self.cards[card]) for card in cards]
        return table

    def theme(self) -> str:
        return code_of(self.table())

    def fault(self) -> Phrase | None:
        try:
            self.theme()
        except CluedoseError as error:
            return error.phrase
        return None

    def file(self) -> str:
        """Return the story as TOML, whose strings are written as JSON's are."""
        lines = []
        for key, value in self.table().items():
            if isinstance(value, list):
                lines += [f"{key} = [", *(f"    {_toml(entry)}," for entry in value), "]"]
            else:
                lines.append(f"{key} = {_toml(value)}")
        return "\n".join(lines) + "\n"


def _entry(draft: CardDraft | KindDraft) -> str | dict[str, str]:
    more = {key: value for key, value in vars(draft).items() if value and key != "name"}
    return {"name": draft.name, **more} if more else draft.name


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")
