from itertools import combinations, pairwise, product
from math import dist
from xml.etree import ElementTree

import pytest

from cluedose import CluedoseError, Game
from cluedose.engine.rules.cards import STANDARD, game_deck
from cluedose.engine.rules.maps import manor
from cluedose.pictures import lettering
from cluedose.pictures.manor import board, house_svg
from cluedose.pictures.manor.pieces import LIGHT
from cluedose.pictures.manor.plan import outlines, room_plans, spots, trail
from cluedose.pictures.shapes import Caption, Drawing
from cluedose.words import LANGUAGES
from tests.pictures.other_maps import CRAMPED, ROOMY

every_map = pytest.mark.parametrize(
    "plan", [manor(), manor(short=True), CRAMPED, ROOMY], ids=lambda plan: plan.size[0]
)
both_houses = pytest.mark.parametrize("short", [False, True], ids=["full", "short"])


def is_short(plan):
    return len(plan.rooms) == 4


def square_at(x, y):
    return int(y // 1), int(x // 1)


@every_map
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_name_lies_within_its_room(plan, lang):
    game = Game(["Ada", "Bo"], seed=1, board=plan.text, short=is_short(plan))
    ax = board(game.view("Ada"), lang=lang)
    ax.figure.draw_without_rendering()
    captions = {text.get_text(): text for text in ax.findobj(Caption)}
    for room, squares in plan.rooms.items():
        texts = [STANDARD.label(room, lang)]
        if room in plan.passages:
            texts.append("→ " + STANDARD.label(plan.passages[room], lang))
        for text in texts:
            box = captions[text].get_window_extent().transformed(ax.transData.inverted())
            assert {square_at(*corner) for corner in box.corners()} <= squares


@every_map
def test_all_pieces_fit_in_any_room_below_its_name(plan):
    deck = game_deck(is_short(plan))
    for room, squares in plan.rooms.items():
        name = room_plans(plan)[room].name
        standing = spots(plan, deck, dict.fromkeys(deck.suspects + deck.weapons, room))
        for x, y, size in standing.values():
            assert square_at(x, y) in squares
            assert y - size / 2 >= name.y + name.high
        for one, other in combinations(standing.values(), 2):
            assert dist(one[:2], other[:2]) > 0.6 * min(one.size, other.size)


@every_map
def test_an_outline_encloses_as_much_as_its_squares(plan):
    for squares in (plan.corridors, plan.stairs, *plan.rooms.values()):
        edges = [edge for loop in outlines(squares) for edge in pairwise(loop + loop[:1])]
        assert sum(x * y2 - x2 * y for (x, y), (x2, y2) in edges) == 2 * len(squares)


@both_houses
def test_no_name_covers_a_door(short):
    plan = manor(short)
    for door in plan.doors:
        (row, column), (row2, column2) = door.outside, door.inside
        x, y = (column + column2 + 1) / 2, (row + row2 + 1) / 2
        name = room_plans(plan)[door.room].name
        assert abs(x - name.middle[0]) > 2 or abs(y - name.middle[1]) > name.high / 2 + 0.4


@both_houses
def test_a_trail_goes_through_doors_and_never_through_a_wall(short):
    plan = manor(short)
    room_of = {square: room for room, squares in plan.rooms.items() for square in squares}
    doors = [{door.inside, door.outside} for door in plan.doors]
    for start in (*plan.rooms, *plan.starts.values()):
        for route in plan.routes(start, 6).values():
            for here, there in pairwise(square_at(*at) for at in trail(plan, route)):
                assert room_of.get(here) == room_of.get(there) or {here, there} in doors


def test_the_places_that_a_roll_reaches_are_lit():
    game = Game(["Ada", "Bo"], seed=5)
    game.play(game.view(game.to_act).options("roll")[0])
    view = game.view(game.to_act)
    shapes = [shape for part in board(view).findobj(Drawing) for shape in part.shapes]
    lit = {square_at(*s.path.get_extents().get_points().mean(0)) for s in shapes if s.fill == LIGHT}
    room_of = {square: room for room, squares in view.board.rooms.items() for square in squares}
    assert {room_of.get(at, at) for at in lit} == {move.to for move in view.options("move")}


@both_houses
def test_the_house_is_light_and_differs_by_language_and_theme(short):
    houses = {
        house_svg(manor(short), game_deck(short, theme), lang)
        for theme, lang in product(("manor", "cake"), LANGUAGES)
    }
    assert len(houses) == 4
    for house in houses:
        assert len(house) < 250_000
        _, _, wide, high = map(float, ElementTree.XML(house).attrib["viewBox"].split())
        assert wide / high == pytest.approx(16.6 / 12.6 if short else 20.6 / 15.6)


def test_it_draws_on_the_axes_it_is_given():
    left, right = lettering.new_figure().subplots(1, 2)
    assert board(ax=right, route=manor().routes("hall", 4)["kitchen"]) is right
    assert right.findobj(Drawing) and not left.findobj(Drawing)


@pytest.mark.parametrize("wrong", [{"lit": ["attic"]}, {"route": [[1, 2]]}, {"theme": "attic"}])
def test_an_unknown_place_or_theme_is_named(wrong):
    with pytest.raises(CluedoseError, match=r"attic|\[1, 2\]"):
        board(**wrong)
