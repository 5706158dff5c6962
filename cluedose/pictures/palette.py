"""The house colours, and how the six pawns are told apart."""

from typing import NamedTuple

PAPER = "#fbf6ea"
INK = "#2b2118"
SOFT = "#6b5b4a"  # muted text
LINE = "#d9cbb0"
RED = "#8f2d21"  # Falu red
GREEN = "#1f4a3f"
BRASS = "#c8962e"
WHITE = "#ffffff"


class Pawn(NamedTuple):
    """Colour alone fails on a school printer and for the colour-blind, hence the shapes."""

    colour: str
    on_colour: str  # what can be read on the colour
    marker: str  # the matplotlib marker nearest to the pawn's emblem


PAWNS = {
    "plum": Pawn("#6e2f84", WHITE, "D"),
    "blue": Pawn("#4a9fe6", INK, "v"),
    "red": Pawn("#c9341f", WHITE, "^"),
    "green": Pawn("#62c08a", INK, "P"),
    "black": Pawn("#2a2a30", WHITE, "s"),
    "white": Pawn("#fffdf6", INK, "o"),
}
