"""The twelve rules of the sheet, the rulings where it is silent, and faults seen elsewhere."""

from collections import Counter

import pytest

from cluedose import CluedoseError, Game, IllegalAction
from cluedose.engine.rules import events
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.maps import manor
from cluedose.engine.rules.telling import tell_event
from tests.engine.rules.games import (
    NAMES,
    SOLUTION,
    WRONG,
    arrive,
    ask,
    kinds,
    now,
    play,
    put,
    staged,
    stops,
    stroll,
)


def given_up(game):
    while not game.over:
        game.play(WRONG)
    return game


def log(game, player=None):
    return [tell_event(event, STANDARD).say() for event in game.view(player).events]


def test_rule_1_one_card_of_each_kind_goes_into_the_envelope_and_the_rest_are_dealt():
    assert [len(cards) for cards in STANDARD.kinds.values()] == [6, 6, 9]
    hidden = Counter()
    for seed in range(540):
        dealt = given_up(Game(NAMES[:3], seed)).reveal()
        assert [STANDARD.kind(card) for card in dealt["envelope"]] == ["suspect", "weapon", "room"]
        assert [len(dealt[player]) for player in NAMES[:3]] == [6, 6, 6]
        assert sorted(sum(dealt.values(), ())) == sorted(STANDARD.cards)
        hidden.update(dealt["envelope"])
    for cards in STANDARD.kinds.values():
        assert all(hidden[card] == pytest.approx(540 / len(cards), abs=30) for card in cards)


def test_rule_2_each_suspect_has_a_pawn_on_its_own_start_square():
    view = Game(NAMES[:2], 1, pawns=["white", "red"]).view("Bo")
    assert dict(view.pawns) == {"Ada": "white", "Bo": "red"}
    assert {pawn: view.places[pawn] for pawn in STANDARD.suspects} == manor().starts
    assert len(set(manor().starts.values())) == 6
    assert view.place == manor().starts["red"]


def test_rule_3_the_highest_roll_begins_and_turns_go_clockwise():
    game = staged(opening=(2, 5, 3))
    assert [game.to_act] + [stroll(game).to_act for _ in range(3)] == ["Bo", "Cy", "Ada", "Bo"]


def test_rule_4_a_pawn_moves_by_one_die_never_diagonally_or_through_walls_pawns_or_stairs():
    # From (3, 3): the stairs are to the right, a pawn is above, and the dining room is two left.
    game = play(staged([2], plum=(3, 3), blue=(2, 3)), Roll())
    assert stops(game) == {(2, 2), (4, 2), (4, 4), (5, 3), "dining room"}
    assert stops(play(staged([1], plum=(3, 3)), Roll())) == {(2, 3), (3, 2), (4, 3)}
    rolls = Counter(now(play(Game(NAMES[:2], seed), Roll())).roll for seed in range(600))
    assert rolls == pytest.approx(dict.fromkeys(range(1, 7), 100), abs=35)


def test_rule_5_rooms_are_entered_only_by_their_doors():
    assert stops(play(staged([1], plum=(2, 1)), Roll())) == {(2, 0), (2, 2)}  # between two walls
    assert "kitchen" in stops(play(staged([1], plum=(1, 2)), Roll()))


def test_rule_6_a_room_is_not_left_by_the_way_it_was_entered():
    game = play(staged([2], plum=(1, 2), blue=(2, 2), red=(1, 3)), Roll())
    assert stops(game) == {"kitchen"}
    assert kinds(play(game, Move("kitchen"))) == {"suggest", "end"}
    assert kinds(play(game, End())) >= {"roll"} and game.to_act == "Bo"


def test_rule_7_four_secret_passages_join_the_corner_rooms():
    board = manor()
    rows, columns = board.size
    assert len(board.passages) == 4
    for room, other in board.passages.items():
        assert board.passages[other] == room
        for axis, length in enumerate((rows, columns)):
            both = {square[axis] for square in board.rooms[room] | board.rooms[other]}
            assert {0, length - 1} <= both
    assert "passage" not in kinds(staged(plum="ballroom"))


def test_rule_8_a_suggestion_names_the_room_arrived_in_once_a_turn_and_again_on_each_arrival():
    game = arrive(staged(), "kitchen")
    assert {action.room for action in now(game).options("suggest")} == {"kitchen"}
    assert len(now(game).options("suggest")) == 36
    play(game, Suggest("white", "rope", "kitchen"))
    assert "suggest" not in kinds(game)
    stroll(stroll(play(game, End())))
    assert "suggest" in kinds(play(game, Passage()))


def test_rule_9_players_are_asked_from_the_left_until_one_shows():
    assert ask(staged(), "red", "wrench", "hall").to_act == "Bo"
    game = ask(staged(), "white", "wrench", "hall")
    assert game.to_act == "Cy"
    assert now(game).legal_actions == (Show("wrench"), Show("hall"))
    assert play(game, Show("hall")).to_act == "Ada"
    assert ask(staged(opening=(1, 1, 6)), "plum", "lead pipe", "hall").to_act == "Ada"


