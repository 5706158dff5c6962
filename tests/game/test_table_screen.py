"""The screens of several devices at one table."""

import errno
import os
import random

import pytest

from cluedose import Game
from cluedose.engine.rules.actions import End
from cluedose.game.screen import GameScreen
from cluedose.game.shared_parts import Addresses, Guest
from cluedose.game.tables import Tables
from cluedose.pictures.qr import qr_svg
from cluedose.store.files import Store, home
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.game.playing import Clock, open_lobby

ADDRESSES = Addresses("http://192.0.2.1:8866", "/en/table/1", "/en/table/1/projector")
NAMES = ("Ada", "Bo", "Cy")


class Room:
    """Ada is the host. A device's id is its owner's name in small letters."""

    def __init__(self, names=NAMES, lang="en", **options):
        self.clock, self.lang = Clock(), lang
        tables, people = Tables(Store(home()), self.clock), [(n.lower(), n) for n in names]
        self.table = tables.seat(people, **options) if names else tables.open("ada")
        self.screens = {name: self.open(name.lower()) for name in names}
        self.clock.run()

    def open(self, device):
        surroundings = Surroundings(Store(home() / "unused"), later=self.clock)
        return GameScreen(surroundings, self.lang, guest=Guest(self.table, device, ADDRESSES))

    def press(self, screen, label=None, css=""):
        user.press(screen, label, css)
        self.clock.run()

    def start(self):
        self.table.start("ada", seed=2)
        self.clock.run()
        return self.table.session.game

    def solve(self):
        game = self.table.session.game
        deck, screen = game.view(None).deck, self.screens[game.to_act]
        held = {card for name in game.players for card in game.view(name).hand}
        self.press(screen, css="cd-do-accuse")
        for card in set(deck.cards) - held:
            self.press(screen, deck.label(card, self.lang), "cd-over-board")
        self.press(screen, css="cd-do-go_on")
        self.press(screen, css="cd-do-yes")


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def having(screen, trait):
    return next(part for part in parts(screen) if part.has_trait(trait))


def any_action(game, chance):
    """One that leads to a suggestion if any does, and never an accusation."""
    actions = [a for a in game.view(game.to_act).legal_actions if a.kind != "accuse"]
    rooms = [a for a in actions if a.kind == "move" and isinstance(a.to, str)]
    return chance.choice(rooms or [a for a in actions if a != End()] or actions)


def notice(screen):
    return user.words(screen, "cd-notice")


def test_a_name_and_one_tap_give_a_seat_and_everybody_sees_it():
    room = Room(())
    host, guest, projector = map(room.open, ("ada", "bo", None))
    assert str(qr_svg("http://192.0.2.1:8866/en/table/1")) in user.html(projector)
    room.press(guest, css="cd-do-join")
    assert "Type your name first" in notice(guest)
    having(guest, "placeholder").value = "<b>Bo</b> 🦊"
    room.press(guest, css="cd-do-join")
    for screen in (host, guest, projector):
        assert "<b>Bo</b> 🦊" in user.words(screen, "cd-table-seats")
    assert not user.controls(host, "cd-do-start")
    room.press(host, "Add a bot")
    room.press(host, "Bot: Easy")
    room.press(host, "Short game")
    assert not {"Add a bot", "Short game", "Start the game"} & set(user.labels(guest))
    assert not user.controls(projector)
    user.press(host, "Start the game")
    assert room.table.session.public.deck.short
    assert room.table.session.settings.bots == {"Zap": "notepad"}
    assert user.widgets(host, "cd-public")


def test_the_set_up_on_one_screen_tells_a_family_how_to_get_a_table():
    screen = GameScreen(Surroundings(Store(home())), "sv")
    assert "”Öppna ett bord”: cluedose classroom --host 0.0.0.0" in user.words(screen)


