"""The help that the host allows each player, and the table's tally."""

import pytest

from cluedose import CluedoseError, Game, Passage, Suggest, bot
from cluedose.game.controls import presses
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.screen import GameScreen
from cluedose.game.settings import HELP, MOST_HELP, Settings
from cluedose.store.files import Store, home
from cluedose.widgets.parts import Menu
from cluedose.widgets.surroundings import OpenScreens, Surroundings
from tests.engine.rules.games import played_out
from tests.game.playing import Clock, Window, open_lobby, step, table_of, until
from tests.game.test_screen import opened
from tests.user import html, labels, press, widgets


def family(adult="none", child="all"):
    lobby = Lobby()
    lobby.players = [NewPlayer("red", None, "Mum", adult), NewPlayer("blue", None, "Bo", child)]
    lobby.toggle("short")
    return lobby


def turn_of(seat, player):
    until(seat, lambda s: s.stage == "start" and s.actor == player).lift_curtain()
    return seat


@pytest.mark.parametrize("most", MOST_HELP)
def test_a_seat_gets_no_more_help_than_it_is_allowed_whatever_it_presses(most):
    seat = turn_of(Window(game=family(most).deal("en", 1)), "Mum")
    for level in HELP:
        seat.choose_help(level)
    assert seat.help == ("chances" if most == "all" else most)
    assert ("coach" in presses(seat, seat.accuse)) == (most == "all")
    seat.ask_coach()
    assert bool(seat.tip) == (most == "all")
    seat.toggle_tool("why")
    seat.tap(next((c, "envelope") for c in seat.view.deck.cards if c not in seat.view.hand))
    assert bool(seat.asked) == (most != "none")
    turn_of(seat, "Bo").ask_coach()
    assert seat.tip and seat.allowed_help == HELP


def test_the_child_begins_with_help_and_a_choice_above_the_limit_is_cut_to_it():
    settings = Settings.of(family().deal("en", 1))
    assert [settings.help_for(name) for name in ("Mum", "Bo", None)] == ["none", "certain", "none"]
    settings.help = {"Mum": "chances", "Bo": "none"}
    assert settings.help_for("Mum") == settings.help_for("Bo") == "none"


def test_playing_again_keeps_the_tally_and_the_limits_through_a_save():
    lobby, winners = family(), []
    game = lobby.deal("en", 0)
    for seed in range(1, 6):
        winners.append(played_out(game, [bot("logician")] * 2).winner)
        game = Lobby().deal_again(Game.load(game.save()), "sv", seed)
    settings = Settings.of(game)
    assert settings.tally(game) == {name: winners.count(name) for name in ("Mum", "Bo")}
    assert sum(settings.wins.values()) == 5 and settings.most_help == {"Mum": "none"}


@pytest.mark.parametrize(
    "stored",
    [{"wins": w} for w in ({"Bo": -1}, {"Bo": "<b>"}, {"Cy": 1}, [], {"Bo": 1.5})]
    + [{"most_help": most} for most in ({"Bo": "lots"}, {"Cy": "none"}, {"Bo": []}, "none")],
)
def test_a_tally_or_a_limit_that_cannot_be_is_refused(stored):
    game = Game(["Mum", "Bo"])
    game.extras["table"] = stored
    with pytest.raises(CluedoseError, match="damaged"):
        Settings.of(game)


def test_the_set_up_offers_each_person_a_limit_and_the_game_then_offers_no_help():
    screen = opened()
    who = next(menu for menu in widgets(screen, "cd-seat-row") if isinstance(menu, Menu))
    who.label = "Person: no help"
    press(screen, "Start the game")
    assert "Roll the die" in labels(screen)
    press(screen, "Menu")
    assert not {"Coach", "Why?", "Chances too"} & set(labels(screen))
    press(screen, css="cd-do-lobby")
    assert who.label == "Person: no help"


def test_help_that_is_changed_in_mid_game_holds_at_once_and_is_saved():
    screen = opened()
    press(screen, "Start the game")
    for choice, offered in (("Person: no help", set()), ("Person: all help", {"Coach", "Why?"})):
        open_lobby(screen)
        who = next(menu for menu in widgets(screen, "cd-seat-row") if isinstance(menu, Menu))
        who.label = choice
        press(screen, "Back to the game")
        for page in (screen, opened()):
            assert {"Coach", "Why?"} & set(labels(page)) == offered


@pytest.mark.parametrize("auto_show", [True, False])
def test_neither_the_screen_nor_its_pauses_betray_how_many_cards_matched(auto_show):
    def watched(bo, cy):
        """All that is on show, and every pause, while Ada asks and Bo answers."""
        deal = {"Ada": ["plum", "dagger", "conservatory"], "Bo": bo, "Cy": cy}
        deal["envelope"] = ["blue", "wrench", "billiard room"]
        game = Game(list(deal)[:3], 1, short=True, deal=deal, places={"plum": "library"}, rolls=[])
        Settings(auto_show=auto_show).store(game)
        clock, seen = Clock(), []

        def later(seconds, action):
            seen.append(seconds)
            clock.append(action)

        surroundings = Surroundings(Store(home()), "manor", later, OpenScreens())
        screen = GameScreen(surroundings, game=game)
        seat, room = screen.seat, game.view(None).board.passages["library"]
        for action in (Passage(), Suggest("red", "rope", room)):
            screen.do(seat.play, action)
        while seat.view.turn == 1:
            in_public = html(screen), table_of(screen).film
            seen.append(in_public if seat.view.player is None else seat.view.player)
            clock.tick() if clock else screen.do(step, seat)
        assert [e.player for e in seat.view.events if e.kind == "showed"] == ["Bo"]
        return [*seen, html(screen)]

    one = watched(["red", "candlestick", "library"], ["green", "rope", "kitchen"])
    three = watched(["red", "rope", "kitchen"], ["green", "candlestick", "library"])
    assert one == three
    assert [name for name in one if name in ("Ada", "Bo")] == ["Bo", "Ada"][auto_show:]
