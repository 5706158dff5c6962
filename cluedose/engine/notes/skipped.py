"""Titles and comments are skipped, unless they look like a clue."""

from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.layout import KEYS, split_heading
from cluedose.engine.notes.names import VERBS, keywords, word_is
from cluedose.engine.notes.sentences import Sentence, clue_in
from cluedose.engine.notes.text import as_typed

MOST_TITLE_LINES = 5
_LOOKED_AT = 300  # characters
_ABOUT_A_CARD = frozenset({"holder", "owner", "not", *VERBS, *KEYS})


def is_mistyped(line: str, table: Notes) -> bool:
    """Whether a line on top is so plainly a clue or a heading with a slip that it is no title."""
    sentence = clue_in(line[:_LOOKED_AT], table)
    words, players = sentence.words, sentence.names["holder"]
    if not words:
        return False
    cards, (player, after_player) = _cards_in(sentence), players.match(words)
    verbs = [at for at in range(len(words)) if sentence.symbols(at) & {*VERBS}]
    if len(cards) >= 3 or (cards and (player or verbs)) or verbs[:1] in ([1], [after_player]):
        return True
    if _has_odd_columns(sentence):
        return True
    return _is_mistyped_heading(sentence) or _has_mistyped_verb(sentence, max(after_player, 1))


def _is_mistyped_heading(sentence: Sentence) -> bool:
    """Such as "wepons: Axe", "em: Ada", or "face up rope" without its colon."""
    words, players = sentence.words, sentence.names["holder"]
    colon = next((at for at, word in enumerate(words[:4]) if ":" in word.gap), 0)
    key, then_a_player = as_typed(words[:colon]), players.match(words, colon or 1)[1] == len(words)
    if colon and (then_a_player if len(key) <= 3 else keywords(*KEYS).nearest(key)):
        return True
    return bool(sentence.symbols(0) & {*KEYS} and (_cards_in(sentence) or then_a_player))


def _has_odd_columns(sentence: Sentence) -> bool:
    """Titles of columns under which the rows would mean something else than they are read as."""
    symbols = [match.symbol for here in sentence.matches for match in here]
    return symbols.count("kind_column") >= 3 and ("passes" in symbols or sentence.fits("SWAPPED"))


def _has_mistyped_verb(sentence: Sentence, at: int) -> bool:
    """As in "Bo hsa rpoe": nearly a verb, after nearly a player or before nearly a card."""
    words, names = sentence.words, sentence.names
    if len(words) < at + 2 or sentence.symbols(at) & {"and", "filler", "article"}:
        return False
    around = names["holder"].nearest(words[0].text) or names["card"].nearest(words[-1].text)
    return bool(around and keywords(*VERBS).nearest(words[at].text))


def looks_like_a_clue(text: str, table: Notes, is_title: bool) -> bool:
    """A title that names a card does, unless it is a story's. A comment must tell of the card."""
    text = text[:_LOOKED_AT].replace("#", " ").replace("//", " ")
    sentence = clue_in(text, table)
    symbols = [match.symbol for here in sentence.matches for match in here]
    if "card" in symbols:
        tells = symbols.count("card") >= 3 or not _ABOUT_A_CARD.isdisjoint(symbols)
        names_a_story = any(word_is(word, "titles.story") for word in sentence.words)
        return (is_title and not names_a_story) or tells or sentence.fits("HELD")
    key, value = split_heading(text)
    is_heading = key and value.strip()
    is_answer = {"holder", "nobody"} & sentence.symbols(0) and {"shows", "passes"} & {*symbols}
    odd_columns = _has_odd_columns(sentence)
    unlaid = "face_down" in symbols and (is_title or not table.face_down)
    about_the_table = unlaid or (is_title and "backwards" in symbols)
    denies = is_title and "not" in sentence.symbols(0)  # perhaps a card that we do not know
    return bool(is_heading or is_answer or odd_columns or about_the_table or denies)


def _cards_in(sentence: Sentence) -> set[str]:
    return {m.value for here in sentence.matches for m in here if m.symbol == "card" and m.is_name}