def test_the_one_who_is_awaited_is_called_and_the_others_can_mark_meanwhile():
    room, chance, called = Room(), random.Random(1), set()
    game = room.start()
    while "show" not in called:
        phase = game.view(None).phase
        for name, screen in room.screens.items():
            assert game.to_act in user.words(screen, "cd-prompt") or name == game.to_act
            is_called = name == game.to_act and phase in ("start", "show")
            assert bool(having(screen, "call").call) == is_called
        called.add(phase)
        room.screens[game.to_act].visit.seat.play(any_action(game, chance))
        room.clock.run()
    waiting = next(name for name in NAMES if name != game.to_act)
    boxes = user.controls(room.screens[waiting], "cd-box")
    user.click(next(box for box in boxes if "cd-given" not in box.classes))
    assert list(room.table.session.settings.marks) == [waiting]


def test_the_host_shares_out_the_help_before_and_during_the_game():
    room = Room()
    ada, bo = room.screens["Ada"], room.screens["Bo"]
    assert "More help for Ada" not in user.labels(ada)
    for _ in range(3):
        room.press(ada, "Less help for Ada")
    assert "No help" in user.words(bo, "cd-table-seats")
    assert not user.controls(bo, "cd-do-less_help")
    room.start()
    assert (ada.visit.seat.help, bo.visit.seat.help) == ("none", "certain")
    assert ("Why?" in user.labels(ada), "Why?" in user.labels(bo)) == (False, True)
    open_lobby(ada)
    for _ in range(3):
        room.press(ada, "Less help for Bo")
    assert (bo.visit.seat.help, "Why?" in user.labels(bo)) == ("none", False)
    room.press(ada, "More help for Bo")
    assert bo.visit.seat.allowed_help == ("none", "certain")


def test_the_host_is_offered_a_bot_for_one_who_has_left_and_they_can_take_the_seat_back():
    room = Room(("Ada", "Cy", "Bo"))
    session = room.start() and room.table.session
    while session.game.to_act == "Ada":
        session.play("Ada", session.game.view("Ada").legal_actions[0], session.position)
    gone = session.game.to_act
    (other,) = {"Bo", "Cy"} - {gone}
    room.screens[gone].retire()
    room.clock.run()
    assert f"waiting for {gone}" in user.words(room.screens[other], "cd-status")
    assert not user.controls(room.screens[other], "cd-status")
    position = session.position
    room.press(room.screens["Ada"], "Let a bot play")
    assert session.position > position
    back = room.open(gone.lower())
    room.press(back, "Play myself")
    assert not session.settings.bots


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_everyone_gets_the_review_and_play_again_keeps_the_table(lang):
    room = Room(lang=lang, short=True)
    ada, bo, cy = room.screens.values()
    first, projector, late = room.start(), room.open(None), room.open("di")
    assert user.widgets(late, "cd-public")
    room.solve()
    assert first.winner in user.words(projector, "cd-prompt")
    room.press(ada, css="cd-do-again")
    assert all("cd-ending" in user.html(screen) for screen in (late, projector))
    room.press(late, css="cd-do-again")
    assert user.controls(late, "cd-do-join")
    for screen in (bo, cy, ada):
        room.press(screen, css="cd-do-review")
        assert user.widgets(screen, "cd-review")
    ada.do(ada.visit.return_to_game)
    room.press(ada, css="cd-do-start")
    session = room.table.session
    assert (session.game.players, session.game.over) == (NAMES, False)
    assert session.settings.wins[first.winner] == 1
    assert all(screen.visit.seat.session is session for screen in (ada, bo, cy, projector))
    assert user.widgets(bo, "cd-review")  # nobody is pulled out of it
    room.press(bo, css="cd-status")
    assert user.widgets(bo, "cd-game")


def test_whoever_is_in_the_menu_when_the_game_ends_gets_the_ending():
    room = Room()
    game = room.start()
    waiting = next(screen for name, screen in room.screens.items() if name != game.to_act)
    open_lobby(waiting)
    room.solve()
    assert "confesses" in user.words(waiting)
    open_lobby(waiting)
    assert user.widgets(waiting, "cd-set-up")


def test_an_open_notepad_shows_the_way_back_and_urges_it_on_ones_turn():
    room = Room()
    game = room.start()
    for name, screen in room.screens.items():
        room.press(screen, "Notepad")
        assert user.labels(screen, "cd-tools cd-primary") == ["← Board"] * (name == game.to_act)
        room.press(screen, "← Board")
        assert user.widgets(screen, "cd-tab-board")


