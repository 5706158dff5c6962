from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.marks import MOST_UNDONE, Cell, Marks

ROPE_BO = ("rope", "Bo")


def grid(**options):
    return Marks(["rope", "hall"], ["Ada", "Bo", "envelope"], {("hall", "Ada"): "has"}, **options)


def test_taps_go_round_and_each_can_be_undone():
    marks, seen = grid(order=("", "lacks", "has", "maybe")), []
    for step in [lambda: marks.tap(ROPE_BO)] * 4 + [marks.undo] * 5:
        step()
        seen.append(marks.own.get(ROPE_BO, ""))
    assert seen == ["lacks", "has", "maybe", "", "maybe", "has", "lacks", "", ""]


def test_a_given_box_and_one_outside_the_grid_take_no_tap():
    marks = grid()
    assert not any(map(marks.tap, [("hall", "Ada"), ("rope", "Cy"), ("axe", "Bo")]))
    assert (marks.own, marks.undos) == ({}, [])


def test_a_tick_crosses_out_its_row_and_a_maybe_claims_nothing():
    marks = grid()
    marks.edit({ROPE_BO: "maybe"})
    assert {*marks.facts()} == {Fact("hall", holder, holder == "Ada") for holder in marks.holders}
    assert marks.cells(cross_rows=False) == {
        ROPE_BO: Cell("maybe"),
        ("hall", "Ada"): Cell("has", given=True),
    }


def test_undo_reaches_only_so_far_back():
    marks = grid()
    for _ in range(MOST_UNDONE + 10):
        marks.tap(ROPE_BO)
    assert len(marks.undos) == MOST_UNDONE
