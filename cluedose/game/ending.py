"""The end of a game: the envelope, the confession, the winner, and every hand."""

from collections.abc import Mapping

from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.seat import Seat
from cluedose.game.views import cards_html
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.turn import turn_html
from cluedose.words import Phrase

_CONFETTI = 28


def ending_html(seat: Seat, buttons: Html, lang: str) -> Html:
    """An onlooker has lost nothing, and cheers for whoever won."""
    game, view, settings = seat.session.game, seat.view, seat.session.settings
    deck, dealt, winner = view.deck, game.reveal(), game.winner
    lost = seat.players and winner not in seat.players
    outcome = "unsolved" if winner is None else "lost" if lost else "won"
    if winner in settings.stand_ins:
        outcome = "stood_in"
    pawn = icon_class(f"pawn-{view.pawns[winner]}") if winner else ""
    speaker = Phrase("ending.confesses", suspect=deck.name(dealt[ENVELOPE][0]))
    confession = deck.story.confession(dealt[ENVELOPE])
    said = tag("b", text(speaker, lang)) + " " + tag("q", text(confession, lang))
    solution = cards_html(deck, dealt[ENVELOPE], lang, "cd-opened") + tag("p", said)
    html = (
        tag("h2", tag("span", text(Phrase(f"ending.{outcome}", player=winner), lang)), pawn)
        + tag("div", solution, "cd-confession")
        + _first_known_html(seat, lang)
        + _hands_html(view, dealt, settings.tally(game), lang)
    )
    html = tag("div", html, "cd-scroll", tabindex=0) + (buttons and tag("div", buttons, "cd-row"))
    confetti = _confetti_html() if outcome == "won" else ""
    return tag("div", html + confetti, f"cd-card cd-ending cd-ending-{outcome}")


def _first_known_html(seat: Seat, lang: str) -> Html:
    """Return when the winner could first have known, with the question that settled it."""
    if seat.first_known is None:
        return Html()
    game, (verdict, settled_by) = seat.session.game, seat.first_known
    html = tag("p", text(verdict, lang))
    if settled_by:
        turn, entry = settled_by
        view = game.view(game.winner)
        picture = turn_html(entry, notes_of(view), lang, turn, view.pawns, compact=True)
        html = tag("p", text(verdict, lang) + " " + text(Phrase("ending.clue", turn=turn), lang))
        html += tag("div", picture, "cd-strip-turn")
    return tag("div", html, "cd-first-known")


def _hands_html(view: View, dealt: Deal, wins: Mapping[str, int], lang: str) -> Html:
    rows = Html()
    for name in view.players:
        tally = tag("small", text(Phrase("together.seat.wins", count=wins[name]), lang))
        who = tag("span", tag("b", text(name), title=name) + " " + tally)
        pawn = icon_class(f"pawn-{view.pawns[name]}")
        rows += tag("div", tag("p", who, pawn) + cards_html(view.deck, dealt[name], lang))
    label = Phrase("play.all_hands").say(lang)
    return tag("div", rows, "cd-all-hands", role="group", aria_label=label)


def _confetti_html() -> Html:
    pieces = (tag("i", style=f"--x:{n * 37 % 100};--late:{n * 5 % 12}") for n in range(_CONFETTI))
    return tag("div", join(pieces), "cd-confetti", aria_hidden="true")
