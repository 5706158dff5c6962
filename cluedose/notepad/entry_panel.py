"""The widgets with which a turn is entered."""

from collections.abc import Callable
from functools import partial

from cluedose.engine.notes.entries import clockwise_from, quoted
from cluedose.notepad.controls import CardTiles, command, said
from cluedose.notepad.draft import MODES, NOBODY, UNSEEN, Draft
from cluedose.notepad.field import Field
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.markup import Html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, box, card_options, option_buttons
from cluedose.words import say


class EntryPanel:
    def __init__(self, screen: Screen, session: NotepadSession) -> None:
        self._act = session.act
        self._modes = screen.choice(self._tapping(Draft.pick_mode), "cd-tabs cd-modes")
        self._cards = CardTiles(screen, self._tapping(Draft.pick_card))
        self._who, self._answer, self._shown = (
            screen.panel(f"cd-choice cd-people cd-{row}") for row in ("who", "answer", "which")
        )
        self._edits = screen.panel("cd-choice cd-edits")
        self._line = Field(screen, "cd-typed", partial(session.act, OpenNotepad.type))
        rows = self._who, self._cards.box, self._answer, self._shown, self._edits, self._line
        self.box = box("cd-stack cd-card cd-entry", self._modes, *rows)

    def _tapping(self, method: Callable[..., None]) -> Callable[[object], None]:
        """Return what a button does that changes the draft."""
        return partial(self._act, OpenNotepad.tap, method)

    def paint(self, notepad: OpenNotepad, lang: str) -> None:
        def word(key: str) -> str:
            return say(lang, f"notepad.{key}")

        def question(row: str, options: list[Option], *chosen: object) -> Html:
            caption = said("span", f"{draft.mode}.{row}", lang, "cd-caption")
            return caption + option_buttons(options, self._tapping(picks[row]), chosen)

        picks: dict[str, Callable[..., None]] = {
            "who": Draft.pick_who,
            "answer": Draft.pick_answer,
            "shown": Draft.pick_shown,
        }

        draft, deck = notepad.draft, notepad.notes.deck
        modes = [Option(mode, word(f"{mode}.name")) for mode in MODES]
        self._modes.offer(modes, [draft.mode])
        people = [Option(who, notepad.notes.label(who, lang)) for who in draft.people]
        self._who.show(question("who", people, draft.who))
        self._cards.paint(deck, lang, draft.cards)
        answers = [
            Option(answer, word(f"{draft.mode}.{'yes' if answer else 'no'}"))
            if isinstance(answer, bool) or answer == NOBODY
            else Option(answer, word("fact.one_of") if draft.mode == "fact" else answer)
            for answer in draft.answers
        ]
        self._answer.show(question("answer", answers, draft.answer, *dict(draft.more)))

        starred = notepad.starred
        cards = [
            option._replace(label=f"★ {option.label}") if option.value == starred else option
            for option in card_options(deck, draft.showable, lang)
        ]
        unseen = Option(UNSEEN, word("suggestion.unseen"))
        self._shown.show(question("shown", [*cards, unseen], draft.shown) if cards else "")

        edits = Html()
        if draft.editing or draft.takes_several:
            save = partial(self._act, OpenNotepad.save) if draft.entry() else None
            edits += command("save", save, lang, "cd-primary")
        if draft.editing:
            edits += command("insert_before", partial(self._act, OpenNotepad.insert_before), lang)
            edits += command("delete", partial(self._act, OpenNotepad.delete), lang)
        if draft.editing or draft.before:
            edits += command("cancel", partial(self._act, OpenNotepad.cancel), lang)
        self._edits.show(edits)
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
