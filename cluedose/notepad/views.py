"""The middle of the notepad as HTML: the news, a clash, the history, hints and advice."""

from collections.abc import Iterable, Iterator
from functools import partial

from cluedose.engine.deduction.advice import RatedSuggestion, shown_by_me
from cluedose.engine.deduction.clashes import Clash
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.proofs import why_they_clash
from cluedose.engine.deduction.repairs import Repair
from cluedose.engine.notes.entries import Entry, Holding, Notes, Suggestion, written
from cluedose.engine.rules.cards import ENVELOPE, Deck
from cluedose.engine.rules.telling import tell_entry
from cluedose.errors import CluedoseError
from cluedose.notepad.controls import command, said
from cluedose.notepad.findings import Findings
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.proof import played_html
from cluedose.words import Listing, Phrase, number, percent

REPAIRS_IN_VIEW = 3
MOST_HISTORY = 500  # lines; older ones are still in the text


def _labels(cards: Iterable[str], deck: Deck, lang: str) -> Html:
    return text(", ".join(deck.label(card, lang) for card in cards))


def _left_out(why: Phrase | None, lang: str) -> Html:
    return tag("p", text(why, lang), "cd-small") if why else Html()


def _bar(share: float) -> str:
    return f"--cd-share:{share:.0%}"


