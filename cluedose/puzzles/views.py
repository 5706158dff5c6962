"""The parts of the puzzle screen as HTML."""

import json
from collections.abc import Callable
from functools import partial

from cluedose.engine.clue_words import tell_clue
from cluedose.pictures.clues import card_html, clue_html, speaker_html
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.proof import deal_html, played_html, steps_html
from cluedose.pictures.sheet import sheet_html
from cluedose.puzzles.made import is_case_code
from cluedose.puzzles.puzzle import LEVELS
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.puzzles.work import STARS, Work
from cluedose.words import Phrase


def levels_html(session: PuzzleSession, lang: str) -> Html:
    buttons = Html()
    for level in LEVELS:
        stars = session.stars[level]
        won = text(Phrase("solving.stars", count=stars), lang) if stars else ""
        inner = (
            tag("b", str(level), "cd-level-number")
            + tag("b", text(Phrase(f"puzzle.level.{level}.name"), lang), "cd-level-name")
            + tag("span", text(Phrase(f"puzzle.level.{level}.idea"), lang), "cd-level-idea")
            + tag("span", won, "cd-level-stars")
        )
        buttons += _button(inner, "cd-level", level, session.choose_level, level == session.level)
    return buttons


def cases_html(session: PuzzleSession, lang: str) -> Html:
    """Return a button for each of the pupil's cases, with how it went."""
    buttons = Html()
    for work in session.cases:
        about = Phrase("solving.cases.about", level=work.level, cards=work.cards)
        if work.first_stars:
            result = Phrase("solving.stars", count=work.first_stars)
        else:
            result = Phrase(f"solving.cases.{'shown' if work.state == 'solution' else 'open'}")
        inner = tag("b", _short_code(work)) + " " + tag("span", text(about, lang))
        inner += " " + tag("span", text(result, lang))
        buttons += button(inner, work.key, partial(session.open_case, work.key))
    if not buttons:
        return Html()
    return tag("h3", text(Phrase("solving.cases.title"), lang)) + tag("div", buttons, "cd-row")


def _short_code(work: Work) -> str:
    return work.code[:11] + "…" if is_case_code(work.code) else work.code


def heading_html(solving: Solving, lang: str) -> Html:
    work, deck = solving.work, solving.puzzle.notes.deck
    name = Phrase(f"puzzle.level.{work.level}.name")
    code = _short_code(work)
    which = Phrase("solving.which", level=work.level, name=name, cards=work.cards, code=code)
    return tag("h2", text(deck.story.title, lang)) + tag("span", text(which, lang))


def clues_html(solving: Solving, session: PuzzleSession, lang: str) -> Html:
    case, pointed_at = solving.puzzle, solving.advice.clues if solving.advice else ()
    clues = Html()
    for line in case.notes.lines:
        number = tag("b", str(line.number), "cd-clue-number")
        css = "cd-clue" + (" cd-clue-hint cd-follow" if line.number in pointed_at else "")
        speaker = speaker_html(tell_clue(line.entry, case.notes), lang, in_button=True)
        inner = number + clue_html(line.entry, case.notes, lang) + speaker
        tick_off = partial(session.act, Solving.tick_off)
        clues += _button(inner, css, line.number, tick_off, line.number in solving.work.used)
    return tag("p", text(case.intro, lang), "cd-case-intro") + clues


def pad_html(solving: Solving, session: PuzzleSession, lang: str) -> Html:
    advice = None if session.advice_is_withheld else solving.advice
    notes, cells = solving.puzzle.notes, solving.marks.cells(advice.flags if advice else None)
    return sheet_html(
        notes.deck, notes.holders, cells, lang, on_tap=partial(session.act, Solving.tap)
    )


def envelope_html(solving: Solving, lang: str, withheld: bool = False) -> Html:
    """The envelope's three cards: as the pupil has ticked them, or as they were once it is open."""
    deck, opened = solving.puzzle.notes.deck, solving.work.ending and not withheld
    ticked = [[card] for card in solving.puzzle.solution] if opened else solving.envelope
    cards = join(
        (
            card_html(deck, found[0], lang)
            if len(found) == 1
            else tag("span", text(deck.kind_name(kind).say(lang, "label")), "cd-case-unknown")
            for kind, found in zip(deck.kinds, ticked, strict=True)
        )
    )
    return tag("div", cards, "cd-case-envelope" + (" cd-case-opened" if opened else ""))


def advice_html(solving: Solving, lang: str) -> Html:
    advice, notes = solving.advice, solving.puzzle.notes
    if advice is None:
        return join(tag("p", text(words, lang)) for words in _what_next(solving))
    if hint := advice.hint:
        *earlier, latest = (text(words, lang) for words in hint.stages[: advice.stage])
        html = join(tag("p", words, "cd-case-earlier") for words in earlier) + tag("p", latest)
        if advice.stage == len(hint.stages) and hint.proof.inside:
            html = tag("p", text(hint.rule, lang)) + steps_html([hint.proof], notes, lang)
        return html
    html = tag("p", text(advice.words, lang))
    if advice.deal:
        html += deal_html(advice.deal, notes, lang, Phrase("solving.check.deal"), advice.card)
    return html


def ending_html(solving: Solving, lang: str) -> Html:
    work, case = solving.work, solving.puzzle
    deck = case.notes.deck
    html = tag("h2", text(Phrase(f"solving.ending.{work.ending}"), lang))
    html += tag("p", text(deck.story.solved(**deck.names(case.solution)), lang))
    stars = Html()
    for star in STARS if work.ending == "solved" else ():
        state = "won" if star in work.stars else "missed"
        sign = tag("b", "★" if star in work.stars else "☆", aria_hidden="true")
        words = tag("span", text(Phrase(f"solving.star.{star}.{state}"), lang))
        stars += tag("li", sign + words, f"cd-star-{state}")
    html += tag("ul", stars, "cd-stars") if stars else ""
    if work.count("restart"):
        html += tag("p", text(Phrase("solving.first_counts"), lang), "cd-small")
    return html


def solution_html(solving: Solving, lang: str) -> Html:
    case = solving.puzzle
    title = tag("h3", text(Phrase("solving.worked"), lang))
    return title + played_html(case.steps, case.notes, lang)


def _what_next(solving: Solving) -> list[Phrase]:
    if solving.ready:
        return [Phrase("solving.ready")]
    if any(len(cards) > 1 for cards in solving.envelope):
        return [Phrase("proof.hint.one_of_each")]
    idea, how = Phrase(f"puzzle.level.{solving.work.level}.idea"), Phrase("solving.how")
    return [idea if solving.marks.own else how]


def _button(
    inner: Html, css: str, number: int, on_pick: Callable[[int], object], pressed: bool
) -> Html:
    return button(inner, number, partial(on_pick, number), css, aria_pressed=json.dumps(pressed))
