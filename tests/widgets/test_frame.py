"""What every screen owes to the page around it."""

import re

import ipywidgets
import pytest

from cluedose import lessons, screens
from cluedose.stories import story_of
from cluedose.widgets.surroundings import current_surroundings
from cluedose.words import LANGUAGES
from tests import user
from tests.user import story_button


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
    first = screen()
    old, its_parts = first.model_id, first.children
    second = screen()
    new = second.model_id
    assert not set(its_parts) & set(second.children)  # the page may not have fetched them yet
    states = ipywidgets.Widget.get_manager_state()["state"]
    assert new in states
    assert old not in states


MURDER = re.compile(r"murder|dead|dagger|mord|död|dolk", re.IGNORECASE)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_whoever_chooses_the_cake_on_the_start_page_meets_no_murder(lang, tmp_path, monkeypatch):
    monkeypatch.setenv("CLUEDOSE_HOME", str(tmp_path))
    assert MURDER.search(user.words(screens.play(lang)))
    story = screens.story(lang)
    assert not MURDER.search(user.words(story))
    user.press(story, story_button("cake", lang))
    assert user.labels(screens.story(lang), "cd-on") == [story_button("cake", lang)]
    assert current_surroundings().theme == "cake"
    assert story_of("cake").title.say(lang) in user.labels(screens.play(lang), "cd-on")
    for screen in (screens.play, screens.puzzles, screens.notepad):
        assert not MURDER.search(user.words(screen(lang))), screen


def test_the_environments_story_goes_first_and_a_damaged_choice_is_ignored(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUEDOSE_HOME", str(tmp_path))
    user.press(screens.story(), story_button("manor", "en"))
    monkeypatch.setenv("CLUEDOSE_THEME", "cake")
    assert current_surroundings().theme == "cake"
    assert user.labels(screens.story()) == [story_button("cake", "en")]
    monkeypatch.delenv("CLUEDOSE_THEME")
    (tmp_path / "settings/story.txt").write_bytes(b"\xff")
    assert current_surroundings().theme == "manor"
