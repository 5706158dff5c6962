"""The result of a match or a tournament as a table."""

from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import standalone


def standings_html(
    rows: list[list[str]],
    remarks: list[str],
    faults: list[str],
    lang: str,
    words: int = 1,
    caption: str = "",
) -> str:
    parts = [
        (tag("p", tag("b", text(caption))) if caption else ""),
        table_html(rows, words),
    ]
    parts += (tag("p", text(line), "cd-small") for line in remarks)
    parts += (tag("p", text(line), "cd-standings-fault") for line in faults)
    return standalone(tag("div", join(parts), "cd-standings"), lang)


def table_html(rows: list[list[str]], words: int = 1) -> Html:
    """The first row is the headings. So many columns hold `words`, and the rest hold figures."""

    def row(cells: list[str], scope: str) -> Html:
        names = (tag("th", text(c), "cd-standings-words", scope=scope) for c in cells[:words])
        figures = (
            tag("th", text(c), scope=scope) if scope == "col" else tag("td", text(c))
            for c in cells[words:]
        )
        return tag("tr", join((*names, *figures)))

    head, body = row(rows[0], "col"), join(row(cells, "row") for cells in rows[1:])
    return tag("table", tag("thead", head) + tag("tbody", body))
