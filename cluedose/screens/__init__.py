"""The screens that the notebooks open. Each function returns a widget."""

from cluedose.screens.cardboard.screen import notepad
from cluedose.screens.solving.screen import puzzles
from cluedose.screens.table.screen import play
from cluedose.screens.worksheets_screen import worksheets

__all__ = ["notepad", "play", "puzzles", "worksheets"]
