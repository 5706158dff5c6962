"""The result of a match as a table."""

from cluedose.bots.arena.results import Match, summary, table_rows, warnings
from cluedose.pictures.page import standalone, tag, text


def standings_html(match: Match, lang: str) -> str:
    headings, *rows = table_rows(match, lang)
    head = tag("tr", "".join(tag("th", text(heading), scope="col") for heading in headings))
    body = "".join(
        tag("tr", tag("th", text(name), scope="row") + "".join(tag("td", text(c)) for c in cells))
        for name, *cells in rows
    )
    parts = [tag("table", tag("thead", head) + tag("tbody", body))]
    parts += (tag("p", text(line), "cd-small") for line in summary(match, lang))
    parts += (tag("p", text(line), "cd-standings-fault") for line in warnings(match, lang))
    return standalone(tag("div", "".join(parts), "cd-standings"), lang)
