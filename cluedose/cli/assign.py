"""`cluedose assign FILE.ipynb`: the pupils' copy of a teacher's notebook, or one to begin with."""

import argparse
import os
from pathlib import Path

from cluedose.cli.arena import need_folder_of
from cluedose.errors import CluedoseError
from cluedose.lessons.course import lessons
from cluedose.notebook_files import TEMPLATE, copy_to_edit, path_of
from cluedose.school.marking.assignment import read_assignment
from cluedose.school.marking.pupils_copy import PupilsNotebook
from cluedose.store.files import write_whole
from cluedose.words import Listing, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument

    def path(typed: str) -> Path:
        return Path(typed).expanduser()

    add("file", metavar="FILE.ipynb", type=path, help=say(lang, "assignment.help.file"))
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--new", metavar="LESSON", nargs="?", const="", help=say(lang, "assignment.help.new"))
    one_of("--out", metavar="FILE.ipynb", type=path, help=say(lang, "assignment.help.out"))
    add("--force", action="store_true", help=say(lang, "assignment.help.force"))


def run(args: argparse.Namespace) -> int:
    file, lang = args.file, args.lang
    if args.new is not None:
        _begin(file, args.new, lang)
        return 0
    if not file.is_file():
        raise CluedoseError("assignment.no_notebook", file=file)
    out = args.out or file.with_name(say(lang, "assignment.pupils_file", name=file.stem) + ".ipynb")
    if out.exists() and out.samefile(file):
        raise CluedoseError("assignment.same_file")
    _check_place(out)
    if os.path.lexists(out) and not args.force:
        raise CluedoseError("worksheets.exists", path=out)
    assignment = read_assignment(file, lang)
    copy = PupilsNotebook(assignment)
    write_whole({out: copy.data})
    print(say(lang, "assignment.exercises"))
    for exercise in assignment.lesson.exercises:
        print(f"  {exercise.label} {exercise.title_in(lang)}")
    for note in copy.notes:
        print(note.say(lang))
    print(say(lang, "assignment.written", out=out, file=file))
    return 0


def _begin(file: Path, lesson: str, lang: str) -> None:
    """Not even `--force` writes over a teacher's own notebook."""
    files = {one.name: one.file for one in lessons()}
    if lesson and lesson not in files:
        raise CluedoseError("exercise.no_such", name=lesson, known=Listing(files, "or"))
    _check_place(file)
    if os.path.lexists(file):
        raise CluedoseError("assignment.exists", file=file)
    write_whole({file: copy_to_edit(path_of(files.get(lesson, TEMPLATE), lang))})
    print(say(lang, "assignment.begun", file=file, folder=file.parent))


def _check_place(file: Path) -> None:
    if file.suffix.lower() != ".ipynb" or file.is_dir():
        raise CluedoseError("assignment.not_ipynb", file=file)
    need_folder_of(file)
