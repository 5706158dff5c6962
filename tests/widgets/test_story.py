"""The start page's story reaches each screen: one that is open, and one that is opened later."""

import pytest

from cluedose import screens
from tests.game.playing import open_lobby
from tests.user import html, labels, press, send, words

stays_open_or_not = pytest.mark.parametrize("stays_open", [True, False])


def choose(story):
    screen = screens.story()
    press(screen, next(label for label in labels(screen) if story in label))


def come_back_to(screen):
    send(screen.children[0], "there?")
    return screen


def story_of_game(screen):
    if "Start the game" in labels(screen):
        press(screen, "Start the game")
    return screen.seat.session.game.view(None).deck.theme


@stays_open_or_not
@pytest.mark.parametrize(("first", "then"), [("manor", "cake"), ("cake", "manor")])
def test_the_game_is_in_the_story_that_was_chosen_last(first, then, stays_open):
    choose(first)
    screen = screens.play()
    assert story_of_game(screen) == first
    choose(then)
    screen = come_back_to(screen) if stays_open else screens.play()
    assert story_of_game(screen) == then
    open_lobby(screen)
    assert len(labels(screen, "cd-do-resume")) == 2  # the first game is kept


def test_a_story_picked_in_the_set_up_holds_until_the_start_page_is_used_again():
    choose("manor")
    screen = screens.play()
    press(screen, "The vanished cake")
    assert story_of_game(come_back_to(screen)) == "cake"
    assert story_of_game(screens.play()) == "cake"
    choose("manor")
    assert story_of_game(screens.play()) == "manor"


def test_choosing_the_story_of_the_game_in_play_leaves_it_in_play():
    screen = screens.play()
    press(screen, "Start the game")
    choose("manor")
    assert "Start the game" not in labels(come_back_to(screen))


@stays_open_or_not
def test_a_puzzle_changes_its_story_and_keeps_its_marks(stays_open):
    screen = screens.puzzles(code="owl")
    press(screen, css="cd-box")
    marks = html(screen).count("cd-lacks")
    for story, other in (("cake", "manor"), ("manor", "cake")):
        choose(story)
        screen = come_back_to(screen) if stays_open else screens.puzzles()
        assert f"-{story}-" in html(screen) and f"-{other}-" not in html(screen)
        assert html(screen).count("cd-lacks") == marks > 0
        for _ in range(3):  # round to the same mark, so that the case is saved in this story
            press(screen, css="cd-box")


def test_the_notepad_and_the_worksheets_follow():
    notepad, worksheets = screens.notepad(), screens.worksheets()
    assert "Revolver" in words(notepad) and "Murder" in words(worksheets)
    choose("cake")
    assert "Revolver" not in words(come_back_to(notepad))
    assert "Murder" not in words(come_back_to(worksheets))
    choose("manor")
    assert "Revolver" in words(come_back_to(notepad))
