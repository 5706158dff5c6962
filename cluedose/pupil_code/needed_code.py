"""Picks the statements of a handed-in file that its bot needs, without running any of them."""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from cluedose.pupil_code.program import python_in, without_warnings

CHAMPION = "Champion"

_PLAYS = frozenset({"arena", "tournament", "check", "exercise", "knobs"})
_LOOKS = frozenset({"print", "display", "help"})  # these change nothing that they are given
_DEFINED = re.compile(r"^[ \t]*class +(\w+)|^(?:def +(\w+)|(\w+) *=)", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)


@dataclass
class TopStatement:
    """One at the top level, and what it does with the file's global names."""

    cell: int
    code: ast.stmt | SyntaxError  # or a whole cell that is not Python
    sets: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # what it may alter, such as a list
    uses: set[str] = field(default_factory=set)  # as it runs
    uses_later: set[str] = field(default_factory=set)  # when its functions are called
    changes_later: set[str] = field(default_factory=set)
    classes: list[str] = field(default_factory=list)

    def replaces(self, name: str) -> bool:
        """Whether any earlier value of the name is certain to be gone."""
        plain = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, SyntaxError)
        return name in self.sets and isinstance(self.code, plain) and "." not in self._imported()

    def _imported(self) -> str:
        return "".join(a.name for a in self.code.names) if isinstance(self.code, ast.Import) else ""


def for_script(source: str) -> list[TopStatement]:
    """All of it, except for the matches that it plays and what it does with their results."""
    return _without_matches(list(_statements(0, source)))


def for_notebook(cells: Sequence[str], wanted: str = "") -> list[TopStatement]:
    """What makes the `wanted` class, Champion or the last bot, after running from the top."""
    every = chain.from_iterable(_statements(*numbered) for numbered in enumerate(cells))
    statements = _without_matches(list(every))
    _count_calls_as_changes(statements)
    end = len(statements)
    needed = {n for n, one in enumerate(statements) if "*" in one.sets}
    asked: set[tuple[str, int]] = set()
    names = {wanted} if wanted else _wanted(statements)
    waiting = {(name, end) for name in names}  # a name, and where it is used
    while waiting:
        name, at = waiting.pop()
        asked.add((name, at))
        for n in reversed(range(at)):
            if name in (one := statements[n]).sets | one.changes:
                needed.add(n)
                waiting |= {(used, n) for used in one.uses} - asked
                waiting |= {(used, when) for used in one.uses_later for when in (at, end)} - asked
                if one.replaces(name):
                    break
    return [statements[n] for n in sorted(needed)]


def _wanted(statements: list[TopStatement]) -> set[str]:
    """Champion. Or else the last class that is plainly a bot, and those after it, which may be."""
    if any(CHAMPION in one.sets for one in statements):
        return {CHAMPION}
    wanted: set[str] = set()
    bots = {"Bot", "cluedose.Bot"}
    for one in statements:
        if isinstance(one.code, ast.ClassDef) and bots & set(map(ast.unparse, one.code.bases)):
            bots.add(one.code.name)
            wanted.clear()
        wanted.update(one.classes)
    return wanted


def _statements(cell: int, source: str) -> Iterator[TopStatement]:
    with without_warnings():
        try:
            found = [_described(cell, node) for node in python_in(source).body]
        except SyntaxError as error:
            # It may hold the bot, and then an earlier class must not be entered in its place.
            defined = _DEFINED.findall(source)
            names, classes = set(map("".join, defined)), [name for name, *_ in defined if name]
            found = [TopStatement(cell, error, names, classes=classes)]
    yield from found


