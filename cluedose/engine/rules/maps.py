"""Reading a board from its text map, and checking that a game can be played on it."""

from functools import cache, lru_cache
from importlib.resources import files

from cluedose.engine.rules.board import SIDES, Board, Door, Square
from cluedose.engine.rules.cards import STANDARD, Deck, game_deck
from cluedose.engine.rules.frozen import Frozen
from cluedose.errors import CluedoseError
from cluedose.words import Listing

LONGEST_MAP = 20_000  # characters
WIDEST_MAP = 60  # squares, either way
CORRIDOR, STAIRS = ".", "="


@cache
def manor(short: bool = False) -> Board:
    file = files("cluedose.engine.rules") / ("short_manor.txt" if short else "manor.txt")
    return read_map(file.read_text(encoding="utf-8"), short)


@lru_cache(maxsize=8)
def read_map(text: str, short: bool = False) -> Board:
    if len(text) > LONGEST_MAP:
        raise CluedoseError("map.too_large", most=WIDEST_MAP)
    deck = game_deck(short)
    rows, legend, passages = _parts(text, deck)
    grid = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row) if sign != " "}
    if any(max(square) >= WIDEST_MAP for square in grid):
        raise CluedoseError("map.too_large", most=WIDEST_MAP)
    for square, sign in grid.items():
        if sign not in (*legend, *SIDES, CORRIDOR, STAIRS):
            raise _fault("map.unknown_sign", square, sign=sign)

    def squares_of(name: str) -> frozenset[Square]:
        return frozenset(square for square, sign in grid.items() if legend.get(sign, sign) == name)

    rooms = {room: squares_of(room) for room in deck.rooms}
    starts = {}
    for pawn in deck.suspects:
        if len(squares_of(pawn)) != 1:
            raise CluedoseError("map.one_start", pawn=STANDARD.name(pawn))
        (starts[pawn],) = squares_of(pawn)
    doors = tuple(_door(square, sign, rooms) for square, sign in grid.items() if sign in SIDES)
    corridors = squares_of(CORRIDOR).union(starts.values(), (door.outside for door in doors))
    stairs = squares_of(STAIRS)
    board = Board(text, Frozen(rooms), corridors, stairs, doors, Frozen(starts), Frozen(passages))
    _check(board)
    return board


def _parts(text: str, deck: Deck) -> tuple[list[str], dict[str, str], dict[str, str]]:
    """The rows of the picture, what each sign in it stands for, and the passages."""
    rows = []
    legend: dict[str, str] = {}
    passages: dict[str, str] = {}
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        line = line.replace("\u00a0", " ").strip()
        sign, _, meaning = (part.strip() for part in line.partition(":"))
        names = [" ".join(name.lower().split()) for name in meaning.split(",")]
        if line.startswith("|"):
            rows.append(line[1:])
        elif not line or line.startswith("#"):
            continue
        elif unused := [
            name for name in names if name in STANDARD.cards and name not in deck.cards
        ]:
            used = Listing(map(deck.name, deck.suspects + deck.rooms))
            card = deck.name(unused[0])
            raise CluedoseError("map.not_in_short_game", line=number, card=card, cards=used)
        elif sign.lower() == "passage":
            ends = set(names).intersection(deck.rooms).difference(passages)
            if not len(names) == len(ends) == 2:
                raise CluedoseError("map.bad_passage", line=number)
            passages.update(zip(names, reversed(names), strict=True))
        elif len(sign) != 1 or len(names) != 1 or names[0] not in deck.rooms + deck.suspects:
            raise CluedoseError("map.bad_line", line=number)
        elif sign in (*legend, *SIDES, CORRIDOR, STAIRS):
            raise CluedoseError("map.sign_taken", line=number, sign=sign)
        else:
            legend[sign] = names[0]
    return rows, legend, passages


def _door(outside: Square, arrow: str, rooms: dict[str, frozenset[Square]]) -> Door:
    down, right = SIDES[arrow]
    inside = (outside[0] + down, outside[1] + right)
    for room, squares in rooms.items():
        if inside in squares:
            return Door(room, outside, inside)
    raise _fault("map.door_to_nowhere", outside)


def _check(board: Board) -> None:
    for room, squares in board.rooms.items():
        if not _in_one_piece(squares):
            raise CluedoseError("map.room_in_pieces", room=STANDARD.name(room))
        if not board.neighbours[room]:
            raise CluedoseError("map.no_door", room=STANDARD.name(room))
    if not board.stairs:
        raise CluedoseError("map.no_stairs")
    # Pawns without a player stay on their start squares, so no way may depend on those.
    starts = board.starts.values()
    reached = board.steps_from("kitchen", taken=starts)
    for square in sorted(board.corridors):
        if not any(place in reached for place in (square, *board.neighbours[square])):
            raise _fault("map.cut_off", square)


def _in_one_piece(squares: frozenset[Square]) -> bool:
    left, edge = set(squares), sorted(squares)[:1]
    while edge:
        row, column = edge.pop()
        touching = left & {
            (row + down, column + right) for down, right in (*SIDES.values(), (0, 0))
        }
        left -= touching
        edge += touching
    return bool(squares) and not left


def _fault(key: str, square: Square, **slots: object) -> CluedoseError:
    return CluedoseError(key, row=square[0] + 1, column=square[1] + 1, **slots)
