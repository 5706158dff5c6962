"""The deductions that a game's review offers, and the replay of a game."""

import json
import random

import pytest

from cluedose import Accuse, CluedoseError, Game, Suggest, bot, deduce, screens, tournament
from cluedose.cli.main import main
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game.missed import missed_by
from cluedose.game.review import Review
from cluedose.game.screen import GameScreen
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.projector import ProjectorScreen
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.store.files import home
from cluedose.training.missed import tasks_on
from cluedose.widgets.parts import Upload
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.training.pupil import finish_round
from tests.training.test_training import tasks

NAMES = ["Lo", "Åsa", "Nils"]


def played(seed, kind="logician", careless="Åsa", **options):
    """The careless player asks about any cards, and never accuses."""
    game, chance, player = Game(NAMES, seed, **options), random.Random(seed), bot(kind)
    while not game.over:
        view = game.view(game.to_act)
        action = player.choose(view)
        if view.player == careless and isinstance(action, Suggest | Accuse):
            others = [one for one in view.legal_actions if not isinstance(one, Accuse)]
            action = chance.choice(others)
        game.play(action)
    return game


@pytest.mark.parametrize("seed", range(3))
def test_a_perfect_reasoner_misses_nothing_and_a_careless_one_only_what_was_certain(seed):
    game = played(seed, equal_hands=True)
    review, dealt = Review(game), game.reveal()
    assert missed_by("Lo", review, {}) == []
    missed = missed_by("Åsa", review, {"rope": {ENVELOPE: "maybe"}})
    assert missed
    for notes, (card, holder, has) in missed:
        assert notes.me == "Åsa" and (card in dealt[holder]) == has
        assert deduce(notes.text()).verdict(card, holder) == ("has" if has else "lacks")
    asked = tasks_on(missed)
    verdicts = [task.drill.question().solve()[0] for task in asked]
    assert [verdict != "open" for verdict in verdicts] == [task.is_catching for task in asked]
    assert not any(name in task.drill.notes for task in asked for name in NAMES)


def reviewing(game, people):
    saved = Game.load(game.save())
    screen = screens.play(game=saved)
    screen.seat.players = people
    screen.table.players_on = lambda device: people
    user.press(screen, "Look back at the game")
    user.press(screen, "Åsa")
    return screen


def test_the_review_offers_them_once_and_saves_only_a_lone_players_answers():
    screen = reviewing(played(2), tuple(NAMES))
    user.press(screen, "Try now")
    finish_round(screen._practising)
    user.press(screen, "Back to the game")
    assert "Try now" in user.labels(screen) and not list(home().rglob("training"))
    user.press(screen, "Lo")
    assert "Try now" not in user.labels(screen)

    screen = reviewing(played(2), ("Åsa",))
    for _ in range(2):
        user.press(screen, "Try now")
        finish_round(screen._practising)
        user.press(screen, "Back to the game")
    assert 1 <= len(tasks()) <= 8 and all(len(task.tries) == 1 for task in tasks())
    assert isinstance(screen, GameScreen) and "Look back" not in user.words(screen)


def boxes(screen, player):
    """The marks in one player's notepad, by what a screen reader says of them."""
    section = user.html(screen, "cd-replay-notepads").split("<section")[NAMES.index(player) + 1]
    return section.count("cd-box cd-has"), section.count("cd-box cd-lacks")


def test_a_replay_shows_each_notepad_as_it_stood_after_each_turn():
    game = played(2, careless="", short=True)
    screen, again = screens.replay(game, "sv"), Game(NAMES, 2, short=True)
    while again.view(None).turn < screen.replay.last:
        turn = again.view(None).turn
        while again.view(None).turn == turn:
            again.play(bot("logician").choose(again.view(again.to_act)))
        user.press(screen, css="cd-primary")
        for player in NAMES:
            known = deduce(again.view(player).notes())
            found = [known.verdict(card, who) for card in known.cards for who in known.holders]
            assert boxes(screen, player) == (found.count("has"), found.count("lacks"))
    assert "Vinner" not in user.words(screen)
    user.press(screen, css="cd-primary")
    assert f"{game.winner} ★ Vinner!" in user.words(screen)
    with pytest.raises(CluedoseError, match="finished game"):
        screens.replay(Game(NAMES))


def test_a_tournaments_final_reaches_the_projector_in_the_classs_story(tmp_path, capsys):
    (folder := tmp_path / "bots").mkdir()
    (folder / "ada.py").write_text("from cluedose import Bot\nclass Champion(Bot): pass\n")
    yardsticks = ["beginner", "notepad", "logician"]
    result = tournament(folder, games=6, seats=2, yardsticks=yardsticks, in_process=True)
    assert set(result.final().players) == {one.name for one in result.bots[:2]}
    final = tmp_path / "final.json"
    words = ["tournament", str(folder), "--games", "1", "--yardstick", "notepad", "--json"]
    assert main([*words, "--final", str(final)]) == 0
    last = json.loads(capsys.readouterr().out)["games"][-1]
    assert Game.load(final.read_bytes()).winner == last["winner"]
    assert main([*words, "--final", str(final)]) == 2

    classes = Classes(tmp_path / "classroom", "en")
    classes.current.settle(story="cake")
    teacher, projector = (
        kind(Surroundings(classes.current.store, later=lambda *_: None), classes, "en")
        for kind in (TeacherScreen, ProjectorScreen)
    )
    user.press(teacher, "Tables")
    (upload,) = (widget for widget in user.widgets(teacher) if isinstance(widget, Upload))
    user.send(upload, "final.json", [final.read_bytes()])
    user.press(teacher, "Next")
    projector.do(lambda: None)
    assert "Turn 1 of" in user.words(projector) and "Dagger" not in user.words(projector)
    user.press(teacher, "Close the replay")
    projector.do(lambda: None)
    assert "Turn 1 of" not in user.words(projector)
