"""A handed-in script or notebook as an entrant. Its code is not run here."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from cluedose.errors import CluedoseError
from cluedose.matches.entrants import Entrant
from cluedose.pupil_code.handed_in import SCRIPT, Delivery, HandedIn, code_in, read_cells
from cluedose.pupil_code.needed_code import CHAMPION, for_notebook, for_script
from cluedose.pupil_code.program import NOT_PYTHON, Program, compiled
from cluedose.pupil_code.pupil_names import Submission

_BOT = re.compile(rf"\bclass +\w+\([^)]*\bBot\b|\bdef +choose\(\s*self|\b{CHAMPION}\b")


def may_hold_a_bot(one: HandedIn) -> bool:
    try:
        return any(map(_BOT.search, code_in(read_cells(one))))
    except CluedoseError:
        return False


def imported_by(one: HandedIn) -> set[PurePosixPath]:
    """The paths that the modules which a file imports would have beside it."""
    names = re.findall(r"(?m)^\s*(?:from|import) +(\w+)", "\n".join(code_in(read_cells(one))))
    return {one.path.with_name(name + SCRIPT) for name in names} - {one.path}


def enter_file(
    submission: Submission, delivery: Delivery, rivals: Collection[HandedIn], wanted: str = ""
) -> Entrant:
    """The bot is the class `wanted`, or else Champion or the file's last bot."""
    one = submission.handed_in
    cells = code_in(read_cells(one))
    beside = delivery.beside(one, "\n".join(cells), rivals, submission.own_folder)
    program = Program(one.path.name, cells, beside)
    statements, cell = [], 0
    try:
        is_plain_script = one.kind == SCRIPT and len(cells) == 1
        needed = for_script(cells[0]) if is_plain_script else for_notebook(cells, wanted)
        for statement in needed:
            cell = statement.cell
            if isinstance(statement.code, SyntaxError):
                raise statement.code
            statements += compiled(cells, cell, [statement.code])
    except SyntaxError as error:
        line = error.lineno or 1
        code = program.line(cell, line)
        raise CluedoseError("tournament.syntax", line=line, cause=error.msg, code=code) from None
    except NOT_PYTHON:
        raise CluedoseError("tournament.not_python") from None
    return Entrant(
        submission.name,
        program=program,
        statements=tuple(statements),
        wanted=wanted,
        classes=tuple(name for statement in needed for name in statement.classes),
    )