def news_html(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    return (
        _question(notepad, session, lang)
        if notepad.journal.doubts
        else _findings(notepad, session, lang)
    )


def _question(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    """Asks about the first line in doubt, with a button for each answer."""
    doubt, *more = notepad.journal.doubts
    html = said("p", "understood.doubt", lang, "cd-doubt", line=doubt.line, why=doubt.cause)
    buttons = Html()
    for answer in notepad.journal.answers(doubt):
        press = partial(session.act, OpenNotepad.answer, doubt.line, answer)
        buttons += command(f"as_{answer}", press, lang, about=doubt.line)
    if doubt.of_set_up:
        html += said("p", "understood.read_as", lang, players=Listing(notepad.notes.players))
        buttons += command("mend_set_up", partial(session.set_up, same_game=True), lang)
    buttons += command("mend_text", partial(session.act, OpenNotepad.turn_to, "text"), lang)
    html += tag("div", buttons, "cd-settle")
    if more:
        html += said("p", "understood.more", lang, "cd-small", count=len(more))
    return html + said("p", "understood.answer_first", lang, "cd-small")


def understood_html(notepad: OpenNotepad, lang: str) -> Html:
    rows = Html()
    for line in notepad.journal.understood[:MOST_HISTORY]:
        told = tag("code", text(line.text[:300])) + tag("span", text(line.meaning, lang))
        rows += tag("li", told, "cd-doubt" if line.doubtful else "", value=line.line)
    left_out = len(notepad.journal.understood) - MOST_HISTORY
    return tag("ol", rows) + (
        said("p", "history.left_out", lang, count=left_out) if left_out > 0 else ""
    )


def _findings(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    findings = notepad.findings
    if findings.clash:
        return _clash(findings, findings.clash, session, lang)
    if findings.too_hard:
        return tag("p", text(findings.too_hard, lang))
    if notepad.help == "hints":
        return _hint(notepad, lang)
    return _envelope(notepad, session, lang) + _newly_known(findings, lang)


def _envelope(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    known, deck = notepad.findings.known, notepad.notes.deck
    envelopes, slots = notepad.findings.envelopes, Html()
    for kind, cards in deck.kinds.items():
        left = [card for card in cards if known.verdict(card) != "lacks"]
        if len(left) == 1:
            css = f"cd-found {icon_class(left[0], deck.theme)}"
            why = partial(session.act, OpenNotepad.why, (left[0], ENVELOPE))
            slots += button(deck.label(left[0], lang), ["why", left[0]], why, css)
        else:
            count = said("small", "news.left", lang, count=len(left))
            slots += tag(
                "span", text(deck.kind_name(kind).say(lang, "label")) + count, "cd-unfound"
            )
    slots = tag("div", slots, "cd-slots")
    if envelopes.number == 1:
        title = "news.solved" if notepad.notes.me is None or notepad.over else "news.accuse_now"
        return tag("div", said("h2", title, lang) + slots, "cd-solved")
    if not envelopes.exact:
        return said("p", "news.at_most", lang, count=envelopes.number) + slots
    html = said("h3", "news.envelopes", lang, count=envelopes.number) + slots
    if notepad.help == "chances":
        rows = Html()
        for trio, share in envelopes.likeliest:
            inner = tag("span", _labels(trio, deck, lang)) + tag("b", percent(share, lang))
            rows += tag("li", inner, "cd-filled", style=_bar(float(share)))
        html += tag(
            "ol", rows, "cd-likeliest", aria_label=Phrase("notepad.news.likeliest").say(lang)
        )
    return html


def _newly_known(findings: Findings, lang: str) -> Html:
    notes = findings.notes
    if not any(isinstance(x.entry, Suggestion) for x in notes.lines) and not findings.new:
        return Html()
    told = join(
        (
            tag("b" if entry.has else "span", text(tell_entry(entry, notes), lang))
            for entry in _worth_telling(findings)
        ),
        " ",
    )
    if not told and findings.envelopes.number == 1:
        return Html()
    if not told:
        return said("p", "news.nothing", lang, "cd-newly", line=findings.touched)
    return tag("p", said("i", "news.new", lang, line=findings.touched) + " " + told, "cd-newly")


def _worth_telling(findings: Findings) -> Iterator[Holding]:
    """Cards found come first. That a found card is nowhere else goes without saying."""
    notes, new = findings.notes, findings.new
    found = {fact.card for fact in new if fact.has}
    for has in (True, False):
        for holder in (ENVELOPE, *notes.holders[:-1]):
            cards = [card for card in notes.deck.cards if Fact(card, holder, has) in new]
            if cards := [card for card in cards if has or card not in found]:
                yield Holding(holder, tuple(cards), has)


def _hint(notepad: OpenNotepad, lang: str) -> Html:
    if notepad.hint is None:
        return said("p", "hint.none" if notepad.hint_stage else "hint.about", lang)
    stages = notepad.hint.stages[: notepad.hint_stage]
    return join(tag("p", text(stage, lang), "cd-stage-of-hint") for stage in stages)


def _clash(findings: Findings, clash: Clash, session: NotepadSession, lang: str) -> Html:
    notes = findings.all_notes
    html = tag("p", text(clash.phrase, lang), "cd-clash-why")
    fixes = [_repair(fix, findings, session, lang) for fix in findings.repairs]
    if fixes:
        html += said("h3", "clash.repairs", lang) + join(fixes[:REPAIRS_IN_VIEW])
    if findings.repairs_left_out:
        html += _left_out(findings.repairs_left_out, lang)
    elif not fixes:
        html += said("p", "clash.no_repair", lang)
    if rest := fixes[REPAIRS_IN_VIEW:]:
        html += tag("details", said("summary", "clash.more", lang, count=len(rest)) + join(rest))
    if len(clash.lines) > 2 and (steps := why_they_clash(notes.only(clash.lines))):
        html += tag(
            "details", said("summary", "clash.steps", lang) + played_html(steps, notes, lang)
        )
    return html


def _repair(repair: Repair, findings: Findings, session: NotepadSession, lang: str) -> Html:
    notes = findings.all_notes
    (old,) = notes.only([repair.line]).lines
    change = text(_difference(old.entry, repair.entry, notes), lang)
    asker = f"{old.entry.asker}: " if isinstance(old.entry, Suggestion) else ""
    cards = tag("small", text(asker) + _labels(repair.entry.cards, notes.deck, lang))
    inner = _line_number(repair.line, lang) + tag("span", change + cards)
    mended = repair.line, written(repair.entry, notes.deck)
    mend = partial(session.act, OpenNotepad.mend, *mended)
    return button(inner, ["mend", *mended], mend, "cd-line cd-repair")


def _difference(old: Entry, new: Entry, notes: Notes) -> Phrase:
    deck = notes.deck
    if isinstance(old, Suggestion) and isinstance(new, Suggestion) and notes.all_answer:
        return tell_entry(new, notes)
    if isinstance(old, Suggestion) and isinstance(new, Suggestion) and old.cards == new.cards:
        if old.asker != new.asker:
            return Phrase("notepad.clash.asker", new=new.asker, old=old.asker)
        if old.shower == new.shower and old.shown and new.shown:
            return Phrase("notepad.clash.shown", new=deck.name(new.shown), old=deck.name(old.shown))
        key = "nobody" if new.shower is None else "somebody" if old.shower is None else "other"
        return Phrase(f"notepad.clash.{key}_showed", new=new.shower, old=old.shower)
    if old.cards == new.cards:
        return tell_entry(new, notes)
    was, now = next(pair for pair in zip(old.cards, new.cards, strict=True) if pair[0] != pair[1])
    return Phrase("notepad.clash.card", new=deck.name(now), old=deck.name(was))


def _line_number(line: int, lang: str) -> Html:
    return said("span", "history.line", lang, "cd-unseen") + tag("b", f" {line} ", "cd-line-number")


def history_html(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    """The latest line first, but lines that clash before all others."""
    notes, clash = notepad.notes, notepad.findings.clash
    clashing = clash.lines if clash else ()
    lines = sorted(notes.lines, key=lambda line: (line.number not in clashing, -line.number))
    rows = said("p", "history.title" if lines else "history.empty", lang, "cd-caption")
    for line in lines[:MOST_HISTORY]:
        inner = _line_number(line.number, lang) + tag(
            "span", text(tell_entry(line.entry, notes), lang)
        )
        css = "cd-line"
        if line.number in clashing:
            css, inner = f"{css} cd-clashes", inner + said("em", "history.clashes", lang)
        chosen = line.number in (notepad.draft.editing, notepad.draft.before)
        select = partial(session.select, line.number)
        rows += button(
            inner, ["select", line.number], select, css, aria_current="true" if chosen else None
        )
    left_out = len(lines) - MOST_HISTORY
    return rows + (said("p", "history.left_out", lang, count=left_out) if left_out > 0 else "")


def advice_html(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    if notepad.notes.me is None:
        return tag("p", text(Phrase("advice.onlooker"), lang))
    if showing := notepad.showing():
        title = said("h3", "advice.show", lang, card=notepad.notes.deck.name(showing.card))
        advice = tag("div", title + tag("p", text(showing.why, lang)), "cd-advised")
    else:
        try:
            advice = _what_to_ask(notepad, session, lang)
        except CluedoseError as error:
            advice = tag("p", text(error.phrase, lang))
    return advice + _record(notepad.notes, lang)


def _what_to_ask(notepad: OpenNotepad, session: NotepadSession, lang: str) -> Html:
    rooms, deck, draft = notepad.findings.rooms, notepad.notes.deck, notepad.draft
    if notepad.findings.envelopes.number == 1:
        return tag("div", said("p", "advice.solved", lang), "cd-advised")
    mine = draft.cards if draft.who == notepad.notes.me else []
    here = next((best for best in rooms if best.cards[2] in mine), None)
    best = here or rooms[0]
    names = deck.names(best.cards)
    title = said("h3", "advice.here" if here else "advice.head_for", lang, **names)
    why = said("b", "advice.ask", lang, **names) + " " + text(best.why, lang)
    caveat = text(Phrase("notepad.advice.bits"), lang), text(Phrase("common.equally_likely"), lang)
    return (
        tag("div", title + tag("p", why), "cd-advised")
        + _left_out(notepad.findings.rooms_left_out, lang)
        + said("p", "advice.rooms", lang, "cd-small")
        + tag("div", join(_room(each, rooms[0], deck, session, lang) for each in rooms), "cd-rooms")
        + tag("p", join(caveat, " "), "cd-small")
    )


def _record(notes: Notes, lang: str) -> Html:
    html = said("h3", "advice.record", lang, "cd-record")
    for rival, cards in shown_by_me(notes).items():
        key = "advice.has_seen" if cards else "advice.has_seen_none"
        seen = Listing(map(notes.deck.name, cards))
        html += said("p", key, lang, "cd-seen", player=rival, cards=seen)
    return html


def _room(
    question: RatedSuggestion, best: RatedSuggestion, deck: Deck, session: NotepadSession, lang: str
) -> Html:
    room = question.cards[2]
    bits = said("small", "advice.worth", lang, bits=number(question.bits, lang, 1))
    inner = tag("span", text(deck.label(room, lang)) + " " + bits)
    css = f"cd-filled {icon_class(room, deck.theme)}"
    take = partial(session.act, OpenNotepad.take_advice, room)
    return button(
        inner, ["take_advice", room], take, css, style=_bar(question.bits / (best.bits or 1))
    )
