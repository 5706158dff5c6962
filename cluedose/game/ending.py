"""The end of a game: the envelope is opened, the culprit confesses and the winner is named."""

from collections.abc import Mapping

from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.view import View
from cluedose.game.seat import Seat
from cluedose.game.views import cards_html
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.words import Phrase

_CONFETTI = 28


def ending_html(seat: Seat, buttons: Html, lang: str) -> Html:
    """An onlooker has lost nothing, and cheers for whoever won."""
    game, view = seat.session.game, seat.view
    deck, solution, winner = view.deck, game.reveal()[ENVELOPE], game.winner
    lost = seat.players and winner not in seat.players
    outcome = "unsolved" if winner is None else "lost" if lost else "won"
    pawn = icon_class(f"pawn-{view.pawns[winner]}") if winner else ""
    speaker = Phrase("ending.confesses", suspect=deck.name(solution[0]))
    said = (
        tag("b", text(speaker, lang)) + " " + tag("q", text(deck.story.confession(solution), lang))
    )
    html = (
        tag("h3", text(Phrase("ending.opened"), lang), icon_class(ENVELOPE))
        + cards_html(deck, solution, lang, "cd-opened")
        + tag("p", said, "cd-confession")
        + tag("h2", tag("span", text(Phrase(f"ending.{outcome}", player=winner), lang)), pawn)
        + _tally_html(view, seat.session.settings.tally(game), winner, lang)
        + (buttons and tag("div", buttons, "cd-row"))
        + (_confetti_html() if outcome == "won" else "")
    )
    return tag("div", html, f"cd-card cd-ending cd-ending-{outcome}")


def _tally_html(view: View, wins: Mapping[str, int], winner: str | None, lang: str) -> Html:
    rows = join(
        tag(
            "li",
            tag("span", text(name), title=name) + " " + tag("b", text(wins[name])),
            icon_class(f"pawn-{view.pawns[name]}") + (" cd-winner" if name == winner else ""),
        )
        for name in sorted(wins, key=lambda name: -wins[name])
    )
    return tag("div", tag("p", text(Phrase("ending.tally"), lang)) + tag("ul", rows), "cd-tally")


def _confetti_html() -> Html:
    pieces = (tag("i", style=f"--x:{n * 37 % 100};--late:{n * 5 % 12}") for n in range(_CONFETTI))
    return tag("div", join(pieces), "cd-confetti", aria_hidden="true")
