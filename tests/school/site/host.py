"""A static host on 127.0.0.1 that sends gzip and ETags, as public ones do, and counts bytes."""

import gzip
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from urllib.parse import unquote, urlsplit

SUB_PATH = "/a school/lab/cluedose/"


class Host(ThreadingHTTPServer):
    def __init__(self, folder, zipped):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        files = filter(Path.is_file, self.folder.rglob("*")) if zipped else ()
        self.zipped = {file: gzip.compress(file.read_bytes(), 6) for file in files}
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + SUB_PATH.replace(" ", "%20")
        self.sent = []  # (path, status, bytes)
        self.instead = {}  # path -> a status, other bytes, or "cut" for half the file
        self.is_down = False  # It then hangs up, as if there were no network.
        self.sends_python = Event()  # Until it is set, Python's largest file is held back.
        self.sends_python.set()

    def handle_error(self, *_):
        """A page that is closed hangs up."""


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # or Chromium takes no notice of an ETag

    def do_GET(self):
        host, asked = self.server, unquote(urlsplit(self.path).path)
        if host.is_down:
            self.close_connection = True
            return None
        if asked.endswith(".wasm"):
            host.sends_python.wait()
        path = asked.removeprefix(SUB_PATH) + "index.html" * asked.endswith("/")
        file, instead = host.folder / path, host.instead.get(path)
        if isinstance(instead, int) or not (
            asked.startswith(SUB_PATH) and (instead or file.is_file())
        ):
            return self._answer(path, instead or 404)
        body = instead if isinstance(instead, bytes) else file.read_bytes()
        headers = {"ETag": f'"{hash(body)}"', "Cache-Control": "no-cache"}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._answer(path, 304, headers=headers)
        headers["Content-Type"] = self.guess_type(path)
        if host.zipped:
            body, headers["Content-Encoding"] = host.zipped[file], "gzip"
        self._answer(path, 200, body, headers, cut=instead == "cut")

    def _answer(self, path, status, body=b"", headers=None, cut=False):
        self.server.sent.append((path, status, len(body)))
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.close_connection |= cut
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, zipped=False):
    with Host(folder, zipped) as host:
        Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
