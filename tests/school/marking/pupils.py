"""Lesson notebooks as pupils leave them."""

import json
from copy import deepcopy

from cluedose.lessons.course import lessons
from cluedose.lessons.questions.task_list import task
from cluedose.notebook_files import cells_of, path_of
from cluedose.school.marking.course import notes_of
from tests.lessons.course import lesson, run


class PupilsCopy:
    def __init__(self, number, lang="en"):
        self.cells = deepcopy(cells_of(path_of(lesson(number), lang)))

    def cell(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def write(self, name, code):
        """In place of the dots."""
        assert "..." in self.cell(name)["source"]
        self.cell(name)["source"] = self.cell(name)["source"].replace("...", code)
        return self

    def add(self, code, at=None):
        cell = {"cell_type": "code", "metadata": {}, "source": code, "outputs": []}
        self.cells.insert(len(self.cells) if at is None else at, cell)
        return self

    def answer(self, name, *steps):
        """Run the cell, take steps in its session, and keep what Jupyter would save."""
        screen = run(self.cell(name)["source"], {})
        for step in steps:
            screen.session.act(step, screen.session)
        output = {"output_type": "display_data", "metadata": {}, "data": screen._saved_output()}
        self.cell(name)["outputs"] = [output]
        return screen

    def save(self, file):
        notebook = {"cells": self.cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        file.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")
        return file


def solve_the_rest(session, first=0):
    for number, question in enumerate(session.questions[first:], first):
        session.go_to(number)
        if not session.settled:
            session.answer(question.solve())


def miss(session):
    question = session.question
    answers = [("12345",)] + [(option.key,) for row in question.rows for option in row]
    fitting = filter(question.accepts, answers)
    session.answer(next(answer for answer in fitting if question.judge(answer).right is False))


def look(session):
    session.give_up()


def start_over(session):
    session.start_over()


def with_model_solutions(number, lang="en"):
    """Each stands in place of the cell's own code, above its `check` line."""
    copy = PupilsCopy(number, lang)
    (exercises,) = (one.exercises for one in lessons() if one.name == str(number))
    for one in exercises:
        if one.task:
            model = task(one.task, None, notes_of(one)).model()
            cell = copy.cell(one.cell)
            checking = cell["source"][cell["source"].rindex("check(") :]
            cell["source"] = f"{model.replace('def fits(', f'def {one.work}(')}\n{checking}"
    return copy
