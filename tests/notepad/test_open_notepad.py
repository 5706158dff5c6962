"""The notepad's controllers: the open notepad and its set-up."""

import random
from collections import Counter
from unittest.mock import Mock

import pytest

from cluedose import CluedoseError, Contradiction, deduce
from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Accusation, Hand, Holding, Suggestion, written
from cluedose.engine.notes.reading import read
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.notepad import findings, views
from cluedose.notepad.draft import MODES, NOBODY, UNSEEN, Draft
from cluedose.notepad.open_notepad import HELP, PAGES, OpenNotepad
from cluedose.notepad.renaming import Renaming
from cluedose.notepad.seating import Seating
from tests.engine.deduction.positions import deck_of, random_game, random_notes
from tests.notepad.shown import shown

START = "players: Ada 5, Bo 5, Cy 4, Di 4\nme: Ada\nhand: plum, blue, dagger, revolver, hall\n"
TURNS = [
    "Ada suggests green, dagger, library; Cy shows library",
    "Bo suggests red, rope, kitchen; Di shows",
    "Cy suggests white, wrench, study; nobody shows",
]
GAME = START + "\n".join(TURNS) + "\n"


def tap_cards(notepad, *cards):
    for card in cards:
        notepad.tap(Draft.pick_card, card)


def tap_in(notepad, entry):
    """Enter a suggestion as a person would, and return how many taps it took."""
    taps = [(Draft.pick_who, entry.asker)] * (notepad.draft.who != entry.asker)
    taps += [(Draft.pick_card, card) for card in entry.cards]
    taps.append((Draft.pick_answer, entry.shower or NOBODY))
    for tap in taps:
        notepad.tap(*tap)
    if not notepad.draft.begun:
        return len(taps)
    notepad.tap(Draft.pick_shown, entry.shown or UNSEEN)
    return len(taps) + 1


def clues(notepad):
    return notepad.journal.text.splitlines()[3:]


def marks(notepad):
    return {spot: cell.mark for spot, cell in notepad.cells().items() if cell.mark}


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("seated", [True, False])
def test_a_turn_takes_five_taps_at_most_or_six_with_a_card_that_i_saw(players, seated):
    notes = random_notes(players, players, 16, SMALL if not seated else STANDARD, seated=seated)
    turns = [x.entry for x in notes.lines if isinstance(x.entry, Suggestion)]
    notepad = OpenNotepad(notes.only([3] if seated else []).text())
    played = turns[:8] + turns[8::2]  # later on, every other player stays in the corridor
    for place, entry in enumerate(played):
        assert tap_in(notepad, entry) <= (4 if place < 8 else 5) + bool(entry.shown)
    assert [x.entry for x in notepad.notes.lines if not isinstance(x.entry, Hand)] == played


def test_taps_come_in_any_order_and_a_wrong_one_is_tapped_over():
    notepad = OpenNotepad(START)
    notepad.tap(Draft.pick_answer, "Di")
    notepad.tap(Draft.pick_who, "Bo")
    tap_cards(notepad, "study", "kitchen", "green", "green", "rope", "red")
    assert clues(notepad) == [TURNS[1]]


def test_whoever_has_accused_wrongly_is_no_longer_proposed():
    notepad = OpenNotepad(GAME)
    notepad.tap(Draft.pick_mode, "accusation")
    tap_cards(notepad, "red", "rope", "lounge")
    notepad.tap(Draft.pick_answer, False)
    assert clues(notepad)[-1] == "Di accuses red, rope, lounge; wrong"
    notepad.type(TURNS[2])
    assert (notepad.draft.who, notepad.over) == ("Ada", False)


def test_a_loose_fact_can_name_several_cards():
    notepad = OpenNotepad(START)
    notepad.tap(Draft.pick_mode, "fact")
    notepad.tap(Draft.pick_who, "Cy")
    tap_cards(notepad, "rope", "wrench")
    notepad.tap(Draft.pick_answer, True)
    assert clues(notepad) == ["Cy has rope, wrench"]


