"""A case on a pupil's page: who plays, the clues, a notepad and the questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from cluedose.engine.notes.entries import Line, Notes
from cluedose.engine.rules.cards import KINDS
from cluedose.lessons.questions.base import Question, numbered
from cluedose.paper import notepad, parts
from cluedose.paper.clues import clue
from cluedose.paper.flow import Flow, Part
from cluedose.paper.questions import PaperQuestion, question_parts
from cluedose.puzzles.puzzle import intro_to
from cluedose.words import Listing, Phrase, say


@dataclass(frozen=True)
class PaperCase:
    """Questions that share their clues. A later question may have more of them."""

    questions: Sequence[PaperQuestion]
    title: str = ""  # Without one, it gets its number.
    notes: Notes | None = None  # clues for plain questions; the engine's questions bring their own

    def notes_for(self, question: PaperQuestion) -> Notes | None:
        if isinstance(question, Question) and question.notes:
            return question.notes
        return self.notes and numbered(self.notes)

    @property
    def all_notes(self) -> Notes | None:
        found = [notes for notes in map(self.notes_for, self.questions) if notes]
        return max(found, key=lambda notes: len(notes.lines), default=None)


def cases_of(questions: Iterable[Question]) -> list[PaperCase]:
    """Return the cases of one exercise, such as `questions_in` reads from a teacher's text."""
    return [PaperCase(tuple(group)) for _, group in groupby(questions, lambda one: one.case)]


def add_case(
    flow: Flow,
    case: PaperCase,
    heading: Part,
    labels: Sequence[str],
    has_notepad: bool = True,
    asks_why: bool = True,
    tells_who_plays: bool = True,
) -> None:
    """Each question comes straight after the last clue that it may use."""
    lang, notes, told = flow.lang, case.all_notes, 0
    waiting = [heading]  # It must not stand alone at the foot of a page.
    for index, (label, question) in enumerate(zip(labels, case.questions, strict=True)):
        own = case.notes_for(question)
        lines = own.lines if own else ()
        if notes and index == 0 and not (tells_who_plays or has_notepad):
            wide = flow.wide
            waiting += [clue(line, notes, lang, wide) for line in lines]
        elif notes and index == 0:
            wide = add_clues(flow, notes, lines, heading, has_notepad=has_notepad)
            waiting = []
        elif notes:
            for line in lines[told:]:
                flow.add(parts.gap(2), clue(line, notes, lang, wide))
        told = max(told, len(lines))
        if own and notes and len(lines) < len(notes.lines):
            waiting.append(parts.paragraph(say(lang, "paper.only_above"), 9, bold=True))
        flow.add(*waiting, *question_parts(question, label, lang, asks_why))
        waiting = []
    flow.go_below()


def add_clues(
    flow: Flow,
    notes: Notes,
    lines: Sequence[Line],
    heading: Part,
    tip: str = "",
    has_notepad: bool = True,
) -> float:
    """Add the opening of a case, and return how wide its clues are.

    The notepad stands at their right, or below them on a narrow page.
    """
    lang = flow.lang
    is_beside = has_notepad and notepad.add_beside(flow, notes)
    wide = flow.wide
    intro = " ".join([*(sentence.say(lang) for sentence in who_plays(notes)), tip]).strip()
    opening = [heading, parts.paragraph(intro, 9.5)]
    if not has_notepad and len(notes.deck.cards) < 15:  # One must know which cards there are.
        opening.append(parts.card_row(notes.deck, lang))
    clues = [clue(line, notes, lang, wide) for line in lines]
    flow.add(*opening, *clues[:1])
    for part in clues[1:]:
        flow.add(part)
    if has_notepad and not is_beside:
        notepad.add_below(flow, notes)
    return wide


def who_plays(notes: Notes) -> Iterator[Phrase]:
    is_all_dealt = sum(notes.sizes) + len(KINDS) == len(notes.deck.cards)
    if notes.me == notes.players[0] and len(set(notes.sizes)) == 1 and is_all_dealt:
        yield intro_to(notes)
    else:
        if notes.me:
            yield Phrase("paper.seats.me", me=notes.me)
        hands = zip(notes.players, notes.sizes, strict=True)
        seats = (Phrase("paper.seats.seat", player=name, count=size) for name, size in hands)
        yield Phrase("paper.seats.order", players=Listing(seats))
    if notes.face_down:
        yield Phrase("paper.seats.face_down", count=notes.face_down)
    if notes.all_answer:
        yield Phrase("paper.seats.all_answer")
