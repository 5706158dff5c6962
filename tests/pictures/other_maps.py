"""Manors that someone else might draw."""

from cluedose.engine.rules.maps import manor, read_map

LEGEND = manor().text[manor().text.index("L: library") :]

CRAMPED = read_map(
    """
|LLSSOOCDD
|^.^.^.^^.
|.........
|.12===34.
|...5.6...
|v.v.v..v.
|BBIIHHHKK
"""
    + LEGEND
)

ROOMY = read_map(
    """
|LLLLLLL SSSSSS OOOOOOO CCCCCC
|LLL LLL SSSSSS OOOOOOO CCCCCC
|LLLLLLL SSSSSS OOOOOOO CCCCCC
|LLLLLLL SSSSSS OOOOOOO CCCCCC
|LLLLLLL SSSSSS OOOOOOO CCCCCC
|...^......^.......^......^...
|BBBB<.1..3=======4...2..>DDDD
|BBBB......=======........DDDD
|BBBB......=======........DDDD
|BBBB......=======........DDDD
|BBBB..5...=======...6....DDDD
|...v.........v..........v....
|IIIIIIII  HHHHHHH   KKKKKKKKK
|IIIIIIII  HHHHHHH   KKKKKKKKK
|IIIIIIII  HHHHHHH   KKKKKKKKK
|IIIIIIII  HHHHHHH   KKKKKKKKK
|IIIIIIII            KKKKKKKKK
"""
    + LEGEND
)