def test_a_typed_line_is_kept_as_typed_and_a_bad_one_changes_nothing():
    notepad = OpenNotepad(START)
    notepad.type(" Jag såg Bos rep ")
    assert clues(notepad) == ["Jag såg Bos rep"]
    for bad in ("Bo has rpoe", "Friday’s game", "players: Ada, Bo", "Bo has rope # \ud83d"):
        with pytest.raises(CluedoseError):
            notepad.type(bad)
    assert clues(notepad) == ["Jag såg Bos rep"]
    assert marks(notepad)["rope", "Bo"] == "has"


def test_the_table_is_that_of_deduce_and_marks_what_is_new():
    notepad = OpenNotepad(GAME)
    before = marks(notepad)
    notepad.type("Di lacks red, kitchen")
    known, cells = deduce(notepad.journal.text), notepad.cells()
    for (card, holder), cell in cells.items():
        share = {"has": 1, "lacks": 0}.get(cell.mark, cell.share)
        assert share == known.probability(card, holder)
    assert len(cells) == 21 * 5
    assert {spot for spot in cells if cells[spot].flag} == marks(notepad).keys() - before.keys()
    assert "<b>Di has the rope.</b>" in shown(views.news_html, notepad)


def test_accuse_now_comes_with_certainty_and_not_before():
    notes, dealt = random_game(2, 3, 60)
    notepad, said = OpenNotepad(notes.only([3]).text()), set()
    for line in notes.lines[1:]:
        notepad.type(written(line.entry))
        certain = list(deduce(notepad.journal.text).envelopes()) == [dealt["envelope"]]
        assert ("Accuse now" in shown(views.news_html, notepad)) == certain
        said.add(certain)
    assert said == {True, False}


def test_every_box_says_why():
    notepad = OpenNotepad(GAME)
    for spot, cell in notepad.cells().items():
        notepad.why(spot)
        assert notepad.proof.verdict == (cell.mark or "open")
        assert notepad.proof.steps or len(notepad.proof.examples) == 2


def test_with_hints_only_nothing_is_worked_out_until_a_hint_tells_it():
    notepad = OpenNotepad(GAME + "Di lacks red, kitchen\n", "hints")
    assert ("rope", "Di") not in marks(notepad)
    assert "%" not in shown(views.news_html, notepad)
    notepad.more_hint()
    while notepad.hint:
        notepad.more_hint()
    assert marks(notepad) == marks(OpenNotepad(notepad.journal.text, "certain"))
    notepad.select(7)
    notepad.delete()
    assert ("rope", "Di") not in marks(notepad)


def test_advice_fills_in_the_best_suggestion_for_my_room():
    notepad = OpenNotepad(GAME)
    best = Adviser(deduce(GAME)).rooms()
    assert f"Head for the {best[0].cards[2]}" in shown(views.advice_html, notepad)
    notepad.take_advice("lounge")
    assert (notepad.draft.who, notepad.draft.trio[2]) == ("Ada", "lounge")
    assert notepad.draft.trio in [question.cards for question in best]
    assert "In the lounge" in shown(views.advice_html, notepad)


def test_the_card_that_they_have_seen_is_the_one_to_show_again():
    notepad = OpenNotepad(START + "Di suggests plum, rope, hall; Ada shows hall\n")
    notepad.tap(Draft.pick_who, "Di")
    tap_cards(notepad, "blue", "dagger", "hall")
    advice = shown(views.advice_html, notepad)
    assert "show the hall" in advice
    assert "Di has seen the hall." in advice
    assert "Bo has seen none" in advice
    notepad.tap(Draft.pick_answer, "Ada")
    assert notepad.starred == "hall"


def test_the_history_is_changed_anywhere_and_every_step_can_be_undone():
    notepad = OpenNotepad(GAME.replace("Di shows", "Di shows  # slowly"))
    texts = [notepad.journal.text]
    notepad.select(5)
    notepad.tap(Draft.pick_answer, "Cy")
    assert notepad.journal.text == texts[0]
    notepad.save()
    texts.append(notepad.journal.text)
    notepad.select(5)
    notepad.insert_before()
    notepad.type("Bo has black")
    texts.append(notepad.journal.text)
    notepad.select(4)
    notepad.delete()
    assert clues(notepad) == [
        "Bo has black",
        "Bo suggests red, rope, kitchen; Cy shows  # slowly",
        TURNS[2],
    ]
    last = notepad.journal.text
    for text in reversed(texts):
        notepad.undo()
        assert notepad.journal.text == text
    for _ in range(5):
        notepad.redo()
    assert notepad.journal.text == last


