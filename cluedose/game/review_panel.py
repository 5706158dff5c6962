"""The widgets of the review of a finished game."""

from collections.abc import Callable, Sequence
from functools import partial
from math import log

from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.events import Began, Showed
from cluedose.game.proofs import proof_by_turns
from cluedose.game.review import Asked, LookBack, Review
from cluedose.game.views import named_button, turn_in_words
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.palette import PAWNS
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box, restyle
from cluedose.words import Listing, Phrase, say

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 366, 28, 168  # the edges of the chart's plot


class ReviewPanel:
    """Built once, and reused for any number of games."""

    def __init__(self, screen: Screen, close: Press, practice: Callable[[], Html]) -> None:
        """`practice` gives the offer to practise what was missed, if there is one."""
        self._close, self._practice = close, practice
        self._prompt, self._tools = Panel("cd-prompt"), screen.panel("cd-tools")
        self._board = BoardWidget(lambda _: None)
        self._story = Panel("cd-card cd-live cd-scroll cd-review-story")
        self._proof = screen.panel("cd-over-board cd-live")
        self._chart = Panel("cd-review-chart")
        self._hands = Panel("cd-card cd-scroll cd-review-hands")
        self._verdict = screen.panel("cd-live cd-review-findings")
        self._questions = screen.panel("cd-scroll cd-review-questions")
        table = (self._board, self._story, self._proof, self._chart, self._hands)
        findings = box("cd-stack cd-review-side", self._verdict, self._questions)
        self.box = box("cd-review", self._prompt, self._tools, *table, findings)

    def paint(self, look: LookBack, lang: str) -> None:
        view, events = look.review.turns[look.turn]
        restyle(self.box, f"cd-review cd-tab-{look.tab}" + (" cd-proving" if look.proving else ""))
        key = "review.prompt.turn" if look.turn else "review.prompt.deal"
        self._prompt.show(text(Phrase(key, turn=look.turn, last=look.last), lang))
        self._tools.show(self._tools_html(look, lang))
        self._board.show(view, lang)
        began = [Began(view.on_turn, look.turn)] if look.turn else []
        self._story.show(turn_in_words([*began, *events], view.deck, lang))
        self._hands.show(_hands_html(look, lang))
        self._chart.show(chart_html(look.review, lang, look.player, look.turn))
        self._verdict.show(self._verdict_html(look, lang))
        self._proof.show(self._proof_html(look, lang))
        self._questions.show(self._practice() + _questions_html(look, lang))

    def _tools_html(self, look: LookBack, lang: str) -> Html:
        def button(key: str, press: Press | None, css: str = "") -> Html:
            return named_button(key, text(say(lang, f"review.do.{key}")), press, css)

        html = Html()
        goals = {"first": 0, "previous": look.turn - 1, "next": look.turn + 1, "last": look.last}
        for key, turn in goals.items():
            can = turn != look.turn and 0 <= turn <= look.last
            css = "cd-repeat" + (" cd-primary cd-next" if key == "next" else "")
            html += button(key, partial(look.go_to, turn) if can else None, css)
        for tab in ("players", "turns"):
            html += button(tab, partial(look.choose_tab, tab), switch(look.tab == tab))
        return html + button("done", self._close)

    def _verdict_html(self, look: LookBack, lang: str) -> Html:
        view, button = look.review.turns[0].view, named_button
        players = join(
            button(
                f"player:{player}",
                tag("span", text(player), title=player),
                partial(look.choose, player),
                icon_class(f"pawn-{view.pawns[player]}") + switch(player == look.player),
            )
            for player in view.players
        )
        html = tag("p", text(look.findings.verdict, lang), "cd-review-verdict")
        if look.findings.known:
            cards = join(
                button(
                    f"card:{card}",
                    text(view.deck.label(card, lang)),
                    partial(look.prove, card),
                    icon_class(card, view.deck.theme) + switch(card == look.proving),
                )
                for card in look.review.dealt[ENVELOPE]
            )
            html += tag("p", text(Phrase("review.see_proof"), lang), "cd-small")
            html += tag("div", cards, "cd-choice cd-review-cards")
        return tag("div", players, "cd-choice cd-review-players") + tag("div", html, "cd-card")

    def _proof_html(self, look: LookBack, lang: str) -> Html:
        if not look.proving or not (known := look.findings.known):
            return Html()
        heading = Phrase("review.proof", player=look.player, turn=look.findings.turn)
        view = look.game.view(look.player)
        proof = proof_by_turns(view, look.proving, ENVELOPE, lang, known.notes)
        html = tag(
            "div", tag("p", text(heading, lang), "cd-small") + proof, "cd-scroll", tabindex=0
        )
        close = partial(look.prove, None)
        html += named_button("close", text(say(lang, "play.do.close")), close)
        return tag("div", html, "cd-card cd-proof-card")


