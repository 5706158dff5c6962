"""The `cluedose` command, but a pupil with a quick.json gets a known deal and quick bots."""

import json
import sys

from cluedose import screens
from cluedose.cli.main import main
from cluedose.game.screen import GameScreen
from cluedose.widgets.surroundings import current_surroundings


def play(lang="en", usual=screens.play):
    options = current_surroundings().store.folder / "quick.json"
    if not options.exists():
        return usual(lang)
    return GameScreen(current_surroundings(), lang, **json.loads(options.read_bytes()))


if __name__ == "__main__":
    screens.play = play
    sys.exit(main())
