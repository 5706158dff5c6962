"""A broken-off game in words."""

from collections.abc import Iterable

from cluedose.matches.referee import Orders, Report
from cluedose.words import Listing, Phrase

SLOW_FAULTS = ("stuck", "died", "endless")  # each costs seconds


def fault_words(report: Report, orders: Orders, seated: Iterable[int]) -> list[Phrase]:
    """What happened and, if that is known, on which line."""
    kind, turn = report["fault"], report["turn"]
    bot = None if report["bot"] is None else orders.entrants[report["bot"]]
    playing = (orders.entrants[n].name for n in sorted(seated) if n not in report.get("wrong", ()))
    what = Phrase(
        f"arena.fault.{'lost' if kind == 'died' and bot is None else kind}",
        bot=bot and bot.name,
        when=Phrase("arena.on_turn" if turn else "arena.at_start", turn=turn),
        turn=turn,
        cause=report.get("cause"),
        seconds=f"{report.get('seconds', orders.patience):g}",
        playing=Listing(dict.fromkeys(playing)),
    )
    if not (bot and report.get("where")):
        return [what]
    file, line, method = report["where"]
    code = bot.line(file, line or 0).strip()[:200]
    key = "arena.where" if not code else f"arena.where_{'top' if method == '<module>' else 'code'}"
    return [what, Phrase(key, line=line, method=method, code=code)]
