"""The widgets of a player's notepad, and of the proof that a box gives."""

from collections.abc import Callable
from functools import partial

from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game.session import Sitting
from cluedose.game.settings import HELP
from cluedose.pictures.page import tag, text
from cluedose.pictures.proof import proof_html
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, box, restyle, show
from cluedose.words import Phrase, say

_LETTERS_ACROSS = 21  # that the column headings have room for


class PadPanel:
    def __init__(self, screen: Screen, act: Callable[..., None]) -> None:
        choose = screen.on(partial(act, lambda sitting, level: sitting.pad.choose_help(level)))
        tap = screen.on(partial(act, lambda sitting, spot: sitting.pad.tap(sitting.view, spot)))
        self._help = screen.labelled(Menu(choose, "cd-unlabelled cd-grow"), "play.pad.help")
        self._why = screen.button("play.pad.why", partial(act, lambda s: s.pad.toggle_asking()))
        self._sheet, self._hint = Panel(on_pick=tap), Panel("cd-small")
        self._tools = box("cd-row", self._help, self._why)
        self.box = box("cd-stack cd-pad", self._tools, self._sheet, self._hint)
        self._proof = Panel("cd-scroll cd-live cd-grow")
        close = screen.button("play.pad.close", partial(act, lambda s: s.pad.close_proof()))
        self.proof_box = box("cd-stack cd-card cd-over-board", self._proof, box("cd-row", close))

    def paint(self, sitting: Sitting, lang: str) -> None:
        pad, view = sitting.pad, sitting.view
        seated = view.player is not None
        show(self._tools, seated)
        self._help.show([Option(h, say(lang, f"play.pad.{h}")) for h in HELP], pad.help)
        restyle(self._why, "cd-do-why " + ("cd-on" if pad.asking else "cd-off"))
        if seated:
            holders, cells = (*view.players, ENVELOPE), pad.cells(view)
            cramped = max(map(len, view.players)) * len(holders) > _LETTERS_ACROSS
            pawns = view.pawns if cramped else None
            sheet = sheet_html(
                view.deck, holders, cells, lang, clickable=True, chosen=pad.asked, pawns=pawns
            )
        else:
            key = "play.pad.hidden" if sitting.people else "play.pad.only_bots"
            sheet = tag("p", text(Phrase(key), lang), "cd-pad-shut")
        self._sheet.html = sheet
        hint = "play.pad.tap_why" if pad.asking else "play.pad.tap_mark"
        self._hint.html = text(Phrase(hint), lang) if seated and pad.help != "chances" else ""
        proof = pad.proof(view)
        self._proof.html = proof_html(proof, lang) if proof else ""
        show(self.proof_box, proof)
