"""Many tables at once: how long an action takes to reach the last device at its table.

    python -m benchmarks.tables [--tables N] [--seconds S]

The devices are scripts that speak to the classroom as a browser does, on this machine. The peer is
a bare Tornado server that passes a message of the usual size on to four sockets.
"""

import argparse
import asyncio
import random
import time
from functools import partial
from multiprocessing import Process
from statistics import median

import psutil
import websocket
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler

from benchmarks.classroom import mebibytes, together, warm
from benchmarks.measuring import report, usual_and_slow
from tests.browser.harness import Server
from tests.school.classroom.table_player import TablePlayer

NAMES = ("Ada", "Bo", "Cy", "Di")
PAUSE = (0.5, 1.5)  # seconds between two actions at a table: brisker than people play


def seated(origin, _):
    """Four people in a new game, whose notepads work out every chance."""
    devices = [TablePlayer(origin) for _ in NAMES]
    code = devices[0].open_table()
    for device, name in zip(devices, NAMES, strict=True):
        device.join(code, name)
    devices[0].send(devices[0].wait_for("start"))
    for device in devices:
        device.send(device.wait_for("menu"))
        device.send(device.offered("help")[-1])
        device.send(device.wait_for("close"))
    return devices


def play(seconds, pause, numbered):
    """Each action's wait in ms, and how much it sent. Between two, somebody marks a notepad."""
    number, devices = numbered
    chance, results, end = random.Random(number), [], time.monotonic() + seconds
    while time.monotonic() < end:
        marker = chance.choice(devices)
        boxes = [press for label, press in marker.buttons().items() if label.startswith("box ")]
        if boxes:
            marker.send(chance.choice(boxes))
        time.sleep(chance.uniform(*pause))
        actor, press = next((d, press) for d in devices if (press := d.next_action(chance)))
        told, start = [device.events for device in devices], time.perf_counter()
        size = len(str(actor.send(press)))
        for device, before in zip(devices, told, strict=True):
            while device.events == before:
                device.hear()
        results.append((1e3 * (time.perf_counter() - start), size))
    return results


def relay(sockets):
    tables = {}

    class Relay(WebSocketHandler):
        def open(self, table):
            self.set_nodelay(True)
            tables.setdefault(table, []).append(self)

        def on_message(self, size):
            for device in tables[self.path_args[0]]:
                device.write_message("x" * int(size))

    async def serve():
        HTTPServer(Application([(r"/(\d+)", Relay)])).add_sockets(sockets)
        await asyncio.Event().wait()

    asyncio.run(serve())


def play_at_relay(port, size, number):
    options = {"http_no_proxy": ["*"], "skip_utf8_validation": True, "timeout": 30}
    address, chance, waits = f"ws://127.0.0.1:{port}/{number}", random.Random(number), []
    devices = [websocket.create_connection(address, **options) for _ in NAMES]
    for _ in range(8):
        time.sleep(chance.uniform(*PAUSE))
        start = time.perf_counter()
        devices[0].send(str(size))
        for device in devices:
            device.recv()
        waits.append(1e3 * (time.perf_counter() - start))
    return waits


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=60)
    args = parser.parse_args()
    with Server("classroom", "--pupils", str(len(NAMES) * args.tables)) as server:
        warm(server)
        tables = together(partial(seated, server.origin), range(args.tables))
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        played = together(partial(play, args.seconds, PAUSE), list(enumerate(tables)))
        waits, sizes = zip(*(result for table in played for result in table), strict=True)
        what = f"{args.tables} tables, {len(waits)} actions: median, 90th centile"
        report(what, usual_and_slow(waits))
        report("The longest wait", f"{max(waits):.0f} ms")
        used = (sum(process.cpu_times()[:2]) - before) / len(waits)
        report("The server's processor time for an action and a mark", f"{1e3 * used:.0f} ms")
        report("The server's memory", f"{mebibytes(server):.0f} MiB")
    sockets, size = bind_sockets(0, "127.0.0.1"), int(median(sizes))
    peer = Process(target=relay, args=[sockets], daemon=True)
    peer.start()
    played = together(partial(play_at_relay, sockets[0].getsockname()[1], size), range(args.tables))
    peer.terminate()
    waits = [wait for table in played for wait in table]
    report(f"Peer: a bare relay of {size} bytes", usual_and_slow(waits, decimals=1))


if __name__ == "__main__":
    main()
