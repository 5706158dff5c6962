import subprocess
import sys

from cluedose.engine.rules.cards import SHORT
from cluedose.engine.rules.maps import manor, read_map
from cluedose.pictures import fixed
from cluedose.pictures.manor import house_svg

SHOW_A_BOARD = """
import pathlib, sys
import cluedose, cluedose.pictures
from cluedose.widgets.board import BoardWidget
cluedose.pictures.fixed.DRAWN = pathlib.Path(sys.argv[1])
widget = BoardWidget(print)
widget.show(cluedose.Game(["Ada", "Bo"], short=True).view(None), "sv", ["kitchen", (3, 6)])
print(len(widget.house["svg"]), "matplotlib" in sys.modules)
"""


def test_a_picture_is_drawn_once_and_only_so_many_are_kept():
    drawn = []

    def picture(number):
        return fixed.fixed_picture(f"{number}.svg", lambda: drawn.append(number) or str(number))

    assert [picture(number) for number in (1, 2, 1)] == ["1", "2", "1"]
    assert drawn == [1, 2]
    for number in range(1000):
        picture(number)
    assert len(fixed.cache) < 1000


def test_a_board_that_was_drawn_beforehand_is_shown_without_matplotlib(tmp_path):
    house = house_svg(manor(short=True), SHORT, "sv")
    for name, picture in fixed.cache.items():
        (tmp_path / name).write_text(picture, encoding="utf-8")
    shown = subprocess.check_output([sys.executable, "-c", SHOW_A_BOARD, tmp_path], text=True)
    assert shown.split() == [str(len(house)), "False"]


def test_an_edited_map_gets_a_picture_of_its_own():
    house = manor(short=True)
    edited = read_map(house.text.replace("passage: library, kitchen", ""), short=True)
    assert house_svg(edited, SHORT, "sv") != house_svg(house, SHORT, "sv")
