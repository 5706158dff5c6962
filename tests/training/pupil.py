"""A pupil at the training screen."""

from tests import user


def answer(screen, key=None):
    """Answer the question on show, rightly unless a key is given, and stay on it."""
    session = screen.session
    question = session.exercise.question
    if session.may_go_on:  # a worked example
        return
    if question.form == "proof":
        screen.do(session.act, session.exercise.answer, question.solve())
        return
    keys = [option.key for option in question.rows[0]]
    user.click(user.controls(screen, "cd-answers")[keys.index(key or question.solve()[0])])


def wrong_key(screen):
    question = screen.session.exercise.question
    return next(option.key for option in question.rows[0] if (option.key,) != question.solve())


def go_on(screen):
    user.press(screen, css="cd-lesson-buttons cd-primary")


def finish_round(screen, choose=lambda screen: None):
    while screen.session.exercise:
        answer(screen, choose(screen))
        go_on(screen)


def believing(belief):
    return lambda screen: screen.session.task.misleads.get(belief)
