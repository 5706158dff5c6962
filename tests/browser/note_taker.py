"""Somebody at the notepad, who reads only the page. Tests and benchmarks share them."""

import re

from playwright.sync_api import expect

from cluedose.engine.notes.entries import Hand, Suggestion
from cluedose.words import say
from tests.browser.player import Player


class NoteTaker(Player):
    def __init__(self, page, notes, how="click", lang="en"):
        super().__init__(page, how)
        self.notes, self.lang = notes, lang

    def button(self, row, label):
        return self.find(f"{row} button").filter(has_text=re.compile(f"^(★ )?{re.escape(label)}$"))

    def card(self, card, row=".cd-deck"):
        return self.button(row, self.notes.deck.label(card, self.lang))

    def said(self, key):
        return say(self.lang, f"notepad.{key}")

    @property
    def hand(self):
        return next((x.entry.cards for x in self.notes.lines if isinstance(x.entry, Hand)), ())

    def set_up(self):
        for seat, name in enumerate(self.notes.players):
            self.find(".cd-chairs input").nth(seat).fill(name)
        self.press(self.find(".cd-do-me").nth(self.notes.players.index(self.notes.me)))
        for card in self.hand:
            self.press(self.card(card))
        self.press(".cd-do-start")
        expect(self.find(".cd-history button")).to_have_count(1)

    def upload(self, data):
        data = data.encode() if isinstance(data, str) else data
        file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": data}
        self.page.locator(".cd-cardboard input[type=file]").first.set_input_files(file)

    def taps(self, entry):
        """The buttons that a suggestion takes, in order."""
        assert isinstance(entry, Suggestion)
        asker = self.button(".cd-who", entry.asker)
        taps = [] if "cd-on" in asker.get_attribute("class") else [asker]
        taps += [self.card(card) for card in entry.cards]
        taps.append(self.button(".cd-answer", entry.shower or self.said("suggestion.no")))
        if self._is_asked_which(entry):
            unseen = self.button(".cd-which", self.said("suggestion.unseen"))
            taps.append(self.card(entry.shown, ".cd-which") if entry.shown else unseen)
        return taps

    def _is_asked_which(self, entry):
        if entry.shower == self.notes.me:
            return len(set(entry.cards) & set(self.hand)) != 1
        return entry.shower and entry.asker == self.notes.me

    def wait_until_ready_for(self, entry):
        """Until the page has taken in every tap but the last."""
        expect(self.find(".cd-deck .cd-on")).to_have_count(3)
        if self._is_asked_which(entry):
            self.find(".cd-which").wait_for()

    def enter(self, entry):
        """Tap in a suggestion, and return how many taps it took."""
        lines, taps = self.find(".cd-history button").count(), self.taps(entry)
        for target in taps:
            self.press(target)
        expect(self.find(".cd-history button")).to_have_count(lines + 1)
        return len(taps)

    def type(self, line):
        self.find(".cd-typed input").fill(line)
        self.page.keyboard.press("Enter")
