"""A clue as HTML with its cards' pictures, and the sign that has it read aloud."""

from cluedose.engine.clue_words import tell_answer, tell_clue
from cluedose.engine.notes.entries import Accusation, Entry, Hand, Notes, Suggestion
from cluedose.engine.rules.cards import Deck
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.words import Phrase, say


def clue_html(entry: Entry, notes: Notes, lang: str) -> Html:
    cards, answer = join((card_html(notes.deck, card, lang) for card in entry.cards), " "), None
    match entry:
        case Hand():
            opening = Phrase("clue.short.hand")
        case Suggestion(asker):
            opening = Phrase(
                f"clue.short.{'you_ask' if asker == notes.me else 'asks'}", player=asker
            )
            answer = tell_answer(entry, notes)
        case Accusation(accuser, _, right):
            opening = Phrase("clue.short.accuses", player=accuser)
            answer = Phrase(f"clue.short.{'right' if right else 'wrong'}")
        case _:  # its sentence names the cards already
            opening, theme = tell_clue(entry, notes), notes.deck.theme
            cards = join(tag("span", "", icon_class(card, theme)) for card in entry.cards)
    words = (
        text(opening, lang) + " " + cards + " " + (tag("b", text(answer, lang)) if answer else "")
    )
    return tag("span", words, "cd-clue-words")


def card_html(deck: Deck, card: str, lang: str) -> Html:
    return tag("span", text(deck.label(card, lang)), f"cd-case-card {icon_class(card, deck.theme)}")


def speaker_html(words: Phrase, lang: str, in_button: bool = False) -> Html:
    """It is hidden unless widgets/frame.js finds a voice. A button cannot hold another."""
    if in_button:
        return tag("span", "", "cd-speaker", data_say=words.say(lang), aria_hidden="true")
    label = say(lang, "clue.read_aloud")
    return tag("button", "", "cd-speaker", data_say=words.say(lang), aria_label=label)
