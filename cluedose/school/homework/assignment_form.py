"""The site's page where a teacher taps together a homework link. Nothing is saved."""

import secrets
from functools import partial
from urllib.parse import urlencode

from cluedose.lessons.course import lessons
from cluedose.pictures.markup import Html, button, join, tag
from cluedose.pictures.qr import qr_svg
from cluedose.puzzles.puzzle import LEVELS
from cluedose.school.homework.assignment import (
    HomeworkTask,
    LessonHomework,
    PuzzleHomework,
    SkillHomework,
    write_tasks,
)
from cluedose.stories import THEMES, story_of
from cluedose.training.skills import GROUPS, skill_name
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, box, option_buttons
from cluedose.widgets.surroundings import Surroundings, current_surroundings
from cluedose.words import LANGUAGES, Phrase, language_name, say

MOST_TASKS = 20  # so that a camera can read the code
_LONGEST_IN_QR = 1200  # letters. A story of one's own may make the link longer.


class AssignmentScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str) -> None:
        super().__init__(surroundings, "assignment", lang, "cd-assignment-form")
        self.tasks: list[HomeworkTask] = []
        self._story, self._pupils_lang = surroundings.theme, lang
        self._choices = self.panel("cd-assignment-choices")
        self._result = self.panel("cd-card cd-assignment-result")
        self._open(box("cd-assignment-columns", self._choices, self._result))

    @property
    def address(self) -> str:
        asked = {"homework": write_tasks(self.tasks), "lang": self._pupils_lang}
        return f"{self.surroundings.site_address}?{urlencode(asked | {'story': self._story})}"

    def _toggle(self, task: HomeworkTask) -> None:
        if task in self.tasks:
            self.tasks.remove(task)
        elif len(self.tasks) < MOST_TASKS:
            self.tasks.append(task)
        else:
            self.tell(Phrase("homework.set-homework.full", most=MOST_TASKS))

    def _add_puzzle(self, level: int) -> None:
        words = say(self._pupils_lang, "solving.code_words").split()
        fresh = (PuzzleHomework(level, f"{word}-{n}") for word in words for n in range(100, 1000))
        self._toggle(secrets.choice([task for task in fresh if task not in self.tasks]))

    def _download_code(self) -> None:
        svg = str(qr_svg(self.address)).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
        self.download(f"{self.say('homework.file_name')}.svg", svg.encode(), "image/svg+xml")

    def _words(self, key: str) -> str:
        return self.say(f"homework.set-homework.{key}")

    def _paint(self) -> None:
        self._choices.show(self._choices_html())
        self._result.show(tag("h2", self._words("list")) + self._result_html())

    def _choices_html(self) -> Html:
        def row(buttons: Html) -> Html:
            return tag("div", buttons, "cd-row")

        def heading(key: str) -> Html:
            return tag("h2", self._words(key))

        tasks = [LessonHomework(lesson.name) for lesson in lessons()]
        options = [Option(task, task.title(self.lang)) for task in tasks]
        html = heading("lessons") + row(option_buttons(options, self._toggle, self.tasks, "lesson"))
        names = {level: self.say(f"puzzle.level.{level}.name") for level in LEVELS}
        options = [Option(n, f"+ {n} · {name}", "cd-repeat") for n, name in names.items()]
        html += heading("puzzles") + row(option_buttons(options, self._add_puzzle, name="puzzle"))
        html += heading("skills")
        for group, skills in GROUPS.items():
            options = [Option(SkillHomework(one), skill_name(one).say(self.lang)) for one in skills]
            html += tag("p", self.say(f"skills.group.{group}"))
            html += row(option_buttons(options, self._toggle, self.tasks, group))
        stories = dict.fromkeys((*THEMES, self.surroundings.theme))
        options = [Option(one, story_of(one).teaser.say(self.lang)) for one in stories]
        choose = partial(setattr, self, "_story")
        html += heading("story") + row(option_buttons(options, choose, [self._story], "story"))
        options = [Option(one, language_name(one)) for one in LANGUAGES]
        choose = partial(setattr, self, "_pupils_lang")
        return (
            html + heading("language") + row(option_buttons(options, choose, [self._pupils_lang]))
        )

    def _result_html(self) -> Html:
        if not self.tasks:
            return tag("p", self._words("empty"))
        rows = []
        for task in self.tasks:
            title = task.title(self.lang)
            label = self.say("homework.set-homework.remove", title=title)
            remove = button("✕", task.part, partial(self._toggle, task), aria_label=label)
            rows.append(tag("li", tag("span", title) + remove))
        address = self.address
        html = tag("ol", join(rows))
        buttons = tag("button", self._words("copy"), "jupyter-button cd-primary", data_copy=address)
        if len(address) <= _LONGEST_IN_QR:
            html += qr_svg(address)
            buttons += button(self._words("download"), "download", self._download_code)
        else:
            html += tag("p", self._words("too_long"))
        html += tag("p", tag("a", address, "cd-to-copy", href=address, target="_blank"))
        return html + tag("div", buttons, "cd-row")


def assignment_form(lang: str) -> AssignmentScreen:
    return AssignmentScreen(current_surroundings(), lang)
