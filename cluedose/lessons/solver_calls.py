"""What a pupil's solver did, seen from outside: its calls, and the tree that they make.

The solver is run as it stands. The search is taken to be the function that calls itself, or else
the calls of `propagate`, which is all that shows of a solver that keeps a stack of its own.
"""

import sys
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons.questions.propositions import Formula, RuleClause, SearchNode
from cluedose.lessons.questions.pupil_code import WorkOnScreen, given, short
from cluedose.pupil_code.limits import is_pupils

Solver = Callable[..., Any]
_MOST_CALLS = 2000  # that are kept of each function


@dataclass
class Branch:
    """A box of the search tree. One with none below it has an `ending`."""

    supposed: list[int]
    marks: int = 0  # that followed from it
    ending: str = ""  # "clash", "fits", or a solver's mistake: "gave_up" or "unfinished"
    clash: RuleClause | None = None
    below: list["Branch"] = field(default_factory=list)


@dataclass
class _SolverCall:
    facts: set[int]  # as they were when it began
    parent: "_SolverCall | None"
    result: set[int] | None = None
    below: list["_SolverCall"] = field(default_factory=list)


def branch_of(node: SearchNode) -> Branch:
    """Return the tree of our own search."""
    ending = "clash" if node.clash else "" if node.below else "fits"
    below = [branch_of(child) for child in node.below]
    return Branch(
        [node.supposed] if node.supposed else [], len(node.forced), ending, node.clash, below
    )


def as_defined_now(function: Solver) -> Solver:
    """Return what has the function's name now, since its cell may have been run again."""
    names = getattr(function, "__globals__", {})
    newest: Solver = names.get(getattr(function, "__name__", ""), function)
    return newest if callable(newest) else function


@contextmanager
def hearing_calls(hear: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    before = sys.getprofile()
    sys.setprofile(hear)
    try:
        yield
    finally:
        sys.setprofile(before)


def solution_in(returned: Any) -> set[int] | None:
    """Return the literals that a solver gave, or None for a clash. Anything else is refused."""
    if returned is None:
        return None
    if (literals := _literals_of(given(returned, object, ""))) is None:
        raise CluedoseError("reasoner.not_facts", thing=short(returned))
    return literals


def _literals_of(value: object) -> set[int] | None:
    if isinstance(value, Set | list | tuple) and all(type(item) is int for item in value):
        return set(value)
    return None


class PupilsSearch:
    """Runs the solver once. `found` is what it returned, and `root` is the tree of its search."""

    def __init__(self, solver: Solver, formula: Formula, facts: Set[int], lang: str) -> None:
        self._formula, self._literals = formula, {*formula.number.values()}
        self._literals |= {-box for box in self._literals}
        self._calls: dict[CodeType, list[_SolverCall]] = {}
        self._running: dict[CodeType, list[_SolverCall | None]] = {}
        clauses = [list(clause.literals) for clause in formula.clauses]

        def run(_: object) -> Any:
            with hearing_calls(self._hear):
                return solver(clauses, set(facts))

        self.found = solution_in(WorkOnScreen(solver, lang).run(run))
        first = self._first_call(solver) or _SolverCall(set(facts), None, self.found)
        self.root = self._branch(first, sorted(facts))

    def _hear(self, frame: FrameType, event: str, returned: Any) -> None:
        code = frame.f_code
        if event not in ("call", "return") or code.co_name[0] == "<" or not is_pupils(frame):
            return
        calls, running = self._calls.setdefault(code, []), self._running.setdefault(code, [])
        if event == "return":
            if running and (ended := running.pop()):
                ended.result = _literals_of(returned)
            return
        is_step_of_propagation = code.co_name == "propagate" and running
        if len(calls) >= _MOST_CALLS or is_step_of_propagation:
            running.append(None)
            return
        arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        calls.append(_SolverCall(self._facts_in(arguments), running[-1] if running else None))
        running.append(calls[-1])

    def _facts_in(self, arguments: list[Any]) -> set[int]:
        """A supposition may come among the facts, or as one more clause."""
        facts: set[int] = set()
        for argument in arguments:
            if isinstance(argument, Set):
                facts |= _literals_of(argument) or set()
            elif isinstance(argument, list):
                for clause in argument[len(self._formula.clauses) :]:
                    facts |= _literals_of(clause) or set()
        return facts & self._literals

    def _first_call(self, solver: Solver) -> _SolverCall | None:
        """Return the root of the search, with the calls that it led to below it."""
        own_first = sorted(self._calls, key=lambda code: code != getattr(solver, "__code__", None))
        for calls in (self._calls[code] for code in own_first):
            if any(call.parent and call.facts != call.parent.facts for call in calls):
                for call in calls:
                    if call.parent:
                        call.parent.below.append(call)
                return calls[0]
        calls = next((self._calls[c] for c in self._calls if c.co_name == "propagate"), [])
        for number, call in enumerate(calls):
            earlier = (one for one in calls[:number][::-1] if one.result is not None)
            if parent := next((one for one in earlier if one.facts < call.facts), None):
                parent.below.append(call)
        return calls[0] if len(calls) > 1 else None

    def _branch(self, call: _SolverCall, supposed: list[int]) -> Branch:
        forced, clash = self._formula.propagate(call.facts)
        branch = Branch(supposed)
        for child in call.below:
            new = child.facts - call.facts
            guessed = new if len(new) == 1 else new - {step.literal for step in forced}
            branch.marks = branch.marks if branch.below else len(new - guessed)
            branch.below.append(self._branch(child, sorted(guessed, key=abs)))
        if call.below:
            return branch
        if call.result is None:
            branch.clash, branch.ending = clash, "clash" if clash else "gave_up"
        else:
            branch.marks = len(call.result - call.facts)
            branch.ending = "fits" if self.is_solution(call.result) else "unfinished"
        return branch

    def is_solution(self, literals: Set[int]) -> bool:
        is_consistent = not any(-literal in literals for literal in literals)
        clauses = self._formula.clauses
        return is_consistent and not any(literals.isdisjoint(one.literals) for one in clauses)
