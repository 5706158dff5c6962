"""The HTML of the game screen. All of it is made from one seat's view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from cluedose.engine.notes.entries import Accusation, Suggestion, clockwise_from
from cluedose.engine.rules import events
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Deck
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.telling import tell_entry, tell_event
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.moments import Moment
from cluedose.game.notepad import turns_of_lines
from cluedose.pictures.clues import speaker_html
from cluedose.pictures.markup import Html, Press, button, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.palette import PAWNS
from cluedose.pictures.sheet import short_names
from cluedose.pictures.turn import sign_of, turn_html
from cluedose.words import Phrase, say

FOR_A_FAMILY = "cluedose classroom --host 0.0.0.0"
_STRESSED = (events.Suggested, events.Accused, events.Passed, events.Showed, events.Unanswered)
_ROLES = ("asks", "picks", "passes", "shows", "not_asked", "accuses", "right", "wrong")
_FEWEST_IN_STRIP = 3

Replay = Callable[[int], object]


def named_button(
    name: str,
    label: Html | str,
    press: Press | None,
    css: str = "",
    moment: object = "",
    **attributes: object,
) -> Html:
    """Return a button with the class cd-do-NAME. Those of one sort are named like "card:rope".

    A press on one that was made for another `moment` of the game comes too late.
    """
    css = f"jupyter-button cd-do-{name.partition(':')[0]} {css}"
    return button(label, f"{moment}/{name}", press, css, **attributes)


def action_button(
    key: str, press: Press | None, lang: str, css: str = "", moment: object = "", **slots: object
) -> Html:
    """Return a button whose words are play.do.KEY."""
    label = tag("span", text(say(lang, f"play.do.{key}", **slots)))
    return named_button(key, label, press, css, moment)


def face_of(deck: Deck, card: str, lang: str) -> tuple[Html, str]:
    """Return the words on a playing card, and its CSS classes. Long words get smaller type."""
    label = deck.label(card, lang)
    letters = max(map(len, label.split()), default=1)
    words = tag("span", text(label), style=f"--cd-letters:{letters}")
    return words, f"cd-face cd-kind-{KINDS.index(deck.kind(card))} {icon_class(card, deck.theme)}"


def cards_html(deck: Deck, cards: Iterable[str], lang: str, css: str = "") -> Html:
    faces = (tag("li", *face_of(deck, card, lang)) for card in cards)
    return tag("ul", join(faces), f"cd-faces {css}")


def dice_html(dice: Iterable[int]) -> Html:
    """Return cubes with these numbers in front. Opposite faces add up to seven."""
    cubes = Html()
    for pips in dice:
        first, second = (other for other in (1, 2, 3) if other not in (pips, 7 - pips))
        faces = (pips, 7 - pips, first, 7 - first, second, 7 - second)
        sides = join(tag("i", data_pips=face) for face in faces)
        cubes += tag("span", tag("span", sides, "cd-cube"), "cd-die")
    return tag("span", cubes, "cd-dice", aria_hidden="true")


def middle_html(moment: Moment, deck: Deck, lang: str) -> Html:
    """Return what lies in the middle of the board: dice, a question, or an accusation."""
    if moment.cards is None:
        return dice_html(moment.dice) if moment.dice else Html()
    laid = cards_html(deck, moment.cards, lang, "cd-laid")
    if moment.right is None:
        return laid
    # After a wrong accusation the envelope's cards stay face down.
    backs = tag("ul", join(tag("li", "", "cd-face cd-back") for _ in moment.cards), "cd-faces")
    drawn = cards_html(deck, moment.cards, lang, "cd-turned-over") if moment.right else backs
    envelope = tag("div", drawn, f"cd-opening {icon_class(ENVELOPE)}")
    verdict = tag("span", sign_of("right" if moment.right else "wrong"), "cd-judgement")
    return tag("div", laid + envelope + verdict, "cd-accusation")


def rules_html(deck: Deck, rules: Rules, lang: str) -> Html:
    steps = ("goal", "move", "ask", "note", "accuse_in_room" if rules.accuse_in_room else "accuse")
    items = Html()
    for step in steps:
        rule = Phrase(f"lobby.rules.{step}", kinds=deck.kind_names(), count=rules.dice)
        items += tag("li", text(rule, lang))
    return tag("h3", text(Phrase("lobby.rules.title"), lang)) + tag("ol", items)


def seats(view: View, own: Sequence[str], bots: Mapping[str, str], lang: str) -> dict[str, Any]:
    """Return the seats for table_widget.js. One who plays alone on a screen sits at the bottom."""
    short = short_names(view.players) if len(view.players) > 3 else {}

    def seat_html(name: str) -> Html:
        pawn, count = view.pawns[name], view.hand_sizes[name]
        level = Phrase(f"bots.{bots[name]}.label") if name in bots else None
        about = say(lang, f"play.seat.{'bot' if level else 'person'}", count=count, level=level)
        backs = join(tag("i", "", "cd-back") for _ in range(min(count, 3)))
        html = tag("span", "", f"cd-seat-pawn {icon_class(f'pawn-{pawn}')}")
        html += tag("b", text(short.get(name, name)))
        html += tag("span", backs + text(count), "cd-seat-cards", role="img", aria_label=about)
        return tag(
            "div",
            html + tag("span", "", "cd-said"),
            "cd-seat",
            data_seat=view.players.index(name),
            title=f"{name}: {about}",
            style=f"--cd-pawn:{PAWNS[pawn].colour}",
        )

    alone = own[0] if len(own) == 1 else None
    others = clockwise_from(view.players, alone) if alone else view.players
    half = (len(others) + 1) // 2
    sides = (tag("div", join(map(seat_html, side))) for side in (others[:half], others[half:]))
    badges = {role: sign_of(role) + tag("span", say(lang, f"turn.{role}")) for role in _ROLES}
    return {
        "around": str(join(sides)),
        "own": str(seat_html(alone)) if alone else "",
        "badges": {role: str(tag("span", badge, "cd-badge")) for role, badge in badges.items()},
        "names": list(view.players),
        "pawns": [view.pawns[name] for name in view.players],
    }


def asked_turns(view: View) -> dict[int, list[Suggestion | Accusation]]:
    """Return what was asked or accused in each turn. A turn that is being answered is left out."""
    turns, asked = turns_of_lines(view), dict[int, list[Suggestion | Accusation]]()
    for line in notes_of(view).lines[: -1 if view.phase == "show" else None]:
        if isinstance(line.entry, Suggestion | Accusation):
            asked.setdefault(turns[line.number], []).append(line.entry)
    return asked


def strip_html(view: View, lang: str, replay: Replay | None, lit: int) -> Html:
    """Return the last round of questions as pictures, the latest first."""
    asked = [(turn, entry) for turn, entries in asked_turns(view).items() for entry in entries]
    pictures = Html()
    for turn, entry in reversed(asked[-max(len(view.players), _FEWEST_IN_STRIP) :]):
        picture = turn_html(entry, notes_of(view), lang, turn, view.pawns, compact=True)
        css = "cd-strip-turn cd-lit-turn" if turn == lit else "cd-strip-turn"
        if replay:
            pictures += named_button(f"replay:{turn}", picture, partial(replay, turn), css)
        else:
            pictures += tag("div", picture, css)
    return pictures or tag("p", text(view.deck.story.opening, lang), "cd-story")


def turn_in_words(turn: Sequence[events.Event], deck: Deck, lang: str) -> Html:
    """One turn's events, or the opening roll's, of which a staged game may have none."""
    if not turn:
        return Html()
    began = isinstance(turn[0], events.Began)
    heading = tell_event(turn[0], deck) if began else Phrase("play.opening")
    told = (
        tag("span", text(tell_event(e, deck), lang), "" if isinstance(e, _STRESSED) else "cd-aside")
        for e in (turn[1:] if began else turn)
    )
    return tag("p", tag("b", text(heading, lang)) + " " + join(told, " "))


def log_html(view: View, lang: str, replay: Replay) -> Html:
    """Return every turn in words, the latest first, and each question as a picture too."""
    starts = [at for at, event in enumerate(view.events) if isinstance(event, events.Began)]
    notes, asked, rows = notes_of(view), asked_turns(view), []
    for turn, (start, end) in enumerate(pairwise([0, *starts, None])):
        row = turn_in_words(view.events[start:end], view.deck, lang)
        for entry in asked.get(turn, [])[:1]:
            picture = turn_html(entry, notes, lang, turn, view.pawns, compact=True)
            row += speaker_html(tell_entry(entry, notes), lang)
            row += named_button(f"replay:{turn}", picture, partial(replay, turn), "cd-strip-turn")
        rows.append(row and tag("div", row, "cd-log-turn"))
    return join(reversed(rows))
