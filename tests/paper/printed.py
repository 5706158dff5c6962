"""Reading a page without drawing it."""

from itertools import combinations

from cluedose.paper.worksheets.paper import width


def squeezed(text):
    return "".join(text.replace("ﬁ", "fi").split())


def assert_tidy(page):
    """No words overlap, or leave the part of the paper that a printer reaches."""
    boxes = []
    for x, y, text, size, bold, serif, _, align in page.lines:
        wide = width(text, serif, bold) * size
        left = x - wide * {"left": 0, "center": 0.5, "right": 1}[align]
        boxes.append((left, y - 0.76 * size, left + wide, y + 0.2 * size, text))
    for left, top, right, bottom, text in boxes:
        assert min(left, top, page.size[0] - right, page.size[1] - bottom) >= 24, text
    for one, other in combinations(boxes, 2):
        apart = min(one[2], other[2]) <= max(one[0], other[0])
        assert apart or min(one[3], other[3]) <= max(one[1], other[1]), (one, other)
