"""A proof as HTML: its outline, whose parts open into steps, and a notepad to play them on.

`widgets/proof.js` does the playing, in the page. Without it the parts still open.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cluedose.engine.deduction.ladder import TOP, Fact
from cluedose.engine.deduction.outline import outline_of
from cluedose.engine.deduction.proofs import Explanation, numbered, rests_on
from cluedose.engine.deduction.steps import Step
from cluedose.engine.marks import mark_of
from cluedose.engine.notes.entries import Accusation, Line, Notes, Suggestion
from cluedose.engine.rules.cards import Deal
from cluedose.engine.rules.telling import tell_entry
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class, standalone
from cluedose.pictures.sheet import sheet_html
from cluedose.pictures.turn import turn_html
from cluedose.words import Phrase, say

_SIGNS = {"has": "✓", "lacks": "✕", "open": "?"}


class GameLines(NamedTuple):
    """How a game shows the lines of a seat's notes."""

    turns: Mapping[int, int]  # line -> turn. The other lines are not quoted.
    pawns: Mapping[str, str]


class _Played(NamedTuple):
    """A step in the order of playing, in which a supposition comes after what is inside it."""

    label: str  # such as 3 or 3.1
    step: Step
    labels: Sequence[str]  # that its `uses` point into


def proof_html(explanation: Explanation, lang: str = "en", game: GameLines | None = None) -> Html:
    """Return the claim with its proof, or with two deals if the question is open."""
    verdict, notes = explanation.verdict, explanation.notes
    sign = tag("b", _SIGNS[verdict], f"cd-proof-sign cd-proof-{verdict}", aria_hidden="true")
    claim = tag("p", sign + tag("span", text(explanation.headline, lang)), "cd-proof-claim")
    if explanation.steps:
        return tag("div", claim + played_html(explanation.steps, notes, lang, game), "cd-proof")
    deals = Html()
    for number, deal in enumerate(explanation.examples, 1):
        caption = Phrase("proof.open.deal", number=number)
        deals += deal_html(deal, notes, lang, caption, explanation.card)
    return tag("div", claim + tag("div", deals, "cd-proof-deals"), "cd-proof")


def proof_page(explanation: Explanation) -> str:
    """For a notebook's output, where no screen has brought the styles."""
    return standalone(proof_html(explanation, explanation.lang), explanation.lang)


def played_html(
    steps: Sequence[Step], notes: Notes, lang: str = "en", game: GameLines | None = None
) -> Html:
    """Return the outline, the buttons that go through the steps, and the notepad that they fill."""
    by_step = [list(_in_playing_order(*each)) for each in numbered(steps)]
    played = [one for group in by_step for one in group]
    parts = Html()
    for part in outline_of(steps, notes):
        own = (one for index in part.steps for one in by_step[index])
        items = join(_played_step_html(one, notes, lang, game) for one in own)
        inner = tag("summary", text(part.sentence, lang)) + tag("ol", items, "cd-proof-steps")
        parts += tag("li", tag("details", inner, open="" if len(played) == 1 else None))
    html = tag("ol", parts, "cd-proof-outline") + _notepad_html(played, notes, lang, game)
    html = tag("div", html, "cd-proof-body")
    if len(played) == 1:
        return tag("div", html, "cd-proof-player cd-one-step")
    return tag("div", _buttons_html(lang) + html, "cd-proof-player")


def steps_html(
    steps: Sequence[Step], notes: Notes, lang: str = "en", outer: Sequence[str] = (), at: str = ""
) -> Html:
    """Return a plain list, for steps that are no whole proof: a hint, or a proof's beginning."""
    items = Html()
    for label, step, labels in numbered(steps, outer, at):
        inside = steps_html(step.inside, notes, lang, labels, f"{label}.") if step.inside else ""
        items += _step_html(_Played(label, step, labels), inside, lang)
    return tag("ol", items, "cd-proof-steps")


