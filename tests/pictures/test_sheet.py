import cluedose
from cluedose.engine.marks import Cell, cleared

NOTES = 'players: "<b>" 9, Bo 9\nBo has rope\n'


def test_a_table_shows_itself_with_names_as_text_and_the_caveat_on_chances():
    html = cluedose.deduce(NOTES)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert 'aria-label="The rope, Bo: has it"' in html
    assert 'aria-label="The dagger, the envelope: 20%"' in html
    assert "equally likely" in html


def test_a_card_is_cleared_by_a_holder_or_by_the_envelope_lacking_it():
    cells = {
        ("rope", "Bo"): Cell("has"),
        ("hall", "envelope"): Cell("lacks"),
        ("plum", "envelope"): Cell("has"),
        ("blue", "Bo"): Cell("lacks"),
    }
    assert cleared(cells) == {"rope", "hall"}
