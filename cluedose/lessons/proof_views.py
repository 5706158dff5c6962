"""What the screen shows of a proof that a pupil builds: its lines, what to do, and the buttons."""

from collections.abc import Callable
from functools import partial

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.steps import rule_name
from cluedose.engine.notes.entries import Notes
from cluedose.lessons.proof_draft import ProofDraft
from cluedose.lessons.questions.base import Example, fact_words
from cluedose.lessons.questions.proof_moves import MoveKind, OwnProof, ProofLine
from cluedose.lessons.views import examples_html
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.widgets.parts import Option
from cluedose.words import Listing, Phrase, say


def lines_html(proof: OwnProof, lang: str) -> Html:
    """Return the steps so far, and the deals that have been laid out."""
    notes = proof.ladder.notes
    items = join(_line_html(line, notes, lang) for line in proof.lines)
    captions = Phrase("proving.deal.first"), Phrase("proving.deal.second")
    deals = [Example(deal, None, words) for deal, words in zip(proof.deals, captions, strict=False)]
    return (tag("ol", items, "cd-own-proof") if items else Html()) + examples_html(
        deals, notes, lang
    )


def _line_html(line: ProofLine, notes: Notes, lang: str) -> Html:
    assert line.proved is not None
    words = Phrase(f"proving.line.{line.move.kind}", fact=fact_words(notes.deck, line.proved))
    why = [rule_name(line.rule)] if line.move.kind == "step" else []
    if numbers := line.move.clues:
        why.append(Phrase("proof.clue", count=len(numbers), numbers=Listing(numbers)))
    reason = tag("small", join((text(part, lang) for part in why), " · "))
    return tag("li", text(words, lang) + " " + reason, style=f"--cd-depth:{line.depth}")


def what_to_do(draft: ProofDraft) -> Phrase:
    if draft.is_laying_out:
        return Phrase("proving.do.second_deal" if draft.proof.deals else "proving.do.first_deal")
    if draft.box:
        return Phrase("proving.do.conclude")
    if draft.clues or draft.uses:
        return Phrase("proving.do.box_or_clash" if draft.proof.supposed else "proving.do.box")
    return Phrase("proving.do.pick")


def move_options(
    draft: ProofDraft, make: Callable[[MoveKind, bool], object], lang: str
) -> list[Option]:
    """Return the buttons for the moves that can be made now."""

    def option(kind: MoveKind, label: str, css: str, has: bool = True) -> Option:
        return Option(partial(make, kind, has), label, css)

    if draft.is_laying_out:
        options = [option("deal", say(lang, "exercise.check"), "cd-primary")]
        back = Option(draft.switch_way, say(lang, "proving.button.prove"), "cd-quiet")
        return options if draft.proof.deals else [*options, back]
    if draft.box:
        options, deck = [], draft.proof.ladder.notes.deck
        for has, sign in ((True, "✓"), (False, "✕")):
            words = fact_words(deck, Fact(*draft.box, has)).say(lang)
            options.append(option("step", f"{sign} {words}", "cd-conclusion", has))
        for has, key in ((True, "suppose_has"), (False, "suppose_lacks")):
            options.append(option("suppose", say(lang, f"proving.button.{key}"), "cd-quiet", has))
        return options
    if draft.proof.supposed:
        clash = option("clash", say(lang, "proving.button.clash"), "cd-primary")
        return [clash, option("back", say(lang, "proving.button.back"), "cd-quiet")]
    return [Option(draft.switch_way, say(lang, "proving.button.lay_out"))]
