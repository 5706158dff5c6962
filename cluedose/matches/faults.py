"""A broken-off game in words."""

from collections.abc import Iterable

from cluedose.matches.entrants import Entrant
from cluedose.matches.referee import MatchSettings, Report
from cluedose.pupil_code.calls import MOST_GIGABYTES, CodeFault
from cluedose.words import Listing, Phrase

SLOW_FAULTS = ("stuck", "died", "endless")  # each costs seconds


def fault_words(report: Report, settings: MatchSettings, seated: Iterable[int]) -> list[Phrase]:
    """What happened and, if that is known, on which line."""
    turn = report["turn"]
    if report["fault"] == "endless":
        playing = (settings.entrants[n].name for n in sorted(seated) if n not in report["wrong"])
        return [Phrase("arena.fault.endless", turn=turn, playing=Listing(dict.fromkeys(playing)))]
    fault, bot = report["details"], settings.entrants[report["bot"]]
    what = Phrase(
        f"arena.fault.{fault.kind if fault.kind in ('waits', 'memory') else report['fault']}",
        bot=bot.name,
        when=Phrase("arena.on_turn" if turn else "arena.at_start", turn=turn),
        cause=fault.cause,
        seconds=f"{fault.seconds:g}",
        most=MOST_GIGABYTES,
    )
    return [what, *_where(fault, bot)]


def refusal_words(report: Report, settings: MatchSettings) -> list[Phrase]:
    """A sentence for each statement in a bot's file that was refused and skipped."""
    said = []
    for number, fault in report.get("refused", ())[:3]:
        bot = settings.entrants[number]
        said.append(Phrase("arena.skipped", bot=bot.name, code=bot.line(fault), cause=fault.cause))
    return said


def _where(fault: CodeFault, bot: Entrant) -> list[Phrase]:
    if not fault.line:
        return []
    code, place = bot.line(fault), "top" if fault.function == "<module>" else "code"
    key = f"arena.where_{place}" if code else "arena.where"
    return [Phrase(key, line=fault.line, method=fault.function, code=code)]
