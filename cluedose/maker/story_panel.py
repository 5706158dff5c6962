"""The page on which the cards get their names and pictures."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any

from cluedose.engine.rules.cards import KINDS, STANDARD, game_deck
from cluedose.engine.rules.maps import manor
from cluedose.maker.story_draft import StoryDraft
from cluedose.pictures.manor import house_svg
from cluedose.pictures.markup import Html, button, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.stories import pictures, story_of, themes_offered
from cluedose.widgets.parts import Option, Panel, TextArea, TextField, Upload, box
from cluedose.words import Phrase

if TYPE_CHECKING:
    from cluedose.maker.screen import MakerScreen


class StoryPanel:
    def __init__(self, screen: "MakerScreen") -> None:
        self._screen, self._session = screen, screen.session
        self._choosing = ""  # the card whose picture is being chosen
        self._whole = screen.session.theme  # the story as it last was with no fault
        self._fields: dict[str, Any] = {}
        self._shown: dict[str, str] = {}  # what was last put in each field, or came from it
        self._pictures = {card: screen.panel("cd-maker-picture") for card in STANDARD.cards}
        self._prompt = Panel("cd-prompt cd-live")
        self._board = Panel("cd-maker-board")
        self._choosers = {kind: screen.panel("cd-maker-chooser cd-reveal") for kind in KINDS}
        self._faults = {kind: Panel("cd-maker-fault cd-live cd-reveal") for kind in KINDS}
        self._last_typed = ""
        self._buttons = screen.choice(lambda action: action())
        self._link = Panel("cd-maker-link")
        self._others = screen.choice(partial(self._replace, self._session.begin_from))
        upload = Upload(screen.on(partial(self._replace, self._session.open_file)))
        lists = []
        for kind, cards in STANDARD.kinds.items():
            rows = [box("cd-maker-card", self._pictures[c], self._field(c)) for c in cards]
            heading = self._field(kind, "cd-maker-kind")
            below = self._faults[kind], self._choosers[kind]
            lists.append(box("cd-stack cd-card", heading, *rows, *below))
        words = self._field("title"), self._field("story", kind=partial(TextArea, rows=3))
        side = self._board, self._buttons, self._link
        self.box = box(
            "cd-maker-story",
            self._prompt,
            box("cd-maker-words", *words),
            box("cd-maker-lists", *lists),
            box("cd-stack cd-maker-side", *side),
            box(
                "cd-row cd-maker-others", self._others, screen.labelled(upload, "maker.story.open")
            ),
        )

    def _field(self, part: str, css: str = "", kind: Any = TextField) -> Any:
        say = self._screen.say
        if part in ("title", "story"):
            label = say(f"maker.story.{part}")
        else:
            own_kind = part if part in STANDARD.kinds else STANDARD.kind(part)
            label, css = say(f"stories.kinds.{own_kind}.name"), f"{css} cd-unlabelled"
            if part != own_kind:
                label += f" {STANDARD.kinds[own_kind].index(part) + 1}"
        field = kind(description=label, continuous_update=False, _dom_classes=css.split())
        field.observe(lambda change: self._typed(part, change.new), "value")
        self._fields[part] = field
        return field

    def _typed(self, part: str, typed: str) -> None:
        if typed != self._shown[part]:
            self._shown[part], self._last_typed = typed, part
            self._screen.do(self._session.act, self._session.write, part, typed)

    def _replace(self, action: Any, source: object) -> None:
        replace = partial(self._session.act, action, source)
        if self._session.drafts.story is None:
            replace()
        else:
            question, yes = Phrase("maker.story.replace"), Phrase("maker.story.yes_replace")
            self._screen.confirm(question, yes, Phrase("common.keep"), replace)

    def _choose_for(self, card: str) -> None:
        self._choosing = "" if card == self._choosing else card

    def _pick(self, card: str, picture: str) -> None:
        self._choosing = ""
        self._session.act(self._session.choose_picture, card, picture)

    def _download(self) -> None:
        story = self._session.story
        name = "-".join(re.findall(r"\w+", story.title.lower())) or "cluedose"
        self._screen.download(f"{name}.toml", story.file().encode(errors="replace"))

    def paint(self) -> None:
        screen, story = self._screen, self._session.story
        for part, field in self._fields.items():
            self._shown[part] = field.value = story.typed(part)
        fault = story.fault()
        if fault is None:
            self._whole = story.theme()
        self._paint_fault(fault)
        for card, panel in self._pictures.items():
            label = screen.say("maker.story.picture_of", name=story.cards[card].name)
            css = (
                f"jupyter-button {self._picture_class(story, card)}{switch(card == self._choosing)}"
            )
            panel.show(button("", card, partial(self._choose_for, card), css, aria_label=label))
        for kind, chooser in self._choosers.items():
            is_open = self._choosing in STANDARD.kinds[kind]
            chooser.show(self._chooser_html(story, self._choosing) if is_open else "")
        house = Html(house_svg(manor(), game_deck(theme=self._whole), screen.lang))
        self._board.show(tag("div", house, role="img", aria_label=screen.say("board.picture")))
        play = Option(screen.play, screen.say("maker.story.play"), "cd-primary")
        download = Option(self._download, screen.say("maker.story.download"))
        self._buttons.offer([] if fault else [play, download])
        self._link.show("" if fault else screen.link_html(story=self._whole))
        self._others.offer(
            Option(theme, screen.say("maker.story.begin_from", story=story_of(theme).teaser))
            for theme in themes_offered(self._session.theme)
        )

    def _paint_fault(self, fault: Phrase | None) -> None:
        """On a phone the top of the page is out of sight, so it is also told below its list."""
        lang = self._screen.lang
        self._prompt.show(text(fault or Phrase("maker.story.how"), lang))
        cause = fault
        while cause and isinstance(inner := cause.slots.get("cause"), Phrase):
            cause = inner
        for kind, panel in self._faults.items():
            is_here = self._last_typed in (kind, *STANDARD.kinds[kind])
            panel.show(text(cause, lang) if cause and is_here else "")

    def _picture_class(self, story: StoryDraft, card: str) -> str:
        if owner := pictures().get(story.cards[card].picture):
            return icon_class(owner[1], owner[0])
        return icon_class(card, self._whole)

    def _chooser_html(self, story: StoryDraft, card: str) -> Html:
        """Whoever has chosen a gentle story is offered no picture that only a murder has."""
        screen, chosen = self._screen, story.cards[card].picture
        heading = tag("h3", screen.say("maker.story.picture_of", name=story.cards[card].name))
        offered: dict[str, tuple[str, str]] = {}
        for theme in themes_offered(self._session.theme):
            for other in STANDARD.kinds[STANDARD.kind(card)]:
                if picture := story_of(theme).pictures.get(other):
                    offered.setdefault(picture, (theme, other))
        buttons = Html()
        for picture, (theme, other) in offered.items():
            css = f"jupyter-button {icon_class(other, theme)}{switch(picture == chosen)}"
            name = STANDARD.themed(theme).label(other, screen.lang)
            press = partial(self._pick, card, picture)
            buttons += button("", [card, picture], press, css, aria_label=name, title=name)
        initial, css = screen.say("maker.story.initial"), "jupyter-button" + switch(not chosen)
        buttons += button(initial, [card, ""], partial(self._pick, card, ""), css)
        return heading + tag("div", buttons, "cd-row")
