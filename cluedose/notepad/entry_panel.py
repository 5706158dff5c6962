"""The widgets with which a turn is entered, and the cards to tap."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from cluedose.engine.notes.entries import clockwise_from, quoted
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Deck
from cluedose.notepad.draft import MODES, NOBODY, UNSEEN, Draft
from cluedose.notepad.field import Field
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, box, card_options, show
from cluedose.words import say


class CardTiles:
    """The whole deck, a row for each kind."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        self._rows = {kind: Choice(on_pick, f"cd-tiles cd-deck-row cd-{kind}s") for kind in KINDS}
        self.box = box("cd-stack cd-deck", *self._rows.values())

    def paint(
        self, deck: Deck, lang: str, chosen: Container[str], dim: Container[str] = ()
    ) -> None:
        for kind, row in self._rows.items():
            options = card_options(deck, deck.kinds[kind], lang)
            row.show(
                [o._replace(css=o.css + " cd-taken" * (o.value in dim)) for o in options], chosen
            )


class EntryPanel:
    def __init__(self, screen: Screen, act: Callable[..., None]) -> None:
        def on(pick: Callable[..., None]) -> Callable[[Any], None]:
            return screen.on(partial(act, NotepadSession.tap, pick))

        self._modes = Choice(on(Draft.pick_mode), "cd-tabs cd-modes")
        self._who = Choice(on(Draft.pick_who), "cd-people cd-who")
        self._cards = CardTiles(on(Draft.pick_card))
        self._cards.box.add_class("cd-next")
        self._answer = Choice(on(Draft.pick_answer), "cd-people cd-answer")
        self._shown = Choice(on(Draft.pick_shown), "cd-people cd-which")
        self._captions = {row: Panel("cd-caption") for row in ("who", "answer", "shown")}
        self._shown_row = box("cd-question", self._captions["shown"], self._shown)
        self._edits = {
            name: screen.button(
                f"notepad.do.{name}", partial(act, getattr(NotepadSession, name)), css
            )
            for name, css in [
                ("save", "cd-primary cd-do-save"),
                ("insert_before", "cd-do-insert"),
                ("delete", "cd-do-delete"),
                ("cancel", "cd-do-cancel"),
            ]
        }
        self._edit_row = box("cd-row cd-edits", *self._edits.values())
        self._line = Field(screen, partial(act, NotepadSession.type), "cd-typed", long=False)
        self.box = box(
            "cd-stack cd-card cd-entry",
            self._modes,
            box("cd-question", self._captions["who"], self._who),
            self._cards.box,
            box("cd-question", self._captions["answer"], self._answer),
            self._shown_row,
            self._edit_row,
            self._line,
        )

    def paint(self, desk: NotepadSession, lang: str) -> None:
        def said(key: str, **slots: object) -> str:
            return say(lang, f"notepad.{key}", **slots)

        def named(holder: str) -> str:
            return say(lang, "cards.envelope.label") if holder == ENVELOPE else holder

        draft, deck = desk.draft, desk.notes.deck
        self._modes.show([Option(mode, said(f"{mode}.name")) for mode in MODES], [draft.mode])
        self._who.show([Option(who, named(who)) for who in draft.people], [draft.who])
        self._cards.paint(deck, lang, draft.cards)
        answers = [
            Option(answer, said(f"{draft.mode}.{'yes' if answer else 'no'}"))
            if isinstance(answer, bool) or answer == NOBODY
            else Option(answer, answer)
            for answer in draft.answers
        ]
        self._answer.show(answers, [draft.answer])
        for row, caption in self._captions.items():
            caption.html = text(said(f"{'suggestion' if row == 'shown' else draft.mode}.{row}"))

        starred = desk.starred
        options = [
            option._replace(label=f"★ {option.label}") if option.value == starred else option
            for option in card_options(deck, draft.showable, lang)
        ]
        unseen = [Option(UNSEEN, said("suggestion.unseen"))] if options else []
        self._shown.show([*options, *unseen], [draft.shown])
        show(self._shown_row, options)

        for name, button in self._edits.items():
            show(button, draft.editing or name == "cancel")
        self._edits["save"].disabled = draft.entry() is None
        show(self._edit_row, draft.editing or draft.before)
        show(self._line, not options)  # they share a row, so that no card moves under a finger
        self._line.words = {
            "label": said("typed.label"),
            "example": _example(desk, lang),
            "send": said("typed.send"),
        }


def _example(desk: NotepadSession, lang: str) -> str:
    """A line that could be typed at this very table."""
    notes = desk.notes
    asker = desk.draft.who if desk.draft.who in notes.players else notes.players[0]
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
