"""Two pictures of a SAT solver at work: propagation a step at a time, and the search as a tree."""

from collections.abc import Iterable, Set

from cluedose.engine.marks import Cell, Spot, mark_of
from cluedose.engine.notes.entries import Notes
from cluedose.lessons import views
from cluedose.lessons.explorers import NotepadExplorer
from cluedose.lessons.questions.base import Example
from cluedose.lessons.questions.propositions import Forced, Formula, RuleClause, SearchNode
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase

MOST_NODES = 60


class PropagationScreen(Screen):
    def __init__(self, surroundings: Surroundings, notes: Notes, lang: str) -> None:
        super().__init__(surroundings, f"propagation {notes.text()}", lang, "cd-lesson")
        self._formula = Formula(notes)
        self._steps, self._done = self._formula.steps(), 0
        self._case, self._sheet = Panel("cd-lesson-case"), Panel("cd-lesson-sheet")
        self._buttons = self.choice(self._go, "cd-in-view cd-repeat")
        self._step = Panel("cd-live cd-reveal")
        main = box("cd-stack cd-lesson-main", self._case, self._buttons, self._step)
        self._open(box("cd-lesson-body", main, self._sheet))

    def _go(self, steps: int) -> None:
        self._done = min(max(self._done + steps, 0), len(self._steps))

    def _paint(self) -> None:
        formula, notes, lang = self._formula, self._formula.notes, self.lang
        done = self._steps[: self._done]
        latest = done[-1] if done else []
        self._case.show(views.clues_html(notes, lang, {step.clause.line for step in latest}))
        true = {forced.literal for step in done for forced in step}
        cells = _cells(formula, true, {forced.literal for forced in latest})
        self._sheet.show(sheet_html(notes.deck, notes.holders, cells, lang))
        ended = self._done == len(self._steps)
        onward = Option(-self._done, self.say("reasoner.step.again"))
        if not ended:
            onward = Option(1, self.say("reasoner.step.next"), "cd-primary")
        self._buttons.offer([onward, Option(-1, self.say("reasoner.step.back"), "cd-quiet")])
        html = self._step_html(latest, true) if latest else ""
        if ended or not latest:
            left = len(formula.number) - len(true)
            key = "start" if not ended else "stuck" if left else "full"
            words = Phrase(f"reasoner.step.{key}", clauses=len(formula.clauses), count=left)
            html += views.paragraphs([words], lang)
        self._step.show(tag("div", html, "cd-reply cd-gist"))

    def _step_html(self, step: list[Forced], true: Set[int]) -> Html:
        rule = Phrase(f"proof.rule.{step[0].clause.rule}")
        title = Phrase("reasoner.step.title", number=self._done, of=len(self._steps), rule=rule)
        clauses = (clause_html(self._formula, forced.clause, true, self.lang) for forced in step)
        return tag("p", text(title, self.lang), "cd-verdict") + tag("div", join(clauses), "cd-cnf")


class SearchScreen(NotepadExplorer):
    def __init__(self, surroundings: Surroundings, notes: Notes, lang: str) -> None:
        super().__init__(surroundings, "search", notes, lang)
        self._formula = Formula(notes)
        self._true = {forced.literal for forced in self._formula.propagate()[0]}
        tree = box("cd-stack cd-lesson-main", self._answer)
        sheet = box("cd-stack cd-lesson-sheet", self._sheet)
        self._open(self._case, box("cd-lesson-body", tree, sheet))

    def _paint(self) -> None:
        formula, notes, lang = self._formula, self._notes, self.lang
        self._case.show(views.clues_html(notes, lang))
        self._answer.show("")
        cells = _cells(formula, self._true)
        if self._spot:
            cells.setdefault(self._spot, Cell("maybe"))
        self._paint_sheet(cells, "exercise.suppose.how")
        supposed = formula.number[self._spot] if self._spot else 0
        if {supposed, -supposed} & self._true:
            self._answer.show(views.paragraphs([Phrase("exercise.suppose.known")], lang))
            return
        root = formula.search(self._true, supposed, MOST_NODES)
        if root.solution is None:
            outcome = Phrase("reasoner.tree.refuted", fact=formula.words(-supposed))
            found = Html()
        else:
            outcome = Phrase("reasoner.tree.fits")
            allowed = Example(formula.layout(root.solution), caption=Phrase("reasoner.allowed"))
            found = views.examples_html([allowed], notes, lang)
            found = views.folded(Phrase("reasoner.tree.see_cards"), found, lang)
        tree = tag("div", tag("ul", self._branch(root)), "cd-tree", tabindex=0)
        said = views.paragraphs([outcome], lang, "cd-gist")
        self._answer.show(tag("div", said + tree + found, "cd-reply"))

    def _branch(self, node: SearchNode, second: bool = False) -> Html:
        formula, lang = self._formula, self.lang
        title = Phrase("reasoner.tree.start")
        if node.supposed:
            key = "instead" if second else "suppose"
            title = Phrase(f"reasoner.tree.{key}", fact=formula.words(node.supposed))
        html = tag("b", text(title, lang))
        if node.forced:
            html += tag("span", text(Phrase("reasoner.tree.marks", count=len(node.forced)), lang))
        state = "clash" if node.clash else "" if node.below else "fits"
        if node.clash:
            _, rule, line = node.clash
            broken = Phrase(f"reasoner.tree.broken.{'clue' if line else rule}", number=line)
            html += tag("strong", text(broken, lang))
        elif not node.below:
            html += tag("strong", text(Phrase("reasoner.tree.all_true"), lang))
        below = join((self._branch(child, n > 0) for n, child in enumerate(node.below)))
        label = tag("div", html, state and f"cd-tree-{state}")
        return tag("li", label + (tag("ul", below) if below else ""))


def clause_html(formula: Formula, clause: RuleClause, true: Set[int], lang: str) -> Html:
    """Each literal as its number and in words. Those that are false are struck out."""
    parts = (
        tag(
            "s" if -literal in true else "mark",
            tag("code", str(literal)) + " " + text(formula.words(literal), lang),
        )
        for literal in clause.literals
    )
    return tag("p", join(parts, " " + text(Phrase("reasoner.or"), lang) + " "))


def _cells(formula: Formula, true: Iterable[int], new: Set[int] = frozenset()) -> dict[Spot, Cell]:
    facts = ((formula.fact(literal), literal in new) for literal in true)
    return {
        (card, holder): Cell(mark_of(has), flag="new" if is_new else "")
        for (card, holder, has), is_new in facts
    }
