"""What is being made, and keeping it saved."""

from collections.abc import Callable
from dataclasses import dataclass

from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.maker.case_draft import CaseDraft
from cluedose.maker.story_draft import StoryDraft
from cluedose.puzzles.made import case_code
from cluedose.store.files import Autosave, SaveFile, Store
from cluedose.store.formats import Format, require
from cluedose.stories import is_murder, is_theme, theme_in
from cluedose.stories.story import CARDS

HANDED_IN = "cases-handed-in"  # the store's folder, where the teacher's page finds them


@dataclass
class Drafts:
    case: CaseDraft
    story: StoryDraft | None = None  # until something is typed, it is the story in use

    def __post_init__(self) -> None:
        if self.story:
            require(set(self.story.kinds) == set(CARDS))
            require(set(self.story.cards) == {card for ids in CARDS.values() for card in ids})


DRAFTS = Format("cluedose-maker", Drafts, "record")


class MakerSession:
    def __init__(self, store: Store, lang: str, theme: str, chance: Chance) -> None:
        self.store, self.lang, self.theme, self.chance = store, lang, theme, chance
        self.drafts = Drafts(CaseDraft.dealt(9, 2, chance))
        file = store.file("maker", "drafts")
        self._autosave = Autosave(file, lambda: DRAFTS.write(self.drafts), self._load)
        self._autosave.mark_saved()
        self._autosave.catch_up()

    def _load(self, data: bytes) -> None:
        self.drafts = DRAFTS.read(data)

    def act(self, action: Callable[..., object], *args: object) -> None:
        """Do it and save, after taking up what another window has saved meanwhile."""
        self._autosave.catch_up()
        action(*args)
        self._autosave.save()

    # The story

    @property
    def story(self) -> StoryDraft:
        return self.drafts.story or StoryDraft.of(self.theme, self.lang)

    def write(self, part: str, typed: str) -> None:
        self.drafts.story = self.story
        self.drafts.story.write(part, typed)

    def choose_picture(self, card: str, picture: str) -> None:
        self.drafts.story = self.story
        self.drafts.story.cards[card].picture = picture

    def begin_from(self, theme: str) -> None:
        self.drafts.story = StoryDraft.of(theme, self.lang)

    def open_file(self, data: bytes) -> None:
        self.begin_from(theme_in(data))

    def case_theme(self, story_locked: bool) -> str:
        """Return the story that the case is told in: the one being made, if that is whole."""
        own = self.drafts.story
        if own is None or own.fault() or story_locked:
            return self.theme
        return self.theme if own.is_murder and not is_murder(self.theme) else own.theme()

    # The case

    @property
    def case(self) -> CaseDraft:
        return self.drafts.case

    def change_case(self, method: Callable[..., object], *args: object) -> None:
        """Call a method of the case as it stands when the press is carried out."""
        self.act(lambda: method(self.case, *args))

    def new_case(self, cards: int, players: int) -> None:
        self.drafts.case = CaseDraft.dealt(cards, players, self.chance)

    @property
    def code(self) -> str:
        return case_code(self.case.notes(self.theme))

    def hand_in(self, theme: str) -> None:
        """The case goes with its story. Handing it in again in another story replaces it."""
        file = self.store.file(HANDED_IN, self.code, ".txt")
        file.read()
        file.write(f"{self.code}\n{theme}")

    def is_handed_in(self, theme: str) -> bool:
        return story_handed_in(self.store.file(HANDED_IN, self.code, ".txt")) == theme


def story_handed_in(file: SaveFile) -> str:
    """Return the theme of a case that was handed in, or "" if the file has none."""
    try:
        theme = (file.read() or b"").decode("ascii", "replace").partition("\n")[2]
    except CluedoseError:
        return ""
    return theme if is_theme(theme) else ""
