import pytest

from tests.school.classroom.pupil import ScriptedPupil


@pytest.fixture
def new_pupil():
    """Makes pupils who give up their places when the test ends."""
    made = []

    def make(server, cookies=None):
        made.append((server, ScriptedPupil(server.origin, cookies)))
        return made[-1][1]

    yield make
    for server, pupil in made:
        pupil.leave()
        if server.process.poll() is None:
            pupil.ask("/", "POST", b"")