def _described(cell: int, node: ast.stmt) -> TopStatement:
    one = TopStatement(cell, node)
    try:
        scope = symtable.symtable(ast.unparse(node), "", "exec")
    except SyntaxError as error:
        error.lineno = node.lineno
        raise
    one.sets = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
    one.uses = _globals_in(scope)
    if isinstance(node, ast.AugAssign):
        one.uses |= one.sets
    if isinstance(node, ast.ImportFrom) and (
        node.names[0].name == "*" or node.module == "__future__"
    ):
        one.sets.add("*")  # any name may come from it
    for inner, in_function in _scopes(scope):
        # A comprehension or a lambda may run now or later.
        one.uses_later |= (names := _globals_in(inner))
        if not in_function:
            one.uses |= names
        elif written := {s.get_name() for s in inner.get_symbols() if s.is_declared_global()}:
            one.changes_later |= written
    changed = set(_changed(node)) & (one.uses | one.uses_later)
    one.changes_later |= changed
    one.changes = set() if isinstance(node, _DEFINITIONS) else changed
    found = (n for n in ast.walk(node) if isinstance(n, ast.ClassDef) and n.name in one.sets)
    one.classes = [n.name for n in sorted(found, key=lambda n: n.lineno)]
    return one


def _globals_in(scope: symtable.SymbolTable) -> set[str]:
    in_class = isinstance(scope, symtable.Class)  # where `x = x` reads the global
    symbols = scope.get_symbols()
    return {s.get_name() for s in symbols if s.is_referenced() and (in_class or s.is_global())}


def _scopes(
    scope: symtable.SymbolTable, in_function: bool = False
) -> Iterator[tuple[symtable.SymbolTable, bool]]:
    for inner in scope.get_children():
        unnamed = re.fullmatch(r"<?(lambda|genexpr|(list|set|dict)comp)>?", inner.get_name())
        inside = in_function or (isinstance(inner, symtable.Function) and not unnamed)
        yield inner, inside
        yield from _scopes(inner, inside)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """x in `x.a = 1`, `x[0] = 1`, `x.append(1)` and `shuffle(x)`."""
    for node in ast.walk(statement):
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                yield from _roots([node])
            case ast.Expr(ast.Call(ast.Name(id=name))) if name in _LOOKS:
                pass
            case ast.Expr(ast.Call(called, given)):
                yield from _roots([called, *given])


def _roots(nodes: Iterable[ast.expr]) -> Iterator[str]:
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            yield node.id


def _count_calls_as_changes(statements: list[TopStatement]) -> None:
    """A call changes what its function changes, but no module, class or function that it names."""
    fixed: set[str] = set()
    effects: dict[str, set[str]] = {}
    for one in statements:
        if isinstance(one.code, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
            fixed |= one.sets
        if isinstance(one.code, _FUNCTIONS):
            called = (effects.get(name, ()) for name in one.uses_later)
            effects[one.code.name] = one.changes_later.union(*called) - fixed
        elif isinstance(one.code, ast.stmt):
            one.changes -= fixed - set(_assigned_to(one.code))
            one.changes.update(*(effects.get(name, ()) for name in one.uses))


def _assigned_to(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                yield from _roots([node])
            case ast.Call(ast.Name(id="setattr"), [target, *_]):
                yield from _roots([target])


def _without_matches(statements: list[TopStatement]) -> list[TopStatement]:
    # The names that start a match or a check, and those that hold its result.
    playing = {name for one in statements for name in _imported_plays(one)}
    kept: list[TopStatement] = []
    known: set[str] = set()
    for one in statements:
        nodes = ast.walk(one.code) if isinstance(one.code, ast.stmt) else ()
        plays = (one.uses | one.uses_later) & playing or any(map(_is_our_match, nodes))
        if plays and not isinstance(one.code, ast.ClassDef):
            if not isinstance(one.code, _FUNCTIONS):
                playing |= one.sets - known
                continue
            playing |= one.sets
        else:
            playing = playing - one.sets | _imported_plays(one)
        kept.append(one)
        known |= one.sets
    return kept


def _imported_plays(one: TopStatement) -> set[str]:
    if not (isinstance(one.code, ast.ImportFrom) and str(one.code.module).startswith("cluedose")):
        return set()
    named = {alias.asname or alias.name for alias in one.code.names if alias.name in _PLAYS}
    return set(_PLAYS) if "*" in one.sets else named


def _is_our_match(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr="arena" | "tournament")):
            return True
        case ast.Call(ast.Attribute(attr=name) as called) if name in _PLAYS:
            return bool({"cluedose", "lessons"}.intersection(_roots([called])))
    return False
