"""What the classroom runs inside a pupil's kernel, besides the notebooks themselves."""

import gc
import os
from typing import Any

from ipykernel.kernelbase import Kernel
from IPython.core.getipython import get_ipython

from cluedose.engine.rules.cards import STANDARD, THEMES
from cluedose.engine.rules.maps import manor
from cluedose.pictures.manor import house_svg
from cluedose.widgets.surroundings import surroundings


def warm_up(lang: str) -> None:
    """Do beforehand what is slow and the same for every pupil."""
    for theme in THEMES:
        house_svg(manor(), STANDARD.themed(theme), lang)
    gc.collect()
    gc.freeze()  # later collections need not look through the libraries again


def begin_page(home: str, theme: str) -> None:
    """Stop the last page's screens, whose work is on the shelf, and forget its variables."""
    _silence_widgets()
    surroundings().screens.retire_all()
    get_ipython().reset(new_session=False)  # type: ignore
    os.environ.update(CLUEDOSE_HOME=home, CLUEDOSE_THEME=theme)


def page_is_built() -> None:
    del vars(Kernel.instance().session)["send"]


def _silence_widgets() -> None:
    """No page is listening yet, and the one that comes asks for every widget's state anyway."""
    session: Any = Kernel.instance().session

    def send(stream: object, kind: object, *args: object, **options: object) -> object:
        if kind in ("comm_open", "comm_msg", "comm_close"):
            return None
        return type(session).send(session, stream, kind, *args, **options)

    session.send = send