def test_undo_halfway_through_a_turn_spares_the_turn_before():
    notepad = OpenNotepad(START)
    notepad.type(TURNS[0])
    tap_cards(notepad, "red")
    notepad.undo()
    assert (clues(notepad), notepad.draft.cards) == (TURNS[:1], [])


def test_a_slip_twenty_turns_back_is_kept_marked_and_mended():
    true = random_notes(0, 4, 21)
    slipped = true.lines[1]
    lines = true.text().splitlines()
    lines[slipped.number - 1] = written(Suggestion(slipped.entry.asker, slipped.entry.cards, None))
    notepad = OpenNotepad("\n".join(lines[:3]))
    for line in lines[3:]:
        notepad.type(line)
    assert notepad.journal.text.splitlines() == lines
    with pytest.raises(Contradiction) as clash:
        deduce(notepad.journal.text)
    assert shown(views.history_html, notepad).count("cd-clashes") == len(clash.value.lines)
    offered = [(fix.line, written(fix.entry)) for fix in notepad.findings.repairs]
    assert set(offered) >= set(clash.value.repairs)
    assert "Accuse now" not in shown(views.news_html, notepad)
    assert "Mend them first" in shown(views.advice_html, notepad)
    notepad.mend(slipped.number, written(slipped.entry))
    assert (notepad.notes, notepad.findings.clash) == (true, None)


def test_two_slips_are_mended_one_at_a_time():
    notepad = OpenNotepad(START + "Bo has plum\nCy has hall\n")
    assert "No single change" in shown(views.news_html, notepad)
    notepad.select(max(notepad.findings.clash.lines))
    notepad.delete()
    assert notepad.findings.clash.lines == (3, 4)
    notepad.mend(4, written(next(fix.entry for fix in notepad.findings.repairs if fix.line == 4)))
    assert notepad.findings.clash is None


def test_past_the_work_limit_the_notepad_says_so_and_goes_on():
    notes = random_notes(0, 6, 40, deck_of(15, 15, 20), seated=False, few_passes=True)
    notepad = OpenNotepad(notes.plus(Holding("Ada", ("s0",), False)).text())
    assert notepad.findings.too_hard.say() in shown(views.news_html, notepad)
    assert marks(notepad)["s0", "Ada"] == "lacks"


def seated(*names, deck=STANDARD):
    seating = Seating(deck, "en")
    for seat, name in enumerate(names):
        seating.name(seat, name)
    return seating


def test_hand_sizes_are_proposed_and_follow_the_face_up_cards():
    seating = seated("Ada", "", "Bo", "Cy", "Di")
    assert list(seating.sizes.values()) == [5, 5, 4, 4]
    seating.sit(None)
    for card in ("rope", "hall"):
        seating.pick_seen(card)
    assert seating.notes().text() == "players: Ada 4, Bo 4, Cy 4, Di 4\nface up: rope, hall\n"
    seating.resize(0, -1)
    with pytest.raises(CluedoseError, match="add up to 15"):
        seating.notes()
    seating.resize(2, 1)
    assert seating.notes().sizes == (3, 5, 4, 4)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Ada"], "2 to 10"),
        (["Ada", "ada"], "Two players"),
        (["Ada", "Ingen"], "already means"),
        (["", "Ada", "Bo"], "Tap “Me”"),
        (["Ada", "Bo"], "hand size is 9, but you have tapped 0"),
    ],
)
def test_a_set_up_that_is_not_finished_says_what_is_missing(names, said):
    with pytest.raises(CluedoseError, match=said):
        seated(*names).notes()


