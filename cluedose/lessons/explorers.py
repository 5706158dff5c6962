"""Two screens to try things in: clues with switches, and a notepad for "what if?"."""

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact, follows
from cluedose.engine.deduction.proofs import explain
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.marks import Cell, Spot, known_cells
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import holder_name
from cluedose.lessons import views
from cluedose.lessons.questions.base import example, opposite, proof_of
from cluedose.pictures.envelopes import envelopes_html
from cluedose.pictures.markup import Html, tag, text
from cluedose.pictures.proof import played_html, proof_html
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class NotepadExplorer(Screen):
    """Clues on one side, and on the other a notepad whose boxes can be asked about."""

    def __init__(self, surroundings: Surroundings, name: str, notes: Notes, lang: str) -> None:
        super().__init__(surroundings, f"{name} {notes.text()}", lang, "cd-lesson")
        self._notes = notes
        self._spot: Spot | None = None
        self._case, self._answer = Panel("cd-lesson-case"), Panel("cd-live cd-reveal")
        self._sheet = self.panel()

    def _pick(self, spot: Spot) -> None:
        self._spot = None if spot == self._spot else spot

    def _paint_sheet(self, cells: dict[Spot, Cell], how: str) -> None:
        deck, holders, lang = self._notes.deck, self._notes.holders, self.lang
        sheet = sheet_html(deck, holders, cells, lang, on_tap=self._pick, chosen=self._spot)
        self._sheet.show(sheet + tag("p", text(Phrase(how), lang), "cd-small"))


class ClueScreen(NotepadExplorer):
    def __init__(self, surroundings: Surroundings, notes: Notes, lang: str) -> None:
        super().__init__(surroundings, "explore", notes, lang)
        self._heard: set[int] = set()
        self._left_before = set(notes.deck.trios)
        self._switches = self.panel("cd-switches cd-repeat")
        self._count, self._wall = Panel("cd-prompt cd-live cd-reveal"), Panel()
        main = box("cd-stack cd-lesson-main", self._case, self._switches, self._count, self._wall)
        beside = box("cd-stack cd-lesson-sheet", self._sheet, self._answer)
        self._open(box("cd-lesson-body", main, beside))

    def _known(self) -> Knowledge:
        return Knowledge(self._notes.only(self._heard))

    def _switch(self, number: int) -> None:
        self._left_before = set(self._known().envelopes())
        self._heard ^= {number}

    def _paint(self) -> None:
        notes, known, lang = self._notes, self._known(), self.lang
        self._case.show(views.seats_html(notes, lang))
        self._switches.show(views.switches_html(notes, lang, self._heard, self._switch))
        left = known.envelopes()
        self._count.show(text(Phrase("exercise.explore.left", count=len(left)), lang))
        self._wall.show(envelopes_html(notes.deck, left, lang, self._left_before))
        self._paint_sheet(known_cells(known), "exercise.explore.how")
        why = self._spot and explain(known, *self._spot, lang, "clue", WorkLimit())
        self._answer.show(tag("div", proof_html(why, lang), "cd-reply") if why else "")


class SupposeScreen(NotepadExplorer):
    def __init__(self, surroundings: Surroundings, notes: Notes, lang: str) -> None:
        super().__init__(surroundings, "suppose", notes, lang)
        # What needs no supposing is filled in from the start.
        self._plain = {(card, holder): has for card, holder, has in follows(notes, level=4)}
        self._prompt = Panel("cd-prompt cd-reveal cd-in-view")
        main = box("cd-stack cd-lesson-main", self._case, self._prompt, self._answer)
        self._open(
            box("cd-lesson-body cd-exercise", main, box("cd-stack cd-lesson-sheet", self._sheet))
        )

    def _paint(self) -> None:
        notes, lang = self._notes, self.lang
        self._case.show(views.clues_html(notes, lang))
        cells = {s: Cell("has" if has else "lacks", given=True) for s, has in self._plain.items()}
        prompt, answer = Phrase("exercise.suppose.ask"), Html()
        if self._spot in self._plain:
            prompt = Phrase("exercise.suppose.known")
        elif self._spot:
            cells[self._spot] = Cell("maybe")
            card, holder = notes.deck.name(self._spot[0]), holder_name(self._spot[1])
            prompt = Phrase("exercise.suppose.what_if", card=card, holder=holder)
            answer = tag("div", self._follow_up(Fact(*self._spot, True)), "cd-reply")
        self._prompt.show(text(prompt, lang))
        self._answer.show(answer)
        self._paint_sheet(cells, "exercise.suppose.how")

    def _follow_up(self, fact: Fact) -> Html:
        notes, lang = self._notes, self.lang
        if fits := example(notes, fact):
            words = views.paragraphs([Phrase("exercise.suppose.no_clash")], lang, "cd-gist")
            return words + views.examples_html(fits, notes, lang)
        words = views.paragraphs([Phrase("exercise.suppose.clash")], lang, "cd-verdict cd-gist")
        return words + played_html(proof_of(notes, opposite(fact)), notes, lang)
