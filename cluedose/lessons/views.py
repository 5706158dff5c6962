"""The pieces of HTML that the lessons' screens share."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Line, Notes
from cluedose.engine.rules.view import View
from cluedose.lessons.questions.base import Example, Reply, ReplyTable, Words
from cluedose.pictures.clues import clue_html, speaker_html
from cluedose.pictures.envelopes import envelopes_html
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.proof import deal_html, played_html
from cluedose.words import Listing, Phrase

SIGNS = {"right": "✓", "wrong": "✕", "solution": "👀", "remark": "…"}


def paragraphs(words: Iterable[Words], lang: str, css: str = "") -> Html:
    return join(tag("p", text(sentence, lang), css) for sentence in words)


def seats_html(notes: Notes, lang: str) -> Html:
    """Who plays, in which order, and with how many cards."""
    order = ", ".join(notes.players)
    words = [Phrase("exercise.seats.me", me=notes.me)] if notes.me else []
    words.append(Phrase("exercise.seats.order", order=order))
    if len(set(notes.sizes)) == 1:
        words.append(Phrase("exercise.seats.each", count=notes.sizes[0]))
    else:
        seats = zip(notes.players, notes.sizes, strict=True)
        sizes = Listing(f"{player} {size}" for player, size in seats)
        words.append(Phrase("exercise.seats.sizes", sizes=sizes))
    return tag("p", join((text(part, lang) for part in words), " "), "cd-seats-line")


def clues_html(notes: Notes, lang: str, new: Container[int] = ()) -> Html:
    items = (
        tag("li", numbered_clue(line, notes, lang), ("cd-fresh" if line.number in new else ""))
        for line in notes.lines
    )
    return seats_html(notes, lang) + tag("ol", join(items), "cd-lesson-clues")


def switches_html(
    notes: Notes, lang: str, heard: Container[int], on_switch: Callable[[int], object]
) -> Html:
    buttons = Html()
    for line in notes.lines:
        css = "jupyter-button" + switch(line.number in heard)
        press = partial(on_switch, line.number)
        buttons += button(numbered_clue(line, notes, lang, True), line.number, press, css)
    return buttons


def prompt_html(prompt: Phrase, lang: str) -> Html:
    return tag("span", text(prompt, lang)) + speaker_html(prompt, lang)


def reasoning_html(steps: Sequence[Phrase], lang: str) -> Html:
    items = join(
        (
            tag(
                "p", tag("b", text(Phrase("exercise.slip.pick", number=n), lang)) + text(step, lang)
            )
            for n, step in enumerate(steps, 1)
        )
    )
    return tag("div", items, "cd-reasoning") if steps else Html()


def setting_html(setting: Sequence[Phrase], lang: str) -> Html:
    lines = (tag("li", text(words, lang) + speaker_html(words, lang)) for words in setting)
    return tag("ol", join(lines), "cd-lesson-clues") if setting else Html()


def hand_html(view: View, lang: str) -> Html:
    """The pupil's own pawn, die and cards in the practice game."""
    deck, pawn = view.deck, view.pawns[str(view.player)]
    you = Phrase("practice.you", player=view.player, pawn=deck.name(pawn))
    html = tag("span", text(you, lang), icon_class(f"pawn-{pawn}", deck.theme))
    if view.phase == "move":
        rolled = Phrase("telling.rolled", player=view.on_turn, pips=view.roll)
        html += tag("span", text(rolled, lang), icon_class(f"die-{view.roll}", deck.theme))
    cards = tag("b", text(Phrase("practice.your_cards"), lang)) + join(
        tag("span", text(deck.label(card, lang)), icon_class(card, deck.theme))
        for card in view.hand
    )
    return tag("p", html, "cd-chips") + tag("p", cards, "cd-chips cd-own-cards")


def reply_html(reply: Reply, notes: Notes | None, lang: str, is_solution: bool = False) -> Html:
    state = {True: "right", False: "wrong", None: "remark"}[reply.right]
    state = "solution" if is_solution else state
    html = Html()
    if state != "remark":
        sign = tag("span", SIGNS[state] + " ", aria_hidden="true")
        html = tag("p", sign + text(Phrase(f"exercise.verdict.{state}"), lang), "cd-verdict")
    gist = 1 if reply.right else 3  # sentences that must come into view
    html = tag("div", html + paragraphs(reply.words[:gist], lang), "cd-gist")
    html += paragraphs(reply.words[gist:], lang) + printed_html(reply.printed, lang)
    if reply.table:
        html += table_html(reply.table, lang)
    if reply.code:
        html += tag("pre", text(reply.code))
    if notes is not None:
        if reply.proof:
            html += played_html(reply.proof, notes, lang)
        html += examples_html(reply.examples, notes, lang)
        if reply.envelopes:
            html += envelopes_html(notes.deck, Knowledge(notes).envelopes(), lang)
    return tag("div", html, f"cd-reply cd-reply-{'right' if reply.is_step else state}")


def table_html(table: ReplyTable, lang: str) -> Html:
    rows = []
    for row, boxes in enumerate(table.rows):
        html = Html()
        for column, words in enumerate(boxes):
            inner = text(words, lang)
            inner = tag("mark", inner) if (row, column) in table.lit else inner
            is_heading = table.has_heading and row == 0 and words
            html += tag("th" if is_heading else "td", inner, block_edges(row, column, table.block))
        rows.append(tag("tr", html))
    css = "cd-figures" if table.has_heading else "cd-figures cd-squares"
    return (
        tag("div", tag("table", join(rows), css), "cd-wide-table", tabindex=0) if rows else Html()
    )


def block_edges(row: int, column: int, block: int) -> str:
    """Return the CSS classes of a square, counted from 0, in a grid that is made of blocks."""
    edges = {"cd-block-top": row, "cd-block-left": column}
    return " ".join(css for css, place in edges.items() if block and place and place % block == 0)


def printed_html(printed: str, lang: str) -> Html:
    heading = paragraphs([Phrase("exercise.code.printed")], lang, "cd-small")
    return heading + tag("pre", text(printed)) if printed else Html()


def examples_html(examples: Sequence[Example], notes: Notes, lang: str) -> Html:
    deals = join(deal_html(e.deal, notes, lang, e.caption, e.card or "", True) for e in examples)
    html = tag("div", deals, "cd-proof-deals") if deals else Html()
    if any(example.tells_all for example in examples):
        return folded(Phrase("exercise.see_deal"), html, lang)
    return html


def folded(summary: Phrase, html: Html, lang: str) -> Html:
    return tag("details", tag("summary", text(summary, lang)) + html, "cd-folded")


def numbered_clue(line: Line, notes: Notes, lang: str, in_button: bool = False) -> Html:
    speaker = speaker_html(tell_clue(line.entry, notes), lang, in_button)
    return tag("b", str(line.number)) + clue_html(line.entry, notes, lang) + speaker
