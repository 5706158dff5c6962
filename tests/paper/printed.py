"""Reading a page without drawing it."""

import json
from itertools import combinations

from cluedose.engine.notes.entries import Hand, Suggestion
from cluedose.paper.page import width


def squeezed(text):
    return "".join(text.replace("ﬁ", "fi").split())


def words(pages):
    return squeezed("".join(word for page in pages for word in page.words))


def as_pictured(line, notes, lang):
    """The words of a clue of a puzzle, in the order in which they are printed."""
    turn, english = line.entry, lang == "en"
    you = "You" if english else "Du"
    cards = "".join(notes.deck.label(card, lang) for card in turn.cards)
    if isinstance(turn, Hand):
        return squeezed(f"{line.number}.{you}{'hold' if english else 'har'}{cards}")

    def does(player, verb, ending, swedish):
        if player == notes.me:
            return you + (verb if english else swedish)
        return player + (verb + ending if english else swedish)

    if not isinstance(turn, Suggestion):
        accuses = does(turn.accuser, "accuse", "s", "anklagar")
        return squeezed(f"{line.number}.{accuses}{cards}✗")
    told = f"{line.number}.{does(turn.asker, 'ask', 's', 'frågar')}{cards}"
    seat = notes.players.index(turn.asker)
    for player in notes.players[seat + 1 :] + notes.players[:seat]:
        if player == turn.shower:
            return squeezed(
                f"{told}✓{does(player, 'show', 's', 'visar')}{'' if turn.shown else '?'}"
            )
        told += "✗" + does(player, "pass", "es", "passar")
    return squeezed(told)


def story_file(folder, names=None):
    """A story whose names are as long as they may be, and look like markup."""
    names = names or [f"<b>${number}$ Wämmerswämmerswämm"[:24] for number in range(10, 31)]
    lists = {"suspects": names[:6], "weapons": names[6:12], "rooms": names[12:]}
    table = {"title": "Wem " * 14 + "$x$", "story": "Something {has} happened here. " * 12, **lists}
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
    (path := folder / "own.toml").write_text(text, encoding="utf-8")
    return path


def assert_tidy(page):
    """No words overlap, or leave the part of the paper that a printer reaches."""
    boxes = []
    for x, y, text, size, bold, serif, _, align in page.lines:
        wide = width(text, serif, bold) * size
        left = x - wide * {"left": 0, "center": 0.5, "right": 1}[align]
        boxes.append((left, y - 0.76 * size, left + wide, y + 0.2 * size, text))
    for left, top, right, bottom, text in boxes:
        assert min(left, top, page.size[0] - right, page.size[1] - bottom) >= 22 / page.zoom, text
    for one, other in combinations(boxes, 2):
        apart = min(one[2], other[2]) <= max(one[0], other[0])
        assert apart or min(one[3], other[3]) <= max(one[1], other[1]), (one, other)
