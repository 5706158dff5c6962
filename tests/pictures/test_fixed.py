import subprocess
import sys

from cluedose import lessons
from cluedose.engine.rules.cards import SHORT
from cluedose.engine.rules.maps import manor, read_map
from cluedose.pictures import fixed
from cluedose.pictures.manor import house_svg

SHOW_BOTH = """
import pathlib, sys
import cluedose, cluedose.pictures
from cluedose.lessons import case, picture
from cluedose.widgets.board import BoardWidget
cluedose.pictures.fixed.DRAWN = pathlib.Path(sys.argv[1])
widget = BoardWidget(print)
widget.show(cluedose.Game(["Ada", "Bo"], short=True).view(None), "sv", ["kitchen", (3, 6)])
table = picture(case("a pass table"), "sv").data
print(len(widget.house["svg"]), len(table), "matplotlib" in sys.modules)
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


def test_a_board_and_a_lessons_table_drawn_beforehand_are_shown_without_matplotlib(tmp_path):
    house = house_svg(manor(short=True), SHORT, "sv")
    table = lessons.picture(lessons.case("a pass table"), "sv").data
    for name, picture in fixed.cache.items():
        (tmp_path / name).write_text(picture, encoding="utf-8")
    shown = subprocess.check_output([sys.executable, "-c", SHOW_BOTH, tmp_path], text=True)
    assert shown.split() == [str(len(house)), str(len(table)), "False"]


def test_an_edited_map_gets_a_picture_of_its_own():
    house = manor(short=True)
    edited = read_map(house.text.replace("passage: library, kitchen", ""), short=True)
    assert house_svg(edited, SHORT, "sv") != house_svg(house, SHORT, "sv")