def test_another_box_is_written_in_the_notes_where_deduce_reads_it():
    seating = seated("Ada", "Bo")
    seating.type_box("suspect", "Miss Heather\nMrs Blue\n\n Dr. Oak ")
    seating.type_box("weapon", "Axe\naxe")
    with pytest.raises(CluedoseError, match="Two cards"):
        seating.notes()
    seating.type_box("weapon", "Axe, Rope")
    seating.type_box("room", "Spa\nSalt and pepper\nHall\nAttic")
    for card in ("miss heather", "axe", "spa"):
        seating.pick_seen(card)
    notepad = OpenNotepad(seating.notes().text())
    tap_in(notepad, Suggestion("Ada", ("dr. oak", "rope", "salt and pepper"), None))
    assert list(deduce(notepad.journal.text).envelopes()) == [
        ("dr. oak", "rope", "salt and pepper")
    ]
    assert "Dr. Oak" in shown(views.news_html, notepad)


def test_players_and_cards_are_renamed_in_mid_game():
    game = GAME.replace("revolver, ", "revolver,\n ") + "Bo har inte repet # sure\n"
    notepad = OpenNotepad(game)
    seating = Seating.of(notepad.notes, "en", same_deal=True)
    seating.name(1, "Bo Jr")
    seating.type_box("weapon", seating.box["weapon"].replace("Rope", "Scarf"))
    notepad.reseat(Renaming(notepad.notes, seating.notes()))
    assert notepad.journal.text.endswith('"Bo Jr" lacks scarf  # sure\n')
    assert deduce(notepad.journal.text).count("scarf", "Di") == deduce(game).count("rope", "Di")
    notepad.undo()
    assert notepad.journal.text == game


def test_a_player_who_is_named_in_a_clue_cannot_be_taken_away():
    notepad = OpenNotepad(GAME)
    without_di = read("players: Ada 6, Bo 6, Cy 6")
    with pytest.raises(CluedoseError, match="“Di” is named on line 5"):
        Renaming(notepad.notes, without_di)
    assert notepad.journal.text == GAME


def test_thousands_of_random_actions():
    chance, seen = random.Random(7), Counter()
    for game in range(40):
        deck, players = (STANDARD, 3) if game % 10 == 0 else (SMALL, 2 + game % 3)
        true = random_notes(game, players, 6, deck, seated=game % 4 != 3, extras=True)
        notepad = OpenNotepad(true.text(), chance.choice(HELP))
        for _ in range(100):
            before = notepad.journal.text
            try:
                random_action(chance, notepad, true)
            except CluedoseError as error:
                seen["refused"] += bool(error.say("sv"))
                assert notepad.journal.text == before
            if notepad.journal.text != before:
                assert notepad.notes == read(notepad.journal.text)
                assert fits(notepad.journal.text) == (notepad.findings.clash is None)
                seen["clash" if notepad.findings.clash else "fit"] += 1
                seen.update(type(line.entry) for line in notepad.notes.lines[-1:])
            page = chance.choice([views.news_html, views.history_html, views.advice_html])
            str(page(notepad, Mock(), chance.choice(["en", "sv"])))
            notepad.cells()
    kinds = "refused", "clash", "fit", Suggestion, Accusation, Holding
    assert min(seen[kind] for kind in kinds) > 15, seen


def fits(text):
    try:
        return bool(deduce(text))
    except Contradiction:
        return False


def random_action(chance, notepad, true):
    pick, cards, holders = chance.choice, true.deck.cards, notepad.notes.holders
    line, lines = written(pick(true.lines).entry), notepad.journal.text.splitlines()

    def mend():
        for fix in notepad.findings.repairs[:1]:
            notepad.mend(fix.line, written(fix.entry))

    def reseat():
        seating = Seating.of(notepad.notes, "sv", same_deal=True)
        seating.name(chance.randrange(4), pick(["", "<b>", "Fru Vit", "🙂", *true.players]))
        notepad.reseat(Renaming(notepad.notes, seating.notes()))

    actions = [
        *[lambda: notepad.tap(Draft.pick_card, pick(cards))] * 14,
        *[lambda: notepad.tap(Draft.pick_answer, pick(notepad.draft.answers))] * 4,
        lambda: notepad.tap(Draft.pick_answer, pick([*holders, True, NOBODY])),
        lambda: notepad.tap(Draft.pick_shown, pick([*notepad.draft.cards, UNSEEN])),
        lambda: notepad.tap(Draft.pick_who, pick(holders)),
        lambda: notepad.tap(Draft.pick_mode, pick(MODES)),
        lambda: notepad.type(line[: pick([7, 99, 99])]),
        lambda: notepad.take_up("\n".join(chance.sample(lines, len(lines) - 1))),
        lambda: notepad.select(chance.randrange(len(lines) + 2)),
        lambda: notepad.why((pick(cards), pick(holders))),
        lambda: notepad.turn_to(pick(PAGES)),
        lambda: notepad.choose_help(pick(HELP)),
        lambda: notepad.take_advice(pick(true.deck.rooms)),
        *(
            notepad.save,
            notepad.insert_before,
            notepad.delete,
            notepad.undo,
            notepad.redo,
            notepad.more_hint,
        ),
        *(mend, mend, reseat),
    ]
    pick(actions)()


