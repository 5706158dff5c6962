"""The training's pieces of HTML: the map of skills, and what stands above and after a question."""

from collections.abc import Callable, Iterable
from functools import partial

from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.training.mastery import Mastery, SkillRecord, is_finished
from cluedose.training.rounds import TrainingRound
from cluedose.training.skills import GROUPS, skill_name, skill_rule
from cluedose.training.tutor import ROUND_LENGTH, length_of
from cluedose.words import Phrase, say


def map_html(mastery: Mastery, lang: str, on_tap: Callable[[str], object] | None) -> Html:
    rows = Html()
    for group, skills in GROUPS.items():
        title = tag("h3", say(lang, f"skills.group.{group}"))
        rows += tag("section", title + tiles_html(skills, mastery, lang, on_tap))
    return tag("div", rows, "cd-skill-map")


def tiles_html(
    names: Iterable[str], mastery: Mastery, lang: str, on_tap: Callable[[str], object] | None
) -> Html:
    tiles = (_tile(name, mastery.skills[name], lang, on_tap) for name in names)
    return tag("div", join(tiles), "cd-skills")


def _tile(name: str, skill: SkillRecord, lang: str, on_tap: Callable[[str], object] | None) -> Html:
    state = "mastered" if skill.was_mastered else "begun" if skill.fill > 0 else "new"
    label = say(lang, f"training.state.{state}", skill=skill_name(name))
    star = tag("b", "★" if skill.was_mastered else "☆", aria_hidden="true")
    inner = star + tag("span", text(skill_name(name), lang)) + tag("i", "", aria_hidden="true")
    css, style = f"cd-skill cd-skill-{state}", f"--cd-fill:{skill.fill:.2f}"
    if on_tap is None:
        return tag("span", inner, css, style=style, role="img", aria_label=label)
    press = partial(on_tap, name)
    return button(inner, name, press, f"jupyter-button {css}", style=style, aria_label=label)


def dots_html(one: TrainingRound, lang: str) -> Html:
    """Show how far the round has come. A dot says that a task is done, and not how it went."""
    total = len(one.tasks)
    if one.kind in ("own", "given"):
        total += max(0, ROUND_LENGTH - length_of(one))
    dots = Html()
    for number in range(total):
        is_done = number < len(one.tasks) and is_finished(one.tasks[number])
        css = "cd-dot-here" if number == one.at else "cd-dot-done" if is_done else ""
        dots += tag("i", "", css)
    label = say(lang, "training.question", number=one.at + 1)
    return tag("span", dots, "cd-dots", role="img", aria_label=label)


def help_html(one: TrainingRound, lang: str) -> Html:
    task = one.tasks[one.at]
    if one.kind == "missed":
        return tag("p", say(lang, "training.from_game"), "cd-lesson-hint")
    if task.help in ("", "gap"):
        return Html()
    words = tag("b", say(lang, f"training.help.{task.help}"))
    if task.help != "twin":
        words += " " + text(skill_rule(task.skill), lang)
    return tag("p", words, "cd-lesson-hint")


def ending_html(one: TrainingRound, mastery: Mastery, new_stars: list[str], lang: str) -> Html:
    html = tag("h2", say(lang, "training.round_over"))
    for name in new_stars:
        html += tag("p", say(lang, "training.new_star", skill=skill_name(name)), "cd-lesson-done")
    practised = dict.fromkeys(task.skill for task in one.tasks)
    html += tag("p", text(Phrase("training.practised"), lang))
    return html + tiles_html(practised, mastery, lang, None)