def test_a_game_in_which_a_bot_only_stands_in_is_not_skipped_and_gives_no_win():
    room = Room(NAMES[:2], short=True)
    game = room.start()
    wrong, other = game.to_act, next(name for name in game.players if name != game.to_act)
    view = game.view(wrong)
    accusation = next(a for a in view.options("accuse") if view.hand[0] in a.cards)
    room.screens[wrong].visit.seat.play(accusation)
    room.table.give_to_bot("ada", other)
    room.clock.tick()
    assert not [name for name in game.players if user.controls(room.screens[name], "cd-do-rush")]
    room.table.session.rush()
    assert not room.table.session.rushing
    while room.clock.run() or not game.over:
        room.press(room.screens[wrong], css="cd-to-show")
    assert (game.winner, room.table.wins_of(other)) == (other, 0)
    assert f"The bot that played for {other}" in user.words(room.screens[other])


def test_taking_somebody_off_the_table_is_asked_about_and_told_to_them():
    room = Room()
    ada, bo = room.screens["Ada"], room.screens["Bo"]
    for label in ("Take Bo off the table", "No, stay", "Take Bo off the table"):
        room.press(ada, label)
    assert "Bo" in room.table.devices
    room.press(ada, "Yes, leave")
    assert "You have been taken off" in user.words(bo) and "Bo" not in room.table.devices
    having(bo, "placeholder").value = "Bo"
    user.send(having(bo, "placeholder"), {"event": "submit"})  # Enter in the name field
    assert "taken off" not in user.words(bo) and "Bo" in room.table.devices


def test_the_big_screen_keeps_the_ending_for_the_last_and_a_restart_does_not_bring_it_back():
    room = Room(short=True)
    projector = room.open(None)
    room.start()
    room.solve()
    for screen in room.screens.values():
        assert "cd-ending" in user.html(projector)
        room.press(screen, css="cd-do-again")
    assert user.widgets(projector, "cd-set-up")
    room.table = Tables(Store(home()), room.clock).find(room.table.code)
    assert all(user.widgets(room.open(device), "cd-set-up") for device in ("bo", None))


def test_a_late_press_on_a_pawn_is_told_what_happened():
    room = Room(NAMES[:1])
    first, second, third = map(room.open, ("bo", "cy", "di"))
    presses = [user.controls(screen, "cd-do-join")[0] for screen in (first, second, third)]
    for screen, name in [(first, "Bo"), (second, "Cy"), (third, "Di")]:
        having(screen, "placeholder").value = name
    user.click(presses[0])
    room.clock.run()
    user.click(presses[1])
    assert "just taken that pawn" in notice(second)
    room.start()
    user.click(presses[2])
    assert "has begun" in notice(third)
    assert list(room.table.devices) == ["Ada", "Bo"]


def test_putting_a_table_away_is_asked_about_and_told_to_all():
    room = Room()
    ada = room.screens["Ada"]
    room.start()
    open_lobby(ada)
    for label in ("Put the table away…", "No, keep it", "Put the table away…"):
        room.press(ada, label)
    assert not room.table.closed
    room.press(ada, "Yes, put it away")
    for screen in room.screens.values():
        assert ("has been put away" in user.words(screen), user.labels(screen)) == (True, [])
    assert not [path for path in home().rglob("*.json") if "unused" not in path.parts]


def test_while_the_disk_is_full_the_game_goes_on_and_a_seat_can_download_its_own(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    room, downloads = Room(), []
    room.table.file.store.holds_unsaved = True
    assert "Download" not in user.words(room.screens["Bo"])
    room.screens["Bo"].download = lambda name, data, *_: downloads.append(data.decode())
    monkeypatch.setattr(os, "fsync", refuse)
    game = room.start()
    room.press(room.screens["Bo"], "Download my notes")
    assert downloads == [game.view("Bo").notes()]
    room.solve()
    room.press(room.screens["Bo"], "Download the game")
    assert Game.load(downloads[1]).winner == game.winner is not None
