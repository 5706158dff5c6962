"""One process for the whole class. All that can be asked for is in `ROUTES`."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socket import socket
from tempfile import TemporaryDirectory
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application

from cluedose import notebook_files
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.maps import manor
from cluedose.lessons.course import grid_exercises
from cluedose.pictures.manor import house_svg
from cluedose.school.classroom import pages, tables
from cluedose.school.classroom.assets import Asset
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.live_page import start
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.process import prepare_process
from cluedose.school.classroom.steering_socket import SteeringSocket
from cluedose.school.classroom.teacher.pages import TEACHER_ROUTES
from cluedose.school.classroom.teacher.pupil_pages import GIVEN_ROUTES
from cluedose.school.classroom.who import WhoPage
from cluedose.school.classroom.workplaces import Workplace, Workplaces
from cluedose.school.front_end.comms import host_widgets
from cluedose.store.files import Store
from cluedose.words import LANGUAGES, say

_LANGUAGE = f"(?:{'|'.join(LANGUAGES)})"
_NOTEBOOK = rf"((?:{_LANGUAGE}/)?[\w-]+\.ipynb)"
ROUTES: list[Any] = [
    (rf"/{_LANGUAGE}", pages.FrontPage),
    (rf"/(?:{_LANGUAGE}/)?(?:start\.ipynb)?", pages.FrontPage),
    (rf"/{_LANGUAGE}/who", WhoPage),
    *GIVEN_ROUTES,
    (rf"/{_NOTEBOOK}", pages.NotebookPage),
    (rf"/live/{_NOTEBOOK}", Channel),
    *tables.ROUTES,
    (r"/assets/(\w+)(\.\w+)", Asset),
    ("/steering", SteeringSocket),
    *TEACHER_ROUTES,
]


def http_server(workplaces: Workplaces, lang: str, theme: str) -> HTTPServer:
    application = Application(
        ROUTES,
        default_handler_class=pages.Missing,
        template_path=Path(__file__).parent,
        log_function=lambda request: None,
        compress_response=True,
        websocket_max_message_size=4 * 2**20,  # room for an uploaded save
        websocket_ping_interval=30,  # finds the tablets that have gone without a word
        workplaces=workplaces,
        lang=lang,
        theme=theme,
        tables_at=tables.tables_at,
    )
    return HTTPServer(
        application,
        idle_connection_timeout=20,
        body_timeout=20,
        max_body_size=2**16,
    )


async def serve(
    sockets: list[socket],
    workplaces: Workplaces,
    lang: str,
    theme: str,
    listening: Callable[[], None],
) -> None:
    """Until Ctrl-C, `kill` or a closed terminal."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # not every odd request
    prepare_process()
    host_widgets()
    workplaces.follow_teacher()
    server = http_server(workplaces, lang, theme)
    server.add_sockets(sockets)
    listening()
    start(_warm_up(lang, theme, workplaces.places))
    while not stop.is_set():
        workplaces.tidy()
        await asyncio.to_thread(workplaces.classes.save_unsaved)
        with workplaces.session.lock:  # the teacher may be seating the class
            workplaces.session.part(ClassTables).tidy()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), 5)
    server.stop()
    if cause := workplaces.classes.save_unsaved():
        print(say(lang, "teacher.closed_unsaved", cause=cause), flush=True)


async def _warm_up(lang: str, theme: str, places: int) -> None:
    """Build each page once, for nobody. Pupils need not wait for this: they take turns with it."""
    with TemporaryDirectory(prefix="cluedose-") as scratch:
        nobody = Workplace(Store(Path(scratch)))
        for path in filter(served().__contains__, notebook_files.in_language(lang)):
            page = nobody.open(path, theme)
            await page.build(served()[path].outputs())
            page.close()
    await asyncio.to_thread(house_svg, manor(), STANDARD.themed(theme), lang)
    await asyncio.to_thread(lambda: [one.questions() for one in grid_exercises()])
    gc.freeze()  # later collections, which stop everyone, need not look through the libraries
    print(say(lang, "classroom.ready", count=places), flush=True)