def test_rule_10_a_player_may_name_their_own_cards():
    game = ask(staged(), "plum", "dagger", "kitchen")
    assert log(game)[-3:] == ["Bo passes.", "Cy passes.", "Nobody can show a card."]


def test_rule_11_the_suggested_pawn_moves_to_the_room_and_its_turn_starts_there():
    game = play(ask(staged([1, 1]), "blue", "rope", "kitchen"), End())
    assert (game.to_act, now(game).room) == ("Bo", "kitchen")
    assert stops(play(game, Roll())) == {(1, 2)}


def test_rule_12_a_right_accusation_wins_and_a_wrong_one_puts_the_player_out():
    game = play(staged(), WRONG)
    assert (game.over, game.view(None).out) == (False, {"Ada"})
    assert ask(game, "plum", "rope", "study").to_act == "Ada"  # she still shows cards
    stroll(play(game, Show("plum"), End()))
    assert game.to_act == "Bo"
    play(game, Accuse(*SOLUTION))
    assert (game.over, game.winner, game.to_act) == (True, "Bo", None)


@pytest.mark.parametrize(
    ("sizes", "equal", "face_up"), [((5, 5, 4, 4), 4, 2), ((4, 4, 4, 3, 3), 3, 3)]
)
def test_ruling_18_cards_among_4_or_5_players(sizes, equal, face_up):
    players = NAMES[: len(sizes)]
    game = Game(players, 1)
    assert tuple(game.view(None).hand_sizes.values()) == sizes
    assert tuple(len(game.view(player).hand) for player in players) == sizes
    game = Game(players, 1, equal_hands=True)
    assert {len(game.view(player).hand) for player in players} == {equal}
    assert len(game.view(None).face_up) == face_up


def test_ruling_two_players_get_nine_cards_each():
    assert [len(Game(NAMES[:2], 1).view(player).hand) for player in NAMES[:2]] == [9, 9]


def test_ruling_a_tie_for_the_opening_roll_is_rolled_again_by_those_who_tied():
    game = staged(opening=(5, 2, 5, 3, 3, 1, 2))
    rollers = [event.player for event in now(game).events if isinstance(event, events.Opened)]
    assert (rollers, game.to_act) == (["Ada", "Bo", "Cy", "Ada", "Cy", "Ada", "Cy"], "Cy")


def test_ruling_showing_is_compulsory_private_and_a_decision_even_with_one_card():
    game = ask(staged(), "white", "rope", "hall")
    assert (game.to_act, now(game).legal_actions) == ("Cy", (Show("hall"),))
    game.play(Show("hall"))
    assert log(game, "Ada")[-1] == log(game, "Cy")[-1] == "Cy shows Ada a card: the hall."
    assert log(game, "Bo")[-2:] == log(game)[-2:] == ["Bo passes.", "Cy shows Ada a card."]


def test_ruling_nobody_can_show_is_no_win():
    game = ask(staged(), *SOLUTION)
    assert not game.over
    assert play(game, Accuse(*SOLUTION)).winner == "Ada"


def test_ruling_when_to_accuse():
    game = staged([1], plum=(1, 2))
    assert len(now(game).options("accuse")) == 324  # in the corridor, before moving
    assert game.view("Bo").legal_actions == ()
    steps = (Roll(), Move("kitchen"), Suggest("red", "rope", "kitchen"), Show("red"))
    assert ["accuse" in kinds(play(game, step)) for step in steps] == [False, False, False, True]
    play(game, WRONG)
    with pytest.raises(CluedoseError, match="No peeking"):
        game.reveal()
    assert given_up(game).reveal()["envelope"] == SOLUTION


def test_ruling_the_roll_is_used_in_full_but_a_pawn_may_stop_early_in_a_room_or_cross_it():
    game = play(staged([3], plum=(1, 3), blue=(2, 3)), Roll())
    assert stops(game) == {
        *("ballroom", "kitchen"),  # early
        *((2, 1), (3, 2)),  # in full
        *((1, 6), (2, 5)),  # across the ballroom
    }
    assert "ballroom" not in stops(play(staged([6], plum="ballroom"), Roll()))


def test_ruling_a_doorway_is_blocked_by_a_pawn_on_the_square_outside():
    assert "kitchen" in stops(play(staged([2], plum=(2, 2)), Roll()))
    assert "kitchen" not in stops(play(staged([6], plum=(2, 2), blue=(1, 2)), Roll()))