def test_mending_who_showed_by_hand_forgets_my_card():
    notepad = OpenNotepad(START)
    tap_in(notepad, Suggestion("Bo", ("red", "rope", "hall"), "Ada"))
    assert clues(notepad) == ["Bo suggests red, rope, hall; Ada shows hall"]
    notepad.select(4)
    notepad.tap(Draft.pick_answer, "Di")
    notepad.save()
    assert clues(notepad) == ["Bo suggests red, rope, hall; Di shows"]
    notepad.select(4)
    notepad.tap(Draft.pick_answer, "Ada")
    notepad.save()
    assert clues(notepad) == ["Bo suggests red, rope, hall; Ada shows hall"]


@pytest.mark.parametrize(
    ("slip", "true", "said"),
    [
        (
            "Bo suggests red, rope, hall; Ada shows hall\nCy has rope",
            "Bo suggests red, rope, hall; Cy shows",
            "It was Cy who showed, not Ada.",
        ),
        (
            "Bo suggests red, rope, study; Di shows\nCy has rope",
            "Cy suggests red, rope, study; Di shows",
            "It was Cy who asked, not Bo.",
        ),
    ],
)
def test_a_wrong_tap_on_a_name_is_offered_as_a_repair(slip, true, said):
    notepad = OpenNotepad(START + slip)
    assert said in shown(views.news_html, notepad)
    notepad.mend(4, true)
    assert (clues(notepad)[0], notepad.findings.clash) == (true, None)


def test_what_a_work_limit_leaves_out_is_said(monkeypatch):
    monkeypatch.setattr(findings, "WorkLimit", lambda: WorkLimit(0))
    assert "At most" in shown(views.news_html, OpenNotepad(GAME))
    news = shown(views.news_html, OpenNotepad(GAME + "Cy has rope"))
    assert ("Trying every change" in news, "No single change" in news) == (True, False)


PASTED = """## Friday
Players:
- Ada
- Bo
- Cy
Me: Ada
Hand: plum, blue, dagger, revolver, hall, study

Bo suggests red, rope, kitchen  # slowly
Cy shows
Cy;white;wrench;lounge;Bo
Me: green, dagger, library
Cy showed library
"""


@pytest.mark.parametrize("at", [1, 2, 3])
@pytest.mark.parametrize("edit", ["delete", "change", "insert", "rename"])
def test_an_edit_to_pasted_notes_changes_only_what_it_should(at, edit):
    notepad, new = OpenNotepad(PASTED), Holding("Bo", ("black",), True)
    entries = [line.entry for line in notepad.notes.lines]
    notepad.select(notepad.notes.lines[at].number)
    if edit == "rename":
        seating = Seating.of(notepad.notes, "en", same_deal=True)
        seating.name(at - 1, "Eve")
        notepad.reseat(Renaming(notepad.notes, seating.notes()))
        old = read(PASTED)
        assert notepad.notes.text() == old.text().replace(old.players[at - 1], "Eve")
        return
    if edit == "delete":
        notepad.delete()
    else:
        if edit == "insert":
            notepad.insert_before()
        notepad.type(written(new))
    entries[at : at + (edit != "insert")] = [new] * (edit != "delete")
    assert [line.entry for line in notepad.notes.lines] == entries
    notepad.undo()
    assert notepad.journal.text == PASTED
