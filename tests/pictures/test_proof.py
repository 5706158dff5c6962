from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Notes, Suggestion
from cluedose.engine.rules.cards import STANDARD
from cluedose.pictures.proof import proof_html

NOTES = Notes(STANDARD, ("<b>Ada", "$x$", "<img src=x>"), (6, 6, 6)).plus(
    Suggestion("$x$", ("red", "rope", "hall"), "<b>Ada")
)


def test_a_proof_quotes_the_lines_that_it_cites_and_names_stay_text():
    html = str(proof_html(Knowledge(NOTES).explain("rope", "<img src=x>"), "sv"))
    assert "&lt;img src=x&gt; passade på frågan om repet (rad 2)" in html
    assert "$x$ frågar: ”Var det överste Röd" in html
    assert "<img" not in html and "<b>Ada" not in html


def test_an_open_question_shows_two_deals_and_brings_its_own_style():
    html = Knowledge(NOTES).explain("rope")._repr_html_()
    assert html.count("<mark>Rope</mark>") == 2
    assert ".cd-proof-deal" in html and "<img" not in html and "<b>Ada" not in html
