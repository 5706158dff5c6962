"""The opened envelope, the confession and the tally, as each seat sees them."""

import re
from html import unescape

import pytest

from cluedose import Accuse, Game, bot, deduce
from cluedose.engine.rules.cards import STANDARD
from cluedose.game.ending import ending_html
from cluedose.game.seat import Seat
from cluedose.stories import THEMES
from cluedose.words import LANGUAGES
from tests.engine.rules.games import played_out
from tests.game.playing import Window
from tests.game.test_screen import MURDER, SAMPLES, opened, upload
from tests.user import press, words


def finished(names=("Ada", "Bo", "Cy"), **options):
    return played_out(Game(names, 1, short=True, **options), [bot("logician")] * len(names))


def seen_by(game, players, lang="en"):
    return str(ending_html(Seat(Window(game=game).session, players), "", lang))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("theme", THEMES)
def test_every_envelope_has_its_own_confession_with_its_weapon_and_room(theme, lang):
    deck = STANDARD.themed(theme)
    said = {trio: deck.story.confession(trio).say(lang) for trio in deck.trios}
    assert len(set(said.values())) == 324
    for (_, *place_and_weapon), lines in said.items():
        things = (*deck.weapons, *deck.rooms)
        named = [c for c in things if re.search(rf"\b{deck.name(c).say(lang)}\b", lines)]
        assert named == place_and_weapon
        assert not re.search(r"(?i)\b(kill|dead|blood|murder|död|blod|mord|mörd)", lines)


def test_a_win_a_loss_and_an_onlookers_view_differ_but_open_the_same_envelope():
    game = finished()
    loser = next(name for name in game.players if name != game.winner)
    won, lost, watched = (seen_by(game, seats) for seats in ([game.winner], [loser], []))
    assert f"{game.winner} wins!" in won and "cd-confetti" in won
    assert f"{game.winner} got there first" in lost and "cd-confetti" not in lost
    assert watched == won == seen_by(game, game.players)
    said = STANDARD.story.confession(game.reveal()["envelope"]).say()
    assert said in unescape(won) and said in unescape(lost)


def test_when_nobody_wins_the_culprit_still_confesses_and_nobody_scores():
    game = Game(["Ada", "Bo"], 1)
    while not game.over:
        wrong = game.view(game.to_act).hand[0]
        game.play(Accuse(*next(trio for trio in STANDARD.trios if wrong in trio)))
    for seats in (["Ada"], []):
        html = seen_by(game, seats)
        assert "Nobody cracked" in html and "confesses" in html and "cd-confetti" not in html
        assert re.findall(r"<small>(\d+) wins", html) == ["0", "0"]


def test_the_cake_ends_with_no_murder_and_names_stay_text():
    html = seen_by(finished(["<img src=x>", "{player}"], theme="cake"), [])
    assert not re.search(MURDER, re.sub("cd-icon-cake-[a-z-]+", "", html)) and "cake" in html
    assert "<img" not in html and "&lt;img src=x&gt;" in html and "{player}" in html


def test_play_again_on_the_screen_adds_to_a_saved_tally():
    screen = opened()
    upload(screen, (SAMPLES / "game-with-tally-v2.json").read_bytes())
    assert "Bo 3 wins" in words(screen) and "Mum 1 win" in words(screen)
    press(screen, "Play again")
    settings = opened().seat.session.settings
    assert (settings.wins, settings.most_help) == ({"Mum": 1, "Bo": 3}, {"Mum": "none"})


@pytest.mark.parametrize("seed", range(4))
def test_the_ending_shows_every_hand_and_the_turn_that_left_the_winner_one_envelope(seed):
    game, settled = Game(["Ada", "Bo", "Cy"], seed, short=True), {}
    while not game.over:
        game.play(bot("logician").choose(game.view(game.to_act)))
        for name in game.players:
            view = game.view(name)
            if view.phase != "show" and len(deduce(view.notes()).envelopes()) == 1:
                settled.setdefault(name, view.turn)
    html = seen_by(game, [])
    assert f"The last clue came in turn {settled[game.winner]}:" in html
    shown = re.findall(r'letters:\d+">(.*?)<', html.partition("cd-all-hands")[2])
    assert shown == [STANDARD.label(card) for name in game.players for card in game.reveal()[name]]
