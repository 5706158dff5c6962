"""The table as the keeper of some notes sees it: the hands, the envelope, the last question."""

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from cluedose.engine.notes.entries import Hand, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import Deck
from cluedose.engine.rules.telling import tell_entry
from cluedose.pictures.lettering import axes, width, write
from cluedose.pictures.palette import BRASS, GREEN, INK, LINE, PAPER, RED, SOFT, WHITE
from cluedose.pictures.shapes import Caption, draw_icon
from cluedose.words import Phrase, say

_WIDE, _HIGH, _STEP = 1.0, 1.3, 1.1  # a card, and from one card to the next
_FAN = 0.45  # from one face-down card to the next, in a large hand
_GAP = 0.9  # between two hands


def seating(notes: Notes, ax: Axes | None = None, lang: str = "en") -> Axes:
    """The hands in a row. Above them is the last suggestion, or else the whole deck."""
    deck, entries = notes.deck, [line.entry for line in notes.lines]
    asked = next((entry for entry in reversed(entries) if isinstance(entry, Suggestion)), None)
    mine = next((entry.cards for entry in entries if isinstance(entry, Hand)), ())
    first = asked.asker if asked else notes.players[0]
    players = (first, *clockwise_from(notes.players, first))
    sizes = dict(zip(notes.players, notes.sizes, strict=True))
    above = asked.cards if asked else deck.cards
    steps = {p: _FAN if p != notes.me and sizes[p] > 3 else _STEP for p in players}
    spans = {player: (sizes[player] - 1) * steps[player] + _WIDE for player in players}
    row = sum(spans.values()) + len(players) * _GAP + 1.8
    high = 5.0 if asked else 4.5
    wide = max(row, len(above) * _STEP) + 0.6
    ax = axes(ax, (8.0, 8.0 * high / wide))
    ax.set(xlim=(0, wide), ylim=(high, -0.1), aspect="equal")
    ax.set_axis_off()

    heading = (
        Phrase("exercise.picture.asks", who=first) if asked else Phrase("exercise.picture.deck")
    )
    _words(ax, wide / 2, 0.25, heading.say(lang), 0.26)
    for number, card in enumerate(above):
        _card(ax, wide / 2 + (number - len(above) / 2) * _STEP, 0.55, card, deck, lang)

    x = (wide - row) / 2
    for player in players:
        span = spans[player]
        name = say(lang, "exercise.picture.you", me=player) if player == notes.me else player
        _words(ax, x + span / 2, 2.55, name, 0.3, room=span + _GAP / 2)
        for number in range(sizes[player]):
            card_seen = mine[number] if player == notes.me and mine else None
            _card(ax, x + number * steps[player], 2.9, card_seen, deck, lang)
        if asked:
            role = _role(notes, asked, player)
            colour = {"shows": GREEN, "passes": RED}.get(role, SOFT)
            words = say(lang, f"exercise.picture.{role}")
            _words(ax, x + span / 2, 4.65, words, 0.27, colour, span + _GAP / 2)
        x += span + _GAP
        if player != players[-1]:
            write(ax, x - _GAP / 2, 3.55, "→", ha="center", va="center", size=18, color=SOFT)
    _words(ax, x + 0.9, 2.55, say(lang, "cards.envelope.label"), 0.3)
    draw_icon(ax, "envelope", x + 0.9, 3.55, 1.7)
    about = tell_entry(asked, notes) if asked else Phrase("exercise.picture.about")
    ax.set_label(about.say(lang))
    return ax


def _role(notes: Notes, asked: Suggestion, player: str) -> str:
    if player in (asked.asker, *asked.shows):
        return "asker" if player == asked.asker else "shows"
    return "passes" if player in notes.passers(asked) else "not_asked"


def _card(ax: Axes, x: float, y: float, card: str | None, deck: Deck, lang: str) -> None:
    """Face up, or face down if the card is not known."""
    face, edge = (WHITE, LINE) if card else (RED, BRASS)
    shape = "round,pad=0,rounding_size=0.1"
    ax.add_patch(FancyBboxPatch((x, y), _WIDE, _HIGH, shape, facecolor=face, edgecolor=edge))
    if card is None:
        _words(ax, x + 0.23, y + 0.33, "?", 0.36, PAPER)  # in the corner, which a fan leaves free
        return
    draw_icon(ax, card, x + _WIDE / 2, y + 0.45, 0.76, deck.theme)
    lines = deck.label(card, lang).split(" ", 1)
    for number, line in enumerate(lines):
        down = 1.06 + 0.19 * (number - (len(lines) - 1) / 2)
        _words(ax, x + _WIDE / 2, y + down, line, 0.165, room=0.92)


def _words(
    ax: Axes, x: float, y: float, words: str, height: float, colour: str = INK, room: float = 99
) -> None:
    fitting = min(height, room / (width(words, serif=True, bold=True) or 1))
    ax.add_artist(Caption(x, y, words, fitting, color=colour))
