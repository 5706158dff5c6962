"""What every screen owes to the page around it."""

import ipywidgets
import pytest

from cluedose import lessons, screens


@pytest.mark.parametrize(
    "screen",
    [
        screens.play,
        screens.puzzles,
        screens.notepad,
        screens.worksheets,
        lambda: lessons.practice("table"),
    ],
)
def test_a_reloaded_page_can_fetch_a_screen_that_replaced_another(screen):
    """A page asks for all widgets at once, and gets none if one refers to a closed one."""
    old = screen().model_id
    new = screen().model_id
    states = ipywidgets.Widget.get_manager_state()["state"]
    assert new in states
    assert old not in states
