"""The widgets of an open notepad: the entry, the findings and the table, side by side."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from cluedose.notepad import views
from cluedose.notepad.controls import command, said
from cluedose.notepad.draft import ONE_OF
from cluedose.notepad.entry_panel import EntryPanel
from cluedose.notepad.field import Field
from cluedose.notepad.open_notepad import HELP, OpenNotepad
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.markup import Html, tag, text
from cluedose.pictures.proof import proof_html
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, Upload, box, restyle, show
from cluedose.words import Phrase, say

_TO_TOP = tag("div", "", "cd-follow")  # or a proof would open where the last one was scrolled to


class NotesPanel:
    def __init__(self, screen: Screen, session: NotepadSession) -> None:
        self._screen, self._session, lang = screen, session, screen.lang
        self._drawn: dict[Panel, object] = {}
        self._prompt = Panel("cd-prompt cd-live")
        self._tools = screen.panel("cd-choice cd-tools")
        help_menu = Menu(screen.on(session.choose_help), "cd-unlabelled cd-help")
        self._help = screen.labelled(help_menu, "notepad.help.label")
        self._entry = EntryPanel(screen, session)
        self._pages = screen.choice(partial(session.act, OpenNotepad.turn_to), "cd-tabs cd-pages")
        self._news = screen.panel("cd-findings cd-scroll cd-live")
        self._history = screen.panel("cd-history cd-scroll")
        self._advice = screen.panel("cd-advice cd-scroll cd-grow")
        self._understood = Panel("cd-understood cd-scroll cd-grow")
        self._parts = screen.choice(partial(session.act, OpenNotepad.turn_to), "cd-tabs cd-parts")
        self._proof = Panel("cd-scroll cd-live cd-grow cd-because")
        self._buttons = screen.panel("cd-choice cd-edits")
        self._text = Field(screen, "cd-all-text cd-grow", session.use_text, session.hold_text)
        self._text.words = {key: say(lang, f"notepad.text.{key}") for key in ("label", "send")}
        upload = screen.labelled(Upload(screen.on(session.upload)), "notepad.do.upload")
        self._on_page = {
            self._news: "clues",
            self._history: "clues",
            self._advice: "advice",
            self._understood: "understood",
            self._proof: "proof",
            self._text: "text",
            upload: "text",
        }
        self._sheet = screen.panel("cd-notepad-sheet")
        self.box = box(
            "cd-open-notepad",
            box("cd-row cd-notepad-top", self._prompt, self._help, self._tools),
            self._parts,
            self._entry.box,
            box("cd-stack cd-middle", self._pages, *self._on_page, self._buttons),
            self._sheet,
        )

    def paint(self, lang: str) -> None:
        notepad = self._session.notepad
        assert notepad
        findings, draft, proof = notepad.findings, notepad.draft, notepad.proof
        self._entry.paint(notepad, lang)
        self._prompt.show(tag("span", text(_prompt(notepad), lang)) + _brief(notepad, lang))
        self._tools.show(self._tools_html(notepad, lang))
        levels = [Option(level, say(lang, f"notepad.help.{level}")) for level in HELP]
        self._help.offer(levels, notepad.help)
        tab = "text" if notepad.page == "understood" else notepad.page
        self._pages.offer(_tabs("page", ["clues", "advice", "text"], lang), [tab])
        at = tab if notepad.front == "middle" else notepad.front
        self._parts.offer(_tabs("part", ["entry", "clues", "sheet", "advice", "text"], lang), [at])
        page, front = ("proof", "middle") if proof else (notepad.page, notepad.front)
        restyle(self.box, f"cd-open-notepad cd-front-{front} cd-at-{page}")
        for widget, its_page in self._on_page.items():
            show(widget, its_page == page)
        self._buttons.show(self._buttons_html(notepad, page, lang))

        told = (findings, notepad.help, notepad.hint, notepad.hint_stage)
        spot = (proof.card, proof.holder) if proof else None
        lines = (findings, draft.editing, draft.before)
        self._draw(self._news, told, lambda: views.news_html(notepad, self._session, lang))
        self._draw(self._history, lines, lambda: views.history_html(notepad, self._session, lang))
        self._draw(self._proof, proof, lambda: _TO_TOP + proof_html(proof, lang) if proof else "")
        advice = views.news_html if notepad.journal.doubts else views.advice_html
        self._advice.show(advice(notepad, self._session, lang) if page == "advice" else "")
        if page == "text":
            self._text.text = notepad.journal.text if notepad.unsent is None else notepad.unsent
        self._understood.show(views.understood_html(notepad, lang) if page == "understood" else "")

        def sheet() -> Html:
            notes, stops = notepad.notes, findings.stops_before
            note = said("p", "sheet.stops" if stops else "sheet.why", lang, "cd-small", line=stops)
            cells = notepad.cells()
            return note + sheet_html(
                notes.deck,
                notes.holders,
                cells,
                lang,
                on_tap=partial(self._session.act, OpenNotepad.why),
                chosen=spot,
                named=notes.name,
            )

        self._draw(self._sheet, (told, spot), sheet)

    def _draw(self, panel: Panel, state: object, html: Callable[[], Html | str]) -> None:
        """Most taps only change the draft, and should not wait for the table to be made again."""
        if panel not in self._drawn or self._drawn[panel] != state:
            panel.show(html())
            self._drawn[panel] = state

    def _tools_html(self, notepad: OpenNotepad, lang: str) -> Html:
        session, journal = self._session, notepad.journal
        can_undo = journal.past or notepad.draft.begun
        undo = partial(session.act, OpenNotepad.undo) if can_undo else None
        redo = partial(session.act, OpenNotepad.redo) if journal.future else None
        return (
            command("undo", undo, lang, "cd-repeat")
            + command("redo", redo, lang, "cd-repeat")
            + command("setup", partial(session.set_up, same_game=True), lang)
            + command("new", partial(session.set_up, same_game=False), lang)
            + command("hide", partial(session.cover, True), lang, "cd-primary")
        )

    def _buttons_html(self, notepad: OpenNotepad, page: str, lang: str) -> Html:
        act = self._session.act
        if page == "proof":
            return command("close", partial(act, OpenNotepad.close_proof), lang)
        if page == "clues" and notepad.help == "hints" and not notepad.findings.clash:
            name = "more" if notepad.hint and not notepad.hinted_now else "hint"
            return command(name, partial(act, OpenNotepad.more_hint), lang)
        if page == "text":
            return (
                command("understood", partial(act, OpenNotepad.turn_to, "understood"), lang)
                + command("discard", self._session.hold_text, lang)
                + command("download", self._download, lang)
            )
        if page == "understood":
            return command("close", partial(act, OpenNotepad.turn_to, "text"), lang)
        return Html()

    def _download(self) -> None:
        if self._session.notepad and not self._session.covered:
            name = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}.txt"
            self._screen.download(name, self._session.text_to_download().encode(errors="replace"))


def _prompt(notepad: OpenNotepad) -> Phrase:
    draft = notepad.draft
    if draft.editing:
        return Phrase("notepad.prompt.editing", line=draft.editing)
    if draft.showable:
        mine = "i_show_starred" if notepad.starred else "i_show"
        key = mine if draft.answer == notepad.notes.me else "shown"
        return Phrase(f"notepad.prompt.{key}", player=draft.answer)
    if draft.before and not draft.cards:
        return Phrase("notepad.prompt.inserting", line=draft.before)
    if notepad.findings.clash and not draft.cards and draft.mode == "suggestion":
        return Phrase("notepad.prompt.clash")
    if notepad.over and not draft.begun and draft.mode == "suggestion":
        return Phrase("notepad.prompt.over")
    if draft.mode == "fact" and draft.answer == ONE_OF and len(draft.cards) < 2:
        return Phrase("notepad.fact.two_cards")
    ready = draft.cards if draft.mode == "fact" else draft.trio
    return Phrase(f"notepad.{draft.mode}.{'finish' if ready else 'begin'}", player=draft.who)


def _brief(notepad: OpenNotepad, lang: str) -> Html | str:
    """For a phone, which shows either the cards to tap or the news."""
    journal = notepad.journal
    if notepad.findings.clash and not notepad.draft.begun:
        return ""  # the prompt tells of it, and needs the room
    if notepad.front != "entry" or notepad.proof:
        return said("small", "prompt.elsewhere", lang)
    if notepad.draft.begun or not journal.written:
        return ""
    key = "solved" if notepad.solved else "noted"
    return said("small", f"prompt.{key}", lang, line=journal.written)


def _tabs(key: str, names: list[str], lang: str) -> list[Option]:
    return [Option(name, say(lang, f"notepad.{key}.{name}")) for name in names]