def test_ruling_secret_passages_replace_the_roll_and_count_as_an_arrival():
    game = play(staged(plum="kitchen"), Passage())
    assert (now(game).room, now(game).roll, kinds(game)) == ("study", None, {"suggest", "end"})
    assert "passage" not in kinds(play(staged(plum="kitchen"), Roll()))


def test_ruling_staying_put():
    assert "end" not in kinds(staged()) | kinds(play(staged(), Roll()))
    as_far_as_it_goes = play(staged([6], plum=(2, 0), blue=(2, 2)), Roll())
    assert stops(as_far_as_it_goes) == {(2, 1)}
    shut_in = play(staged(plum="hall", blue=(5, 5)), Roll())
    assert (now(shut_in).room, kinds(shut_in)) == ("hall", {"end"})
    assert kinds(staged(plum="kitchen", blue=(1, 2))) == {"passage", "accuse"}


def test_ruling_being_summoned_allows_a_suggestion_unless_the_pawn_was_there_already():
    game = play(ask(staged(), "blue", "rope", "kitchen"), End())
    assert kinds(game) == {"roll", "passage", "suggest", "accuse"}
    assert "suggest" not in kinds(play(game, Roll()))
    game = play(ask(staged(blue="kitchen"), "blue", "rope", "kitchen"), End())
    assert "suggest" not in kinds(game)


def test_ruling_room_size_is_any_number_of_pawns():
    game = arrive(staged(**dict.fromkeys(STANDARD.suspects, "hall")), "hall")
    assert {now(game).places[pawn] for pawn in STANDARD.suspects} == {"hall"}


def test_ruling_the_six_other_pieces_are_weapons_that_move_when_suggested():
    before = now(staged()).places
    assert len({before[weapon] for weapon in STANDARD.weapons} & set(STANDARD.rooms)) == 6
    room = "hall" if before["rope"] != "hall" else "study"
    assert now(ask(staged(), "plum", "rope", room)).places["rope"] == room


def test_ruling_pawns_without_a_player_stay_block_and_can_be_summoned():
    assert (1, 4) not in stops(play(staged([1], plum=(2, 4)), Roll()))
    assert now(ask(staged(), "white", "rope", "hall")).places["white"] == "hall"
    assert now(play(staged(plum=(1, 2)), WRONG)).places["plum"] == "kitchen"  # out of the way


def test_ruling_everyone_else_is_out():
    game = play(staged(), WRONG, WRONG)
    assert (stroll(game).over, game.to_act) == (False, "Cy")
    play(game, WRONG)
    assert (game.over, game.winner, game.reveal()["envelope"]) == (True, None, SOLUTION)


def test_ruling_the_board_has_central_stairs_and_neighbouring_doors_3_to_6_steps_apart():
    board = manor()
    assert tuple(board.rooms) == STANDARD.rooms
    assert (board.size[0] // 2, board.size[1] // 2) in board.stairs
    for room in board.rooms:
        steps = board.steps_from(room)
        nearest = sorted(steps[other] for other in board.rooms if other != room)
        assert 3 <= nearest[0] <= nearest[1] <= 6
    first_rooms = [board.steps_from(at)[board.nearest_room(at)] for at in board.starts.values()]
    assert max(first_rooms) - min(first_rooms) <= 1


def test_a_two_player_game_goes_on_after_a_wrong_accusation():
    game = Game(NAMES[:2], 3)
    first = game.to_act
    hand = now(game).hand
    game.play(next(action for action in now(game).options("accuse") if hand[0] in action.cards))
    (last,) = set(game.players) - {first}
    assert [stroll(game).to_act for _ in range(3)] == [last] * 3
    assert given_up(game).over


def test_a_summoned_player_can_suggest_even_when_summoned_twice_or_shut_in():
    game = play(ask(staged(), "red", "rope", "hall", "red"), End())
    play(ask(game, "red", "rope", "hall", "hall"), End())
    put(game, green=(5, 5))
    assert play(game, Suggest("plum", "rope", "hall")).to_act == "Ada"


def test_a_player_who_stays_in_a_room_cannot_suggest_again():
    game = play(ask(staged(), "blue", "rope", "kitchen"), End())
    play(game, Suggest("white", "rope", "kitchen"), Show("kitchen"), End())
    stroll(game)
    for _ in ("Ada, who arrived", "Bo, who was summoned"):
        with pytest.raises(IllegalAction, match="You must leave the kitchen first"):
            game.play(Suggest("white", "rope", "kitchen"))
        stroll(game)


def test_no_pass_is_missing_from_anyones_log_not_even_that_of_a_player_who_is_out():
    game = ask(play(stroll(staged()), WRONG), "green", "rope", "study", "green")
    play(game, End())
    ask(game, "white", "rope", "study")
    for player in (*game.players, None):
        passes = [line for line in log(game, player) if line.endswith("passes.")]
        assert passes == ["Ada passes.", "Bo passes.", "Cy passes."]