def _hands_html(look: LookBack, lang: str) -> Html:
    """Every card, with those named this turn underlined and the one that was shown lit up."""
    view, events = look.review.turns[look.turn]
    named = {card for event in events for card in getattr(event, "cards", ())}
    shown = {event.card for event in events if isinstance(event, Showed)}

    def row(css: str, name: object, aside: object, cards: Sequence[str]) -> Html:
        labels = (
            tag(
                "mark" if c in shown else "u" if c in named else "span",
                text(view.deck.label(c, lang)),
            )
            for c in cards
        )
        heading = tag("b", text(name, lang)) + " " + tag("small", text(aside, lang))
        return tag("p", tag("span", heading + tag("br") + join(labels, ", ")), css)

    rows = row(
        icon_class(ENVELOPE), say(lang, "cards.envelope.label"), "", look.review.dealt[ENVELOPE]
    )
    for player in view.players:
        left = Phrase("review.left", count=look.review.remaining(player)[look.turn])
        rows += row(
            icon_class(f"pawn-{view.pawns[player]}"), player, left, look.review.dealt[player]
        )
    if view.face_up:
        rows += row("", Phrase("play.face_up"), "", view.face_up)
    named_key, shown_key = (text(Phrase(f"review.key.{key}"), lang) for key in ("named", "shown"))
    return rows + tag("p", tag("u", named_key) + tag("mark", shown_key), "cd-review-key")


def _questions_html(look: LookBack, lang: str) -> Html:
    findings, deck = look.findings, look.review.turns[0].view.deck

    def by_name(why: Phrase) -> Phrase:
        """The adviser's reasons say "you", but this may be anybody's question."""
        return Phrase(f"review.why.{why.key.rpartition('.')[2]}", player=look.player, **why.slots)

    def words(key: str, element: str = "p", css: str = "", /, **slots: object) -> Html:
        return tag(element, text(Phrase(f"review.{key}", **slots), lang), css)

    def card(key: str, asked: Asked, body: Html) -> Html:
        go = text(Phrase("review.do.go_to", turn=asked.turn), lang)
        button = named_button(f"go_to:{key}", go, partial(look.go_to, asked.turn))
        return tag("div", button + words(f"{key}.title", "h3") + body, f"cd-card cd-review-{key}")

    if not findings.best and not findings.to_improve:
        return words("best.none", "p", "cd-card")
    html = Html()
    if asked := findings.best:
        names = deck.names(asked.question.cards)
        html = card("best", asked, words("asked", why=by_name(asked.question.why), **names))
    if asked := findings.to_improve:
        body = words("asked", why=by_name(asked.best.why), **deck.names(asked.best.cards))
        stale = Listing(map(deck.name, asked.stale))
        instead = "better.instead_of_known" if asked.stale else "better.instead"
        body += words(instead, player=look.player, cards=stale, **deck.names(asked.question.cards))
        html += card("better", asked, body)
    else:
        html += words("better.none", "p", "cd-card")
    return html + words("judged", "p", "cd-small", equally=Phrase("common.equally_likely"))


def chart_html(review: Review, lang: str, chosen: str, turn: int) -> Html:
    """Return the chart of how each player closed in on the envelope, as SVG.

    The `chosen` player's line stands out, and a dashed line marks the turn.
    """
    start, last = review.turns[0].view, len(review.turns) - 1
    most = len(start.deck.trios)

    def x(turn: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / last)

    def y(count: int) -> int:  # every halving is a step of the same height
        return round(_BOTTOM - (_BOTTOM - _TOP) * log(count, most))

    def words(label: object, x: int, y: int, anchor: str = "middle", css: str = "") -> Html:
        return tag("text", text(label), css, x=x, y=y, text_anchor=anchor)

    svg = words(say(lang, "review.chart.title"), 190, 16, css="cd-chart-title")
    svg += words(say(lang, "review.chart.turn"), _LEFT - 8, _BOTTOM + 20, "end")
    for count in (count for count in (1, 3, 10, 30, 100, 300) if count <= most):
        svg += tag("path", "", "cd-chart-grid", d=f"M{_LEFT} {y(count)}H{_RIGHT}")
        svg += words(count, _LEFT - 5, y(count) + 4, "end")
    for tick in range(0, last + 1, 1 if last < 9 else 5 * (1 + last // 40)):
        svg += words(tick, x(tick), _BOTTOM + 20)
    for player in sorted(review.players, key=lambda player: player == chosen):  # Theirs is on top.
        first, *counts = review.remaining(player)
        steps = "".join(f"H{x(turn)}V{y(count)}" for turn, count in enumerate(counts, 1))
        line, colour = f"M{_LEFT} {y(first)}{steps}", PAWNS[start.pawns[player]].colour
        edged = tag("path", "", "cd-chart-edge", d=line) + tag("path", d=line, stroke=colour)
        svg += tag(
            "g", tag("title", text(player)) + edged, ("cd-chosen" if player == chosen else "")
        )
    svg += tag("path", "", "cd-review-cursor", d=f"M{x(turn)} {_TOP}V{_BOTTOM + 6}")
    alt = say(lang, "review.chart.alt")
    return tag("svg", svg, viewBox="0 0 380 196", role="img", aria_label=alt)
