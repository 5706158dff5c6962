"""The start page's screen, where the story is chosen. It names and shows no murder."""

from cluedose.stories import THEMES, story_of
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel
from cluedose.widgets.surroundings import Surroundings, fixed_theme, remember_theme


class StoryScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str) -> None:
        super().__init__(surroundings, "story", lang, "cd-story")
        self._theme = surroundings.theme
        self._question = Panel("cd-prompt")
        self._stories = self.choice(self._choose)
        self._open(self._question, self._stories)

    def _choose(self, theme: str) -> None:
        remember_theme(self.surroundings.store, theme)
        self._change_story(theme)

    def _change_story(self, theme: str) -> None:
        self._theme = theme

    def _paint(self) -> None:
        self._question.show(self.say("screen.story.question"))
        fixed, options = fixed_theme(), []
        for theme in (
            [fixed] if fixed else dict.fromkeys((*THEMES, self.surroundings.theme, self._theme))
        ):
            story = story_of(theme)
            about = self.say("stories.murder" if story.is_murder else "stories.gentle")
            options.append(Option(theme, f"{story.teaser.say(self.lang)}\n{about}"))
        self._stories.offer(options, {self._theme})
