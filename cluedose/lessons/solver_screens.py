"""Two pictures of a SAT solver at work: propagation a step at a time, and the search as a tree."""

from collections.abc import Iterable, Iterator, Set
from itertools import count

from cluedose.engine.marks import Cell, Spot, mark_of
from cluedose.engine.notes.entries import Notes
from cluedose.errors import CluedoseError
from cluedose.lessons import views
from cluedose.lessons.explorers import NotepadExplorer
from cluedose.lessons.questions.base import Example
from cluedose.lessons.questions.propositions import Forced, Formula, RuleClause
from cluedose.lessons.questions.pupil_code import Stop, why_not_shown
from cluedose.lessons.solver_calls import Branch, PupilsSearch, Solver, as_defined_now, branch_of
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.sheet import sheet_html
from cluedose.pupil_code.calls import CodeFault
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Listing, Phrase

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
    """With a `solver` it draws what that one does, right or wrong, and otherwise our own search."""

    def __init__(
        self, surroundings: Surroundings, notes: Notes, lang: str, solver: Solver | None = None
    ) -> None:
        super().__init__(surroundings, "own search" if solver else "search", notes, lang)
        self._formula, self._solver = Formula(notes), solver
        self._true = {forced.literal for forced in self._formula.propagate()[0]}
        self._search: Html | None = None  # Other screens repaint this one, and a search is slow.
        tree = box("cd-stack cd-lesson-main", self._answer)
        sheet = box("cd-stack cd-lesson-sheet", self._sheet)
        self._open(self._case, box("cd-lesson-body", tree, sheet))

    def _pick(self, spot: Spot) -> None:
        super()._pick(spot)
        self._search = None

    def _paint(self) -> None:
        self._case.show(views.clues_html(self._notes, self.lang))
        cells = _cells(self._formula, self._true)
        if self._spot:
            cells.setdefault(self._spot, Cell("maybe"))
        self._paint_sheet(cells, "exercise.suppose.how")
        if self._search is None:
            self._answer.show("")
            self._search = self._search_html()
        self._answer.show(self._search)

    def _search_html(self) -> Html:
        formula, lang = self._formula, self.lang
        supposed = formula.number[self._spot] if self._spot else 0
        if {supposed, -supposed} & self._true:
            return views.paragraphs([Phrase("exercise.suppose.known")], lang)
        if self._solver is None:
            root = formula.search(self._true, supposed, MOST_NODES)
            return self._outcome_html(branch_of(root), "", supposed, root.solution)
        facts = {supposed} if supposed else set()
        try:
            search = PupilsSearch(as_defined_now(self._solver), formula, facts, lang)
        except (CodeFault, Stop, CluedoseError) as trouble:
            return views.paragraphs([why_not_shown(trouble)], lang, "cd-gist")
        if search.found is None:
            missed = formula.solution(facts)
            return self._outcome_html(search.root, "missed" if missed else "", supposed, missed)
        is_right = search.is_solution(search.found) and facts <= search.found
        found = search.found if is_right else None
        return self._outcome_html(search.root, "" if is_right else "no_solution", supposed, found)

    def _outcome_html(
        self, root: Branch, mistake: str, supposed: int, solution: Set[int] | None
    ) -> Html:
        formula, lang, cards = self._formula, self.lang, Html()
        if mistake:
            outcome = Phrase(f"reasoner.tree.{mistake}")
        elif solution is None:
            outcome = Phrase("reasoner.tree.refuted", fact=formula.words(-supposed))
        else:
            outcome = Phrase("reasoner.tree.fits")
        if solution is not None:
            allowed = Example(formula.layout(solution), caption=Phrase("reasoner.allowed"))
            cards = views.examples_html([allowed], self._notes, lang)
            cards = views.folded(Phrase("reasoner.tree.see_cards"), cards, lang)
        drawn = count(1)
        tree = tag("div", tag("ul", self._branch_html(root, drawn)), "cd-tree", tabindex=0)
        if (size := next(drawn) - 1) > MOST_NODES:
            tree += views.paragraphs(
                [Phrase("reasoner.tree.cut", most=MOST_NODES, size=size)], lang
            )
        return tag("div", views.paragraphs([outcome], lang, "cd-gist") + tree + cards, "cd-reply")

    def _branch_html(
        self, node: Branch, drawn: Iterator[int], before: Branch | None = None
    ) -> Html:
        """`drawn` counts the boxes, and `before` is the branch that was tried first."""
        is_drawn, lang = next(drawn) <= MOST_NODES, self.lang
        pairs = zip(node.below, [None, *node.below], strict=False)
        below = join(self._branch_html(child, drawn, earlier) for child, earlier in pairs)
        if not is_drawn:
            return Html()
        title = Phrase("reasoner.tree.again" if before else "reasoner.tree.start")
        if node.supposed:
            is_opposite = before and before.supposed == [-literal for literal in node.supposed]
            facts = Listing(map(self._formula.words, node.supposed))
            title = Phrase(f"reasoner.tree.{'instead' if is_opposite else 'suppose'}", fact=facts)
        html = tag("b", text(title, lang))
        if node.marks:
            html += tag("span", text(Phrase("reasoner.tree.marks", count=node.marks), lang))
        if node.clash:
            _, rule, line = node.clash
            broken = Phrase(f"reasoner.tree.broken.{'clue' if line else rule}", number=line)
            html += tag("strong", text(broken, lang))
        elif node.ending:
            html += tag("strong", text(Phrase(f"reasoner.tree.ending.{node.ending}"), lang))
        label = tag("div", html, node.ending and f"cd-tree-{node.ending}")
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
