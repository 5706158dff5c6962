"""Takes the README's pictures of the game in Chromium: `python -m docs.pictures`."""

import json
import sys
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from cluedose import Game, Move, Suggest, deduce
from cluedose.game.preferences import POINTED_AT, PREFERENCES, PreferencesFile
from cluedose.game.settings import Settings
from tests.browser.harness import LYING_TABLET, Classroom, chromium
from tests.browser.player import Player
from tests.game.playing import NeverAccuses, until_known

HERE = Path(__file__).parent
NAMES = ["Ada", "Beep", "Bolt", "Chip"]
SLOWNESS = 6  # The turn is filmed in slow motion, since a screenshot takes time.
FRAME_MS = 80


def open_game(classroom, game, pauses):
    Settings(dict.fromkeys(NAMES[1:], "notepad"), help={"Ada": "certain"}).store(game)
    files = {
        "games/game.json": game.save(),
        "settings/game.json": PREFERENCES.write(PreferencesFile(taught=list(POINTED_AT))),
        "quick.json": json.dumps({"pauses": pauses}),
    }
    with TemporaryDirectory() as saves:
        for name, text in files.items():
            Path(saves, name).parent.mkdir(exist_ok=True)
            Path(saves, name).write_text(text)
        return Player(classroom.open("play.ipynb", saves, size=LYING_TABLET))


def telling_turn():
    """Return a game at Ada's turn, and her question: one passes, one shows, one is not asked."""
    for seed in range(1000):
        game = Game(NAMES, seed)
        while game.view(None).turn < 9 or (game.to_act, game.view(None).phase) != ("Ada", "start"):
            game.play(NeverAccuses().choose(game.view(game.to_act)))
        trial = Game.load(game.save())
        for _ in range(3):
            trial.play(action := NeverAccuses().choose(trial.view(trial.to_act)))
            if isinstance(action, Move) and len(trial.view(None).events[-1].route) < 6:
                break
        walked = any(event.kind == "moved" for event in trial.view(None).events[-5:])
        if isinstance(action, Suggest) and walked and trial.to_act == "Bolt":
            return game, action
    raise LookupError("no seed gives such a turn")


def photo(player, clip=None):
    clip = clip or player.find(".cd-game").bounding_box()
    return Image.open(BytesIO(player.page.screenshot(clip=clip))).convert("RGB")


def film_turn(classroom):
    game, question = telling_turn()
    player, frames = open_game(classroom, game, SLOWNESS), []
    whole, side = (player.find(part).bounding_box() for part in (".cd-game", ".cd-side"))
    table = whole | {"width": side["x"] - whole["x"]}

    def hold(ms):
        frames.append((photo(player, table), ms))

    def film(tap, until):
        player.press(tap)
        while not player.find(f".cd-game:not(.cd-animating) {until}").count():
            start = time.monotonic()
            picture = photo(player, table)
            player.page.wait_for_timeout(
                max(0, FRAME_MS * SLOWNESS - 1000 * (time.monotonic() - start))
            )
            frames.append((picture, FRAME_MS))
        player.page.wait_for_timeout(400)

    hold(900)
    film(".cd-do-roll", ".cd-target")
    hold(900)
    film(f"[data-place='{question.room}']", ".cd-tray")
    for card in question.cards[:2]:
        hold(600)
        player.act(player.find(".cd-tray button").filter(has_text=game.view(None).deck.label(card)))
    hold(700)
    film(".cd-do-suggest", ".cd-do-end")
    hold(2500)
    photo(player).save(HERE / "game.png", optimize=True)

    size = (520, round(520 * table["height"] / table["width"]))
    small = [picture.resize(size, Image.Resampling.LANCZOS) for picture, _ in frames]
    samples = Image.new("RGB", (size[0] * 6, size[1]))
    for place in range(6):
        samples.paste(small[place * (len(small) - 1) // 5], (place * size[0], 0))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in small)
    durations = [ms for _, ms in frames]
    first.save(HERE / "turn.gif", append_images=rest, duration=durations, loop=0, save_all=True)


def take_proof(classroom):
    for seed in range(1000):
        game = until_known(Game(NAMES, seed))
        known = deduce(game.view(game.to_act).notes())
        for proof in map(known.explain, next(iter(known.envelopes()))):
            rules = [step.rule for step in proof.steps]
            if game.to_act == "Ada" and len(proof.outline) == 3 and "one_of_three" in rules:
                player = open_game(classroom, game, 1)
                player.act(f"[data-pick='{json.dumps([proof.card, 'envelope'])}']")
                for _ in range(rules.index("one_of_three") + 1):
                    player.press(".cd-proof-buttons [data-by='1']")
                player.page.wait_for_timeout(800)
                picture = photo(player, player.find(".cd-proof-card").bounding_box())
                return picture.save(HERE / "proof.png", optimize=True)
    raise LookupError("no seed gives such a proof")


if __name__ == "__main__":
    command = [sys.executable, "-P", str(HERE.parent / "tests/browser/quick_classroom.py")]
    with chromium() as browser, Classroom(browser, command=command) as room:
        film_turn(room)
        take_proof(room)
