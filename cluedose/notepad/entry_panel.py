"""The widgets with which a turn is entered."""

from collections.abc import Callable

from cluedose.engine.notes.entries import clockwise_from, quoted
from cluedose.notepad.controls import CardTiles, OnPick, command, said, switches
from cluedose.notepad.draft import MODES, NOBODY, UNSEEN
from cluedose.notepad.field import Field
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, box, card_options
from cluedose.words import say


class EntryPanel:
    def __init__(self, screen: Screen, on_pick: OnPick, on_line: Callable[[str], None]) -> None:
        self._modes = Panel("cd-choice cd-tabs cd-modes", on_pick)
        self._cards = CardTiles(on_pick, "pick_card")
        self._who, self._answer, self._shown = (
            Panel(f"cd-choice cd-people cd-{row}", on_pick) for row in ("who", "answer", "which")
        )
        self._edits = Panel("cd-choice cd-edits", on_pick)
        self._line = Field(screen, "cd-typed", on_line)
        rows = self._who, self._cards.box, self._answer, self._shown, self._edits, self._line
        self.box = box("cd-stack cd-card cd-entry", self._modes, *rows)

    def paint(self, notepad: OpenNotepad, lang: str) -> None:
        def word(key: str) -> str:
            return say(lang, f"notepad.{key}")

        def question(row: str, options: list[Option], chosen: object) -> str:
            caption = said("span", f"{draft.mode}.{row}", lang, "cd-caption")
            return caption + switches([f"pick_{row}"], options, [chosen])

        draft, deck = notepad.draft, notepad.notes.deck
        modes = [Option(mode, word(f"{mode}.name")) for mode in MODES]
        self._modes.html = switches(["pick_mode"], modes, [draft.mode])
        people = [Option(who, notepad.notes.label(who, lang)) for who in draft.people]
        self._who.html = question("who", people, draft.who)
        self._cards.paint(deck, lang, draft.cards)
        answers = [
            Option(answer, word(f"{draft.mode}.{'yes' if answer else 'no'}"))
            if isinstance(answer, bool) or answer == NOBODY
            else Option(answer, word("fact.one_of") if draft.mode == "fact" else answer)
            for answer in draft.answers
        ]
        self._answer.html = question("answer", answers, draft.answer)

        starred = notepad.starred
        cards = [
            option._replace(label=f"★ {option.label}") if option.value == starred else option
            for option in card_options(deck, draft.showable, lang)
        ]
        unseen = Option(UNSEEN, word("suggestion.unseen"))
        self._shown.html = question("shown", [*cards, unseen], draft.shown) if cards else ""

        edits = command("cancel", lang) if draft.editing or draft.before else ""
        if draft.editing:
            save = command("save", lang, css="cd-primary", enabled=draft.entry())
            edits = save + command("insert_before", lang) + command("delete", lang) + edits
        self._edits.html = edits
        self._line.words = {
            "label": word("typed.label"),
            "example": _example(notepad, lang),
            "send": word("typed.send"),
        }


def _example(notepad: OpenNotepad, lang: str) -> str:
    """A line that could be typed at this very table."""
    notes = notepad.notes
    asker = notepad.draft.who if notepad.draft.who in notes.players else notes.players[0]
    shower = clockwise_from(notes.players, asker)[0]
    cards = [notes.deck.label(kind[0], lang).lower() for kind in notes.deck.kinds.values()]
    cards[0] = cards[0].split()[-1]
    return say(
        lang,
        "notepad.typed.example",
        asker=quoted(asker),
        cards=" ".join(cards),
        shower=quoted(shower),
    )
