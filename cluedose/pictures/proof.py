"""A proof as HTML: numbered steps, each with its rule and the lines that it cites."""

from collections.abc import Mapping, Sequence

from cluedose.engine.deduction.ladder import TOP
from cluedose.engine.deduction.proofs import Explanation, numbered, rests_on
from cluedose.engine.deduction.steps import Step
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import Deal
from cluedose.engine.rules.telling import tell_entry
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class, standalone
from cluedose.words import Phrase

_SIGNS = {"has": "✓", "lacks": "✕", "open": "?"}


def proof_html(
    explanation: Explanation, lang: str = "en", names: Mapping[int, str] | None = None
) -> Html:
    """With `names`, only those lines are quoted, and under these names instead of numbers."""
    verdict, notes = explanation.verdict, explanation.notes
    sign = tag("b", _SIGNS[verdict], f"cd-proof-sign cd-proof-{verdict}", aria_hidden="true")
    claim = tag("p", sign + tag("span", text(explanation.headline, lang)), "cd-proof-claim")
    deals = join(
        (
            deal_html(deal, notes, lang, Phrase("proof.open.deal", number=number), explanation.card)
            for number, deal in enumerate(explanation.examples, 1)
        )
    )
    why = (
        tag("div", deals, "cd-proof-deals")
        if deals
        else steps_html(explanation.steps, notes, lang, names=names)
    )
    return tag("div", claim + why, "cd-proof")


def proof_page(explanation: Explanation) -> str:
    """For a notebook's output, where no screen has brought the styles."""
    return standalone(proof_html(explanation, explanation.lang), explanation.lang)


def steps_html(
    steps: Sequence[Step],
    notes: Notes,
    lang: str = "en",
    quote: bool = True,
    names: Mapping[int, str] | None = None,
) -> Html:
    """`quote` repeats each cited line under the first step that cites it."""
    unquoted = {line.number: line.entry for line in notes.lines} if quote else {}
    called = {number: str(number) for number in unquoted} if names is None else names

    def listed(steps: Sequence[Step], outer: Sequence[str], prefix: str) -> Html:
        items = Html()
        for label, step, labels in numbered(steps, outer, prefix):
            body = _caption(step, labels, lang) + tag("p", text(step.say(lang)))
            if step.inside:
                summary = tag("summary", text(Phrase("proof.see_inside"), lang))
                inside = listed(step.inside, labels, f"{label}.")
                body += tag("details", summary + inside, open=None if prefix else "")
            for number in step.lines:
                if number in unquoted and number in called:
                    told = text(tell_entry(unquoted.pop(number), notes), lang)
                    body += tag(
                        "p", tag("b", text(called[number])) + tag("span", told), "cd-proof-line"
                    )
            badge = tag("span", label, "cd-proof-number")
            items += tag(
                "li", badge + tag("div", body), ("cd-proof-clash" if step.rule == "clash" else "")
            )
        return tag("ol", items, "cd-proof-steps")

    return listed(steps, (), "")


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


def _caption(step: Step, labels: Sequence[str], lang: str) -> Html:
    parts = [step.name]
    if step.level <= TOP and step.rule not in ("assume", "clash"):
        parts.append(Phrase("proof.level", level=step.level))
    if step.uses:
        parts.append(rests_on(step, labels))
    return tag("p", join((text(part, lang) for part in parts), " · "), "cd-proof-rule")