def deal_html(
    deal: Deal, notes: Notes, lang: str, caption: Phrase, marked: str = "", pictured: bool = False
) -> Html:
    """Who holds what in one deal, with one card picked out."""
    rows = Html()
    for holder, cards in deal.items():
        name = notes.label(holder, lang)
        hand = (
            tag(
                "mark" if card == marked else "span",
                text(notes.deck.label(card, lang)),
                icon_class(card, notes.deck.theme) if pictured else "",
            )
            for card in cards
        )
        rows += tag("tr", tag("th", text(name), scope="row") + tag("td", join(hand, ", ")))
    return tag("table", tag("caption", text(caption, lang)) + rows, "cd-proof-deal")


def _in_playing_order(label: str, step: Step, labels: Sequence[str]) -> Iterator[_Played]:
    for inner in numbered(step.inside, labels, f"{label}."):
        yield from _in_playing_order(*inner)
    yield _Played(label, step, labels)


def _played_step_html(played: _Played, notes: Notes, lang: str, game: GameLines | None) -> Html:
    step = played.step
    lines = () if step.inside else step.lines  # The steps inside have shown them.
    quotes = join(_line_html(line, notes, lang, game) for line in notes.only(lines).lines)
    does = {
        "label": played.label,
        "uses": [] if step.inside else _marks(step.needs),
        "fills": _marks(step.facts),
    }
    return _step_html(played, quotes, lang, data_step=json.dumps(does))


def _step_html(played: _Played, below: Html | str, lang: str, **attributes: object) -> Html:
    label, step, labels = played
    about = [step.name]
    if step.level <= TOP and step.rule not in ("assume", "clash"):
        about.append(Phrase("proof.level", level=step.level))
    if step.uses:
        about.append(rests_on(step, labels))
    caption = tag("p", join((text(words, lang) for words in about), " · "), "cd-proof-rule")
    body = tag("div", caption + tag("p", text(step.say(lang))) + below)
    classes = ["cd-proof-clash"] if step.rule == "clash" else []
    if "." in label:
        classes.append("cd-proof-supposed")
    return tag("li", tag("span", label, "cd-proof-number") + body, " ".join(classes), **attributes)


def _line_html(line: Line, notes: Notes, lang: str, game: GameLines | None) -> Html:
    if game and line.number not in game.turns:
        return Html()
    number = game.turns[line.number] if game else line.number
    if isinstance(line.entry, Suggestion | Accusation):
        told = turn_html(line.entry, notes, lang, number, game.pawns if game else None)
    else:
        words = tag("span", text(tell_entry(line.entry, notes), lang))
        told = tag("b", text(number), "cd-turn-number") + words
    return tag("div", told, "cd-proof-line")


def _marks(facts: Iterable[Fact]) -> list[tuple[str, str, str]]:
    return [(fact.card, fact.holder, mark_of(fact.has)) for fact in facts]


def _notepad_html(
    played: Sequence[_Played], notes: Notes, lang: str, game: GameLines | None
) -> Html:
    """Return an empty notepad with only the cards that the proof is about."""
    about = {fact.card for one in played for fact in one.step.facts}
    kinds = [tuple(card for card in kind if card in about) for kind in notes.deck.kinds.values()]
    deck = replace(notes.deck, suspects=kinds[0], weapons=kinds[1], rooms=kinds[2])
    pawns = game.pawns if game else None
    sheet = sheet_html(deck, notes.holders, {}, lang, pawns=pawns, named=notes.name)
    key = Html()
    for look in ("used", "filled"):
        key += tag("span", text(say(lang, f"proof.play.{look}")), f"cd-proof-key-{look}")
    # The steps say in words all that it shows.
    return tag("div", sheet + tag("p", key, "cd-proof-key"), "cd-proof-pad", aria_hidden="true")


def _buttons_html(lang: str) -> Html:
    def button(name: str, by: int, css: str = "") -> Html:
        label = text(say(lang, f"proof.play.{name}"))
        return tag("button", label, f"jupyter-button cd-repeat cd-proof-{name} {css}", data_by=by)

    buttons = button("back", -1) + tag("span", "", "cd-proof-count") + button("next", 1)
    return tag("div", button("begin", 1) + buttons, "cd-proof-buttons")
