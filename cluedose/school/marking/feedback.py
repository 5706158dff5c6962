"""A page for each pupil, to hand back: the verdicts, and the counterexample for what was wrong."""

import re
from collections import defaultdict
from collections.abc import Sequence

from anyascii import anyascii

from cluedose.engine.clue_words import tell_clue
from cluedose.lessons.views import paragraphs, reply_html, seats_html
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import styles
from cluedose.school.marking.marks import ExerciseMark, MarkedNotebook
from cluedose.school.marking.tables import SIGNS
from cluedose.words import say

_PAGE = """<!doctype html>
<html lang="{lang}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; \
img-src data:">
<title>{title}</title><style>{style}</style>
<body class="cd-page">{body}</body></html>
"""
_STYLE = """
body.cd-page { max-width: 46em; margin: 0 auto; padding: 1em; overflow-wrap: anywhere; }
body.cd-page h2, body.cd-page h3 { margin: 1.2em 0 .3em; }
.cd-verdict, button { display: none; }
table.cd-figures { border-collapse: collapse; }
.cd-figures th, .cd-figures td { min-width: 1.4em; padding: 3px 8px; border: 1px solid #888; }
.cd-figures .cd-block-top { border-top-width: 3px; }
.cd-figures .cd-block-left { border-left-width: 3px; }
"""


def feedback_pages(marked: Sequence[MarkedNotebook], lang: str) -> dict[str, bytes]:
    """By file name. A page holds one pupil's work, and nothing of anybody else's."""
    by_pupil = defaultdict(list)
    for one in marked:
        by_pupil[one.pupil].append(one)
    pages: dict[str, bytes] = {}
    for notebooks in by_pupil.values():
        name = notebooks[0].name
        stem = re.sub(r"[^\w -]+", "-", name).strip(" -")[:60]
        taken, number = {anyascii(file).casefold() for file in pages}, 1
        file = f"{say(lang, 'marking.feedback.file', name=stem)}.html"
        while anyascii(file).casefold() in taken:
            number += 1
            file = f"{say(lang, 'marking.feedback.file', name=stem)} ({number}).html"
        body = tag("h1", text(name)) + join(_notebook_html(one, lang) for one in notebooks)
        style = styles("pictures") + _STYLE
        page = _PAGE.format(lang=lang, title=str(text(name)), style=style, body=str(body))
        pages[file] = page.encode(errors="replace")
    return pages


def _notebook_html(one: MarkedNotebook, lang: str) -> Html:
    html = Html()
    for lesson in one.lessons:
        marks = [mark for mark in one.marks if mark.exercise in lesson.exercises]
        score = {"passed": sum(mark.passed for mark in marks), "count": len(marks)}
        heading = say(lang, "marking.feedback.lesson", lesson=lesson.heading(lang), **score)
        html += tag("h2", text(heading))
        html += join(_mark_html(mark, lang) for mark in marks)
    return html + paragraphs(one.remarks, lang, "cd-small")


def _mark_html(mark: ExerciseMark, lang: str) -> Html:
    title = f"{SIGNS[mark.outcome]} {mark.exercise.label} {mark.exercise.title_in(lang)}"
    html = tag("h3", text(title)) + tag("p", text(say(lang, f"marking.outcome.{mark.outcome}")))
    if mark.reason and mark.outcome != "untouched" and not (mark.exercise.task and mark.misses):
        html += tag("p", text(mark.reason))
    for miss in mark.misses:
        if miss.asked:
            html += tag("p", tag("b", text(miss.asked, lang)))
        if miss.notes and miss.notes.lines:
            clues = (text(tell_clue(line.entry, miss.notes), lang) for line in miss.notes.lines)
            html += seats_html(miss.notes, lang) + tag("ol", join(tag("li", c) for c in clues))
        html += reply_html(miss.reply, miss.notes, lang)
    return html
