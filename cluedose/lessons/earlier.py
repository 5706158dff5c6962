"""Answers that were saved when an exercise asked something else."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cluedose.lessons.questions.base import Question

# The file of an exercise whose first case was rewritten, and the file that it had before.
REWRITTEN = {
    "cba032026cde2c57a3fb": "c79947e2e795c76ccbe5"
}  # "how many" was 1 × 2 × 3, as is 1 + 2 + 3


def before_rewriting(saved: Any, questions: Sequence[Question]) -> Any:
    """The stars stay. What was typed and marked in the first case was about other cards."""
    pairs = zip(questions, saved["attempts"], strict=True)
    attempts = [{**item, "answer": None} if q.case == 0 else item for q, item in pairs]
    return {**saved, "attempts": attempts, "marks": [mark for mark in saved["marks"] if mark[0]]}


def before_splitting(saved: Any, questions: Sequence[Question]) -> Any:
    """Proofs with only clues between them were once one question. Each gets how that one went."""
    was = [0]  # each question's number then
    for first, second in pairwise(questions):
        was.append(was[-1] + (not (first.steps and second.steps and first.case == second.case)))
    if len(saved["attempts"]) != was[-1] + 1:
        return saved
    old = saved["attempts"]
    attempts = [old[n] if was.count(n) == 1 else {**old[n], "answer": None} for n in was]
    return {**saved, "attempts": attempts, "at": was.index(saved["at"])}
