"""A view as it shows itself in a notebook: the board, the seats, the cards seen, the last turn."""

from base64 import b64encode
from collections.abc import Iterable

from cluedose.engine.rules.events import Accused, Began
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.pictures.art import icon_svg
from cluedose.pictures.manor import board
from cluedose.pictures.manor.house import compact_svg
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import standalone
from cluedose.words import Phrase, say


def position_html(view: View, lang: str = "en") -> str:
    def part(title: Phrase, items: Iterable[Html]) -> Html:
        rows = join(tag("li", item) for item in items)
        return rows and tag("h3", text(title, lang)) + tag("ul", rows)

    def cards(names: Iterable[str]) -> Iterable[Html]:
        return (_icon(card, view) + text(view.deck.label(card, lang)) for card in names)

    seats = (
        _icon(f"pawn-{pawn}", view) + text(_seat(view, player), lang)
        for player, pawn in view.pawns.items()
    )
    began = [index for index, event in enumerate(view.events) if isinstance(event, Began)]
    lately = view.events[began[-2:][0] :]  # the turn before too, since this one may be empty
    words = (
        part(_status(view), seats)
        + part(Phrase("position.hand", player=view.player), cards(view.hand))
        + part(Phrase("position.face_up"), cards(view.face_up))
        + part(Phrase("position.lately"), (text(tell_event(e, view.deck), lang) for e in lately))
    )
    picture = _image(compact_svg(board(view, lang=lang)), alt=say(lang, "board.picture"), width=560)
    return standalone(tag("div", picture + tag("div", words), "cd-position"), lang)


def _status(view: View) -> Phrase:
    if view.phase != "over":
        return Phrase("position.waiting", turn=view.turn, player=view.to_act)
    last = view.events[-1]
    if isinstance(last, Accused) and last.right:
        return Phrase("position.won", player=last.player)
    return Phrase("position.nobody_won")


def _seat(view: View, player: str) -> Phrase:
    key = "position.out" if player in view.out else "position.seat"
    return Phrase(key, player=player, count=view.hand_sizes[player])


def _icon(name: str, view: View) -> Html:
    return _image(icon_svg(name, view.deck.theme) or "", alt="", width=24)


def _image(svg: str, **attributes: object) -> Html:
    """An image, since a notebook that is not trusted drops an inline drawing."""
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return tag("img", src=source, **attributes)
