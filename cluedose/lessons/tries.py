"""Every answer that a pupil has given to an exercise, and what the answers say of the pupil."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cluedose.lessons.questions.base import Answer

# A remark is neither right nor wrong, such as a proof with a clue to spare.
TryVerdict = Literal["right", "wrong", "remark", "solution"]
# Right at once, right after misses, solution seen, at work, untouched.
State = Literal["right", "missed", "solution", "working", "untouched"]
VERDICTS: dict[bool | None, TryVerdict] = {True: "right", False: "wrong", None: "remark"}
MOST_TRIES = 20  # for each question
_TOO_SOON = 4  # seconds: no time to read why the answer before was wrong
_LONG_SILENCE, _GONE = 180, 1800  # seconds


class Tried(NamedTuple):
    question: int  # from 0
    answer: Answer | None  # None for a look at the solution, or if version 1 did not keep it
    verdict: TryVerdict
    time: float  # seconds since 1970, or 0 if version 1 did not keep it
    restarts: int = 0  # how often "Start over" had been pressed


def with_try(tries: Sequence[Tried], new: Tried) -> list[Tried]:
    """A question keeps its first tries, its latest, and the first with each verdict."""
    if tries and tries[-1]._replace(time=new.time) == new:
        return list(tries)  # a double tap
    kept = [*tries, new]
    same = [n for n, tried in enumerate(kept) if tried.question == new.question]
    if len(same) > MOST_TRIES:
        verdicts = [kept[n].verdict for n in same]
        later = range(MOST_TRIES // 2, len(same))
        del kept[next(same[n] for n in later if verdicts[n] in verdicts[:n])]
    return kept


def question_state(tries: Iterable[Tried]) -> State:
    """How one question went the first time. Starting over does not improve it."""
    verdicts = []
    for tried in tries:
        if tried.verdict == "solution":
            return "solution"
        if tried.verdict == "right":
            return "missed" if "wrong" in verdicts else "right"
        verdicts.append(tried.verdict)
    return "working" if verdicts else "untouched"


def in_earnest(tries: Iterable[Tried]) -> list[Tried]:
    """Without those made with the answer known, to see what the other buttons say."""
    kept, settled = [], set()
    for tried in tries:
        if (key := (tried.question, tried.restarts)) not in settled:
            kept.append(tried)
        if tried.verdict in ("right", "solution"):
            settled.add(key)
    return kept


def only_tapping(exercises: Iterable[Sequence[Tried]]) -> bool:
    """Whether three of the last ten tries came too soon after a miss. Give each exercise's."""
    timed = []
    for tries in exercises:
        missed_at: dict[int, float] = {}
        for tried in in_earnest(tries):
            before = missed_at.pop(tried.question, 0)
            timed.append((tried.time, bool(before) and tried.time - before < _TOO_SOON))
            if tried.verdict == "wrong":
                missed_at[tried.question] = tried.time
    return sum(hasty for _, hasty in sorted(timed)[-10:]) >= 3


def seems_stuck(exercises: Iterable[Sequence[Tried]], now: float) -> bool:
    """Whether the latest question was missed three times, or missed and then left for minutes."""
    tries = max(filter(None, map(in_earnest, exercises)), key=lambda ts: ts[-1].time, default=[])
    if not tries or (last := tries[-1]).verdict in ("right", "solution"):
        return False
    misses = sum((t.question, t.restarts) == (last.question, last.restarts) for t in tries)
    return now - last.time < _GONE and (misses >= 3 or now - last.time > _LONG_SILENCE)
