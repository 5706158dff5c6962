"""The widgets of an open notepad: the entry, the findings and the table, side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cluedose.notepad import views
from cluedose.notepad.entry_panel import EntryPanel
from cluedose.notepad.field import Field
from cluedose.notepad.session import HELP, PAGES, NotepadSession
from cluedose.pictures.page import tag, text
from cluedose.pictures.proof import proof_html
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Menu, Option, Panel, box, show
from cluedose.words import Phrase, say


class NotesPanel:
    def __init__(
        self,
        screen: Screen,
        act: Callable[..., None],
        select: Callable[[int], None],
        tools: Sequence[Any],
        files: Sequence[Any],
    ) -> None:
        picks: dict[str, Callable[..., None]] = {
            "select": select,
            "mend": partial(act, NotepadSession.mend),
            "take_advice": partial(act, NotepadSession.take_advice),
            "why": lambda *spot: act(NotepadSession.why, spot),
        }
        on_pick = screen.on(lambda pick: picks[pick[0]](*pick[1:]))
        self._drawn: dict[Panel, object] = {}
        self._prompt = Panel("cd-prompt cd-live cd-grow")
        self._undo = screen.button(
            "notepad.do.undo", partial(act, NotepadSession.undo), "cd-do-undo cd-repeat"
        )
        self._redo = screen.button(
            "notepad.do.redo", partial(act, NotepadSession.redo), "cd-do-redo cd-repeat"
        )
        self._entry = EntryPanel(screen, act)
        self._pages = Choice(screen.on(partial(act, NotepadSession.turn_to)), "cd-tabs cd-pages")
        self._news = Panel("cd-findings cd-scroll cd-live", on_pick)
        self._more = screen.button("", partial(act, NotepadSession.more_hint), "cd-do-hint")
        self._history_title = Panel("cd-caption")
        self._history = Panel("cd-history cd-scroll", on_pick)
        self._advice = Panel("cd-advice cd-scroll cd-grow", on_pick)
        self._text = Field(
            screen, partial(act, NotepadSession.rewrite), "cd-all-text cd-grow", long=True
        )
        self._proof = Panel("cd-scroll cd-live cd-grow cd-because")
        close = screen.button(
            "notepad.do.close", partial(act, NotepadSession.close_proof), "cd-do-close"
        )
        self._leaves = {
            "clues": box(
                "cd-stack cd-grow", self._news, self._more, self._history_title, self._history
            ),
            "advice": self._advice,
            "text": box("cd-stack cd-grow", self._text, box("cd-row cd-edits", *files)),
            "proof": box("cd-stack cd-grow cd-card", self._proof, close),
        }
        help_menu = Menu(
            screen.on(partial(act, NotepadSession.choose_help)), "cd-unlabelled cd-help"
        )
        self._help = screen.labelled(help_menu, "notepad.help.label")
        self._sheet = Panel(on_pick=screen.on(partial(act, NotepadSession.why)))
        self._footnote = Panel("cd-small")
        self.box = box(
            "cd-stack cd-open-notepad",
            box("cd-row cd-desk-top", self._prompt, self._undo, self._redo, self._help, *tools),
            box(
                "cd-desk",
                self._entry.box,
                box("cd-stack cd-desk-middle", self._pages, *self._leaves.values()),
                box("cd-stack cd-desk-sheet", self._footnote, self._sheet),
            ),
        )

    def paint(self, desk: NotepadSession, lang: str) -> None:
        def said(key: str, **slots: object) -> str:
            return say(lang, f"notepad.{key}", **slots)

        findings, draft, proof = desk.findings, desk.draft, desk.proof
        self._entry.paint(desk, lang)
        self._prompt.html = text(_prompt(desk), lang)
        self._undo.disabled = not (desk.journal.can_undo or draft.begun)
        self._redo.disabled = not desk.journal.can_redo
        self._help.show([Option(level, said(f"help.{level}")) for level in HELP], desk.help)
        self._pages.show([Option(page, said(f"page.{page}")) for page in PAGES], [desk.page])
        for page, leaf in self._leaves.items():
            show(leaf, page == ("proof" if proof else desk.page))

        told = (findings, desk.help, desk.hint, desk.hint_stage)
        spot = (proof.card, proof.holder) if proof else None
        self._draw(self._news, told, lambda: views.news_html(desk, lang))
        self._draw(
            self._history,
            (findings, draft.editing, draft.before),
            lambda: views.history_html(desk, lang),
        )
        self._history_title.html = text(
            said("history.title" if desk.notes.lines else "history.empty")
        )
        going = desk.hint is not None and not desk.hinted_now
        self._more.description = said("hint.more" if going else "hint.give")
        show(self._more, desk.help == "hints" and not findings.clash)
        self._advice.html = views.advice_html(desk, lang) if desk.page == "advice" else ""
        self._draw(self._proof, proof, lambda: proof_html(proof, lang) if proof else "")
        if desk.page == "text":
            self._text.text = desk.journal.text
        self._text.words = {"label": said("text.label"), "send": said("text.send")}

        stops = findings.stops_before
        self._footnote.html = (
            tag("b", text(said("sheet.stops", line=stops))) if stops else text(said("sheet.why"))
        )
        deck, holders = desk.notes.deck, desk.notes.holders
        self._draw(
            self._sheet,
            (told, spot),
            lambda: sheet_html(deck, holders, desk.cells(), lang, clickable=True, chosen=spot),
        )

    def _draw(self, panel: Panel, state: object, html: Callable[[], str]) -> None:
        """Most taps only change the draft, and should not wait for the table to be made again."""
        if panel not in self._drawn or self._drawn[panel] != state:
            panel.html = html()
            self._drawn[panel] = state


def _prompt(desk: NotepadSession) -> Phrase:
    draft = desk.draft
    if draft.editing:
        return Phrase("notepad.prompt.editing", line=draft.editing)
    if draft.showable:
        mine = "i_show_starred" if desk.starred else "i_show"
        key = mine if draft.answer == desk.notes.me else "shown"
        return Phrase(f"notepad.prompt.{key}", player=draft.answer)
    if draft.before and not draft.cards:
        return Phrase("notepad.prompt.inserting", line=draft.before)
    if desk.findings.clash and not draft.cards and draft.mode == "suggestion":
        return Phrase("notepad.prompt.clash")
    if desk.over and not draft.begun and draft.mode == "suggestion":
        return Phrase("notepad.prompt.over")
    ready = draft.cards if draft.mode == "fact" else draft.trio
    return Phrase(f"notepad.{draft.mode}.{'finish' if ready else 'begin'}", player=draft.who)
