"""The page on which a case is made: hide three cards, deal, and add clues."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Deck, Trio
from cluedose.maker.case_draft import AskedTurn, CaseDraft, CaseVerdict, verdict_on
from cluedose.pictures.clues import clue_html
from cluedose.pictures.envelopes import envelopes_html
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.puzzles.made import PLAYERS
from cluedose.puzzles.puzzle import DECKS, puzzle
from cluedose.stories import THEMES
from cluedose.widgets.parts import Option, Pages, Panel, box, card_options, option_buttons
from cluedose.words import Phrase

if TYPE_CHECKING:
    from cluedose.maker.screen import MakerScreen


class CaseMakerPanel:
    def __init__(self, screen: "MakerScreen") -> None:
        self._screen, self._session = screen, screen.session
        self._step = "clues" if screen.session.case.turns else "hide"
        self._steps = screen.choice(partial(setattr, self, "_step"), "cd-maker-steps")
        self._verdict = Panel("cd-prompt cd-live")
        self._clues = screen.panel("cd-maker-clues")
        self._share = screen.panel("cd-card cd-maker-share")
        self._wall = Panel()
        main = box("cd-stack cd-card cd-maker-step")
        kinds = {"hide": HideStep, "deal": DealStep, "clues": ClueStep}
        self._pages = Pages(main, {name: partial(kind, screen) for name, kind in kinds.items()})
        side = box("cd-stack", self._verdict, self._share, self._clues, self._wall)
        self.box = box("cd-maker-case", box("cd-stack", self._steps, main), side)

    def paint(self) -> None:
        screen, case = self._screen, self._session.case
        notes = case.notes(self._session.case_theme(screen.surroundings.story_locked))
        verdict = verdict_on(notes)
        steps = [Option(one, screen.say(f"maker.case.{one}")) for one in ("hide", "deal", "clues")]
        self._steps.offer(steps, [self._step])
        self._pages.paint(self._step, case, notes.deck)
        words = Phrase("maker.case.left", count=len(verdict.left))
        if verdict.level:
            name = Phrase(f"puzzle.level.{verdict.level}.name")
            words = Phrase("maker.case.fair", level=verdict.level, name=name)
        self._verdict.show(text(words, screen.lang))
        self._clues.show(self._clues_html(case, notes, verdict))
        self._share.show(self._share_html(notes.deck) if verdict.level else "")
        self._wall.show(envelopes_html(notes.deck, verdict.left, screen.lang))

    def _clues_html(self, case: CaseDraft, notes: Notes, verdict: CaseVerdict) -> Html:
        say, rows = self._screen.say, Html()
        for line, turn in zip(notes.lines, [None, *case.turns], strict=True):
            row = tag("b", str(line.number)) + clue_html(line.entry, notes, self._screen.lang)
            if line.number in verdict.spare:
                row += tag("em", say("maker.case.spare"))
            if turn is not None:
                key = [line.number, turn.asker, *turn.cards]
                if case.answered(turn).shown and len(case.could_show(turn)) > 1:
                    press = partial(self._session.change_case, _show_another, turn)
                    row += button(say("maker.case.show_another"), ["show", *key], press)
                press = partial(self._session.change_case, _take_away, turn)
                label = say("maker.case.take_away", number=line.number)
                row += button("✕", key, press, aria_label=label, title=label)
            rows += tag("li", row, "cd-spare" if line.number in verdict.spare else "")
        return tag("ol", rows)

    def _share_html(self, deck: Deck) -> Html:
        screen, session = self._screen, self._session
        html = tag("p", screen.say("maker.case.code")) + tag("code", session.code)
        if deck.theme not in THEMES and not screen.surroundings.story_locked:
            html += tag("p", screen.say("maker.case.own_names"), "cd-small")
        html += screen.link_html(puzzle=session.code, story=deck.theme)
        buttons = button(screen.say("maker.case.print"), "print", partial(self._print, deck))
        if screen.surroundings.has_teacher and session.is_handed_in(deck.theme):
            buttons += tag("b", screen.say("maker.case.handed_in"))
        elif screen.surroundings.has_teacher:
            hand_in = partial(session.hand_in, deck.theme)
            buttons += button(screen.say("maker.case.hand_in"), session.code, hand_in)
        return html + tag("div", buttons, "cd-row")

    def _print(self, deck: Deck) -> None:
        from cluedose.paper.worksheets import case_with_key  # It draws with matplotlib.

        data = case_with_key(puzzle(self._session.code, 1, deck), self._screen.lang)
        self._screen.download(f"{self._screen.say('maker.case.file')}.pdf", data, "application/pdf")


def _take_away(case: CaseDraft, turn: AskedTurn) -> None:
    if turn in case.turns:
        case.turns.remove(turn)


def _show_another(case: CaseDraft, turn: AskedTurn) -> None:
    if turn in case.turns:
        case.turns[case.turns.index(turn)].choice += 1


class HideStep:
    def __init__(self, screen: "MakerScreen") -> None:
        self._screen, self._session = screen, screen.session
        self.box = screen.panel()

    def _begin_again(self, cards: int, players: int) -> None:
        session = self._session
        new_case = partial(session.act, session.new_case, cards, players)
        if session.case.turns:
            question, yes = Phrase("maker.case.replace"), Phrase("maker.case.yes_replace")
            self._screen.confirm(question, yes, Phrase("common.keep"), new_case)
        else:
            new_case()

    def paint(self, case: CaseDraft, deck: Deck) -> None:
        say, players = self._screen.say, len(case.players)
        decks = [Option(cards, say(f"solving.deck.{cards}")) for cards in DECKS]
        seats = [Option(n, say("maker.case.players", count=n)) for n in range(2, len(PLAYERS) + 1)]
        sizes = option_buttons(decks, lambda n: self._begin_again(n, players), [case.cards], "deck")
        sizes += option_buttons(seats, partial(self._begin_again, case.cards), [players], "seats")
        hide = partial(self._session.change_case, CaseDraft.hide)
        tiles = _tiles(deck, self._screen.lang, hide, case.hand(ENVELOPE))
        self.box.show(tag("p", say("maker.case.hide_how")) + tiles + tag("div", sizes, "cd-row"))


class DealStep:
    def __init__(self, screen: "MakerScreen") -> None:
        self._screen, self._session = screen, screen.session
        self._lifted = ""  # the first of two cards that are to change places
        self.box = screen.panel()

    def _tap(self, card: str) -> None:
        first, self._lifted = self._lifted, "" if self._lifted else card
        if first in self._session.case.holders:
            self._session.change_case(CaseDraft.swap, first, card)

    def paint(self, case: CaseDraft, deck: Deck) -> None:
        say, lang = self._screen.say, self._screen.lang
        html = tag("p", say("maker.case.deal_how", solver=PLAYERS[0]))
        for holder in (*case.players, ENVELOPE):
            name = say("cards.envelope.label") if holder == ENVELOPE else holder
            cards = Html()
            for card in case.hand(holder):
                css = f"jupyter-button {icon_class(card, deck.theme)}{switch(card == self._lifted)}"
                cards += button(deck.label(card, lang), card, partial(self._tap, card), css)
            html += tag("h3", name) + tag("div", cards, "cd-choice cd-tiles")
        again = partial(self._session.change_case, CaseDraft.deal_again, self._session.chance)
        again_button = button(
            say("maker.case.deal_again"), "again", again, "jupyter-button cd-repeat"
        )
        self.box.show(html + tag("div", again_button, "cd-row"))


class ClueStep:
    def __init__(self, screen: "MakerScreen") -> None:
        self._screen, self._session = screen, screen.session
        self._asker, self._picked = PLAYERS[0], dict[str, str]()
        self.box = screen.panel()

    def _pick(self, card: str) -> None:
        """The third card makes the clue."""
        case = self._session.case
        self._picked = {kind: one for kind, one in self._picked.items() if one in case.holders}
        self._picked[case.deck.kind(card)] = card
        if len(self._picked) == len(KINDS):
            trio, self._picked = cast(Trio, tuple(self._picked[kind] for kind in KINDS)), {}
            self._session.change_case(CaseDraft.ask, self._asker_in(case), trio)

    def _asker_in(self, case: CaseDraft) -> str:
        return self._asker if self._asker in case.players else PLAYERS[0]

    def paint(self, case: CaseDraft, deck: Deck) -> None:
        say, lang = self._screen.say, self._screen.lang
        askers = [Option(one, say("maker.case.asks", player=one)) for one in case.players]
        who = option_buttons(askers, partial(setattr, self, "_asker"), [self._asker_in(case)])
        tiles = _tiles(deck, lang, self._pick, list(self._picked.values()), case)
        self.box.show(tag("p", say("maker.case.clues_how")) + tag("div", who, "cd-row") + tiles)


def _tiles(
    deck: Deck,
    lang: str,
    on_pick: Callable[[str], object],
    chosen: Sequence[str],
    held_in: CaseDraft | None = None,
) -> Html:
    """Return a row of cards for each kind. With `held_in`, each says who holds it."""
    rows = []
    for kind, cards in deck.kinds.items():
        options = card_options(deck, cards, lang)
        if held_in:
            holders = {c: "✉" if h == ENVELOPE else h for c, h in held_in.holders.items()}
            options = [one._replace(label=f"{one.label}\n{holders[one.value]}") for one in options]
        rows.append(
            tag("div", option_buttons(options, on_pick, chosen, kind), "cd-choice cd-tiles")
        )
    return join(rows)
