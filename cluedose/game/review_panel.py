"""The review of a finished game: a plain controller, and the widgets that show it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cluedose.engine.deduction.proofs import Explanation
from cluedose.engine.rules.cards import ENVELOPE, Deck
from cluedose.engine.rules.events import Accused, Passed, Showed, Suggested, Unanswered
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.telling import tell_event
from cluedose.game.review import Asked, PlayerReview, Review
from cluedose.game.review_chart import envelopes_chart
from cluedose.pictures.fixed import DRAWING
from cluedose.pictures.lettering import image_html
from cluedose.pictures.page import icon_class, tag, text
from cluedose.pictures.proof import proof_html
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, box, card_options, show
from cluedose.words import Listing, Phrase, say

_STRESSED = (Suggested, Passed, Showed, Unanswered, Accused)


class LookBack:
    """Which turn is shown, whose game is being judged, and which proof is open."""

    def __init__(self, game: Game, people: Sequence[str] = ()) -> None:
        self.review = Review(game)
        self.player = (people or game.players)[0]
        self.last = len(self.review.turns) - 1
        self.turn = 0
        self._proving: str | None = None

    @property
    def findings(self) -> PlayerReview:
        return self.review.findings(self.player)

    @property
    def proof(self) -> Explanation | None:
        known = self.findings.known
        return known.explain(self._proving) if known and self._proving else None

    def step(self, turns: int) -> None:
        self.go_to(self.turn + turns)

    def go_to(self, turn: object) -> None:
        if isinstance(turn, int):
            self.turn, self._proving = max(0, min(turn, self.last)), None

    def choose(self, player: str) -> None:
        if player in self.review.players:
            self.player, self._proving = player, None

    def prove(self, card: str | None) -> None:
        """Open the proof that this card is in the envelope. None closes it."""
        self._proving = None
        if card in self.review.dealt[ENVELOPE] and self.findings.known:
            self.go_to(self.findings.turn)
            self._proving = card


class ReviewPanel:
    """Built once, and reused for any number of games."""

    def __init__(self, screen: Screen) -> None:
        self.look: LookBack | None = None
        self._drawn: tuple[str, str] | None = None  # for whom, and in which language
        self._axis = (0.0, 0.0)  # where the first and the last turn are in the chart's width

        def act(method: Callable[..., None], *args: object) -> None:
            if self.look is not None:
                method(self.look, *args)

        def button(name: str, method: Callable[..., None], *args: object) -> Any:
            css = f"cd-repeat cd-review-{name}" + " cd-primary cd-next" * (name == "next")
            return screen.button(f"review.do.{name}", partial(act, method, *args), css)

        self._prompt = Panel("cd-prompt cd-grow")
        self._back = button("first", LookBack.go_to, 0), button("previous", LookBack.step, -1)
        self.on = button("next", LookBack.step, 1), button("last", lambda it: it.go_to(it.last))
        done = screen.button("review.do.close", self.close, "cd-review-close")
        self._board = BoardWidget(lambda _: None)
        self._story = Panel("cd-card cd-live cd-review-story")
        self._proof = Panel("cd-scroll cd-live cd-grow")
        close = screen.button("play.pad.close", partial(act, LookBack.prove, None))
        self._proof_box = box("cd-stack cd-card cd-over-board", self._proof, box("cd-row", close))
        self._chart, self._cursor = Panel(), Panel("cd-review-overlay")
        self._hands = Panel("cd-card cd-scroll cd-review-hands")
        self._players = Choice(screen.on(partial(act, LookBack.choose)), "cd-review-players")
        self._verdict = Panel("cd-live")
        self._cards = Choice(screen.on(partial(act, LookBack.prove)), "cd-review-cards")
        self._questions = Panel("cd-scroll", screen.on(partial(act, LookBack.go_to)))
        self.box = box(
            "cd-review",
            box("cd-row cd-top", self._prompt, *self._back, *self.on, done),
            box("cd-stack cd-review-table", self._board, self._story, self._proof_box),
            box("cd-stack", box("cd-review-chart", self._chart, self._cursor), self._hands),
            box(
                "cd-stack cd-review-findings",
                self._players,
                box("cd-stack cd-card", self._verdict, self._cards),
                self._questions,
            ),
        )

    def open(self, game: Game, people: Sequence[str]) -> None:
        self.look, self._drawn = LookBack(game, people), None

    def close(self) -> None:
        self.look = None

    def paint(self, lang: str) -> None:
        look = self.look
        show(self.box, look)
        if look is None:
            return
        view, findings = look.review.turns[look.turn].view, look.findings
        key = "review.prompt.turn" if look.turn else "review.prompt.deal"
        self._prompt.html = text(Phrase(key, turn=look.turn, last=look.last), lang)
        for buttons, end in ((self._back, 0), (self.on, look.last)):
            for button in buttons:
                button.disabled = look.turn == end
        self._board.show(view, lang)
        self._story.html = _story_html(look, lang)
        self._hands.html = _hands_html(look, lang)
        self._paint_chart(look, lang)
        seats = [Option(p, p, icon_class(f"pawn-{view.pawns[p]}")) for p in view.players]
        self._players.show(seats, [look.player])
        self._verdict.html = tag("p", text(findings.verdict, lang), "cd-review-verdict")
        if findings.known:
            self._verdict.html += tag("p", text(Phrase("review.see_proof"), lang), "cd-small")
        proof = look.proof
        provable = look.review.dealt[ENVELOPE] if findings.known else ()
        self._cards.show(card_options(view.deck, provable, lang), [proof and proof.card])
        self._proof.html = "" if proof is None else _proof_html(look, proof, lang)
        show(self._proof_box, proof)
        self._questions.html = _questions_html(findings, view.deck, lang)

    def _paint_chart(self, look: LookBack, lang: str) -> None:
        """Drawing is slow, so the line that marks the turn is laid over the picture."""
        if self._drawn != (look.player, lang):
            with DRAWING:
                ax = envelopes_chart(look.review, None, lang, look.player)
                self._chart.html = image_html(ax, say(lang, "review.chart.alt"))
            (left, right), place = ax.get_xlim(), ax.get_position()
            first, last = (
                place.x0 + place.width * (x - left) / (right - left) for x in (0, look.last)
            )
            self._axis, self._drawn = (first, last), (look.player, lang)
        first, last = self._axis
        at = first + (last - first) * look.turn / look.last
        self._cursor.html = tag("i", "", "cd-review-cursor", style=f"left:{at:.2%}")


def _story_html(look: LookBack, lang: str) -> str:
    view, events = look.review.turns[look.turn]
    title = Phrase("telling.began", turn=look.turn, player=view.on_turn)
    told = (
        tag("span", text(tell_event(e, view.deck), lang), "cd-aside" * (type(e) not in _STRESSED))
        for e in events
    )
    heading = tag("h3", text(title if look.turn else Phrase("play.opening"), lang))
    return heading + tag("p", " ".join(told))


def _hands_html(look: LookBack, lang: str) -> str:
    """Every card, with those named this turn underlined and the one that was shown lit up."""
    view, events = look.review.turns[look.turn]
    named = {card for event in events for card in getattr(event, "cards", ())}
    shown = {event.card for event in events if isinstance(event, Showed)}

    def row(css: str, name: object, aside: object, cards: Sequence[str]) -> str:
        labels = (
            tag(
                "mark" if c in shown else "u" if c in named else "span",
                text(view.deck.label(c, lang)),
            )
            for c in cards
        )
        heading = tag("b", text(name, lang)) + " " + tag("small", text(aside, lang))
        return tag("p", tag("span", heading + "<br>" + ", ".join(labels)), css)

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


def _proof_html(look: LookBack, proof: Explanation, lang: str) -> str:
    heading = Phrase("review.proof", player=look.player, turn=look.findings.turn)
    return tag("p", text(heading, lang), "cd-small") + proof_html(proof, lang)


def _why_wasteful(asked: Asked, deck: Deck) -> Phrase:
    if asked.stale:
        return Phrase("review.wasteful.stale", cards=Listing(map(deck.name, asked.stale)))
    if not asked.question.bits:
        return Phrase("review.wasteful.nothing")
    return Phrase("review.wasteful.less", share=asked.question.bits / asked.best.bits)


def _questions_html(findings: PlayerReview, deck: Deck, lang: str) -> str:
    def words(key: str, element: str = "p", css: str = "", /, **slots: object) -> str:
        return tag(element, text(Phrase(f"review.{key}", **slots), lang), css)

    def card(key: str, asked: Asked | None) -> str:
        if asked is None:
            return words(f"{key}.none", "p", "cd-card")
        go = text(Phrase("review.do.go_to", turn=asked.turn), lang)
        button = tag("button", go, "jupyter-button", type="button", data_pick=asked.turn)
        why = _why_wasteful(asked, deck) if key == "wasteful" else asked.question.why
        body = words("asked", why=why, **deck.names(asked.question.cards))
        if key == "wasteful":
            body += words("better", why=asked.best.why, **deck.names(asked.best.cards))
        return tag("div", button + words(f"{key}.title", "h3") + body, f"cd-card cd-review-{key}")

    if not findings.best and not findings.wasteful:
        return words("best.none", "p", "cd-card")
    best = card("best", findings.best) if findings.best else ""
    small_print = words("judged", "p", "cd-small", equally=Phrase("common.equally_likely"))
    return best + card("wasteful", findings.wasteful) + small_print
