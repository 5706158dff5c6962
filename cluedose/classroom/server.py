"""Voilà's kernels and front end behind routes of our own.

Voilà as it comes would show a folder, serve its files, and let any browser reach any kernel. None
of its routes is used here: all that a pupil can ask for is in `routes`.
"""

import argparse
import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from cluedose.classroom import pages
from cluedose.classroom.assets import EXTENSIONS, Asset, Assets
from cluedose.classroom.channel import Channel, Farewell, KernelModel
from cluedose.classroom.places import Places
from cluedose.cli.lab import kernel_encryption
from cluedose.words import say


def routes(assets: Assets) -> list[Any]:
    return [
        (r"/(?:(\w\w)/)?(?:start\.ipynb)?", pages.Front),
        (r"/((?:\w\w/)?[\w-]+\.ipynb)", pages.Notebook),
        (r"/api/kernels/([\w-]+)", KernelModel),
        (r"/api/kernels/([\w-]+)/channels", Channel),
        (r"/voila/api/shutdown/([\w-]+)", Farewell),
        (rf"{assets.url}/(.+)", Asset),
    ]


def serve(
    args: argparse.Namespace, port: int, saves: Path, scratch: Path, listening: Callable[[], None]
) -> None:
    # Tornado warns that Jupyter waits longer for a pong than between pings. A shorter wait would
    # throw pupils out whenever the server is busy.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    voila = _voila(scratch)
    voila._init_asyncio_patch()  # on Windows, the event loop that ZeroMQ needs

    async def until_stopped() -> None:
        stop = _stop_on_signals()
        settings, assets = voila.init_settings(), Assets()
        places = Places(voila.kernel_manager, saves, args.pupils, args.idle * 60, args.lang)
        page_config = get_page_config("/", settings, voila.log, voila.voila_configuration) | {
            "fullStaticUrl": f"{assets.url}/static",
            "fullLabextensionsUrl": f"{assets.url}/extensions",
            "fullMathjaxUrl": "",  # it would come from the internet
            "disabledExtensions": ["@jupyterlab/mathjax2-extension:plugin"],
        }
        application = Application(
            routes(assets),
            default_handler_class=pages.Missing,
            template_path=Path(__file__).parent,
            log_function=lambda request: None,
            websocket_max_message_size=4 * 2**20,  # room for an uploaded save
            **settings,
            places=places,
            assets=assets,
            page_config=page_config,
            lang=args.lang,
            theme=args.theme,
        )
        server = application.listen(port, args.host, max_body_size=2**16)
        try:
            listening()
            await _tend(places, stop, say(args.lang, "classroom.ready", count=args.pupils))
        finally:
            server.stop()
            await places.close()
            _end_stragglers(voila.connection_dir)

    asyncio.run(until_stopped())


async def _tend(places: Places, stop: asyncio.Event, when_ready: str) -> None:
    while not stop.is_set():
        ready = await places.tend()
        if ready and when_ready:
            print(when_ready, flush=True)
            when_ready = ""
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), 2 if ready else 0.1)


def _end_stragglers(connections: str) -> None:
    """A kernel that was cancelled just as it was launched is on nobody's list."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if any(connections in word for word in child.cmdline()):
                child.kill()


def _stop_on_signals() -> asyncio.Event:
    """Ctrl-C, `kill` and a closed terminal all end the kernels first."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _voila(scratch: Path) -> Any:
    """Made without `initialize`, which would read the user's own Voilà settings."""
    for name in ("empty", "connections"):
        (scratch / name).mkdir()
    config = Config()
    config.VoilaConfiguration.extension_allowlist = EXTENSIONS
    config.KernelManager.autorestart = False  # a restarted kernel would be empty: get a new one
    config.MappingKernelManager.buffer_offline_messages = False
    config.MappingKernelManager.root_dir = str(scratch / "empty")
    config.MappingKernelManager.transport_encryption = kernel_encryption()
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # a dropped update is a wrong screen
    voila = Voila(config=config, log_level=logging.ERROR, token="")
    voila.connection_dir = str(scratch / "connections")
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila
