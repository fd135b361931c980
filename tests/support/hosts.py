"""A static host on 127.0.0.1, which can be made to behave as real ones do."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript",
    ".json": "application/json", ".wasm": "application/wasm", ".svg": "image/svg+xml",
    ".png": "image/png",
}  # fmt: skip


def files_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class StaticHost:
    """Serves ``files`` under ``path``. Change any attribute at any time.

    ``fault`` is given each file's name, and returns a status, "hang", other bytes, or None.
    """

    def __init__(self, files, path="/some/path/"):
        self.files = files
        self.path = path
        self.types = dict(TYPES)
        self.cache_control = "no-cache"
        self.redirects_index = False
        self.fault = lambda name: None
        self.asked = []
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.host = self
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self._server.server_port}"

    @property
    def address(self):
        return self.origin + self.path

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, url = self.server.host, urlsplit(self.path)
        asked = url.path.removeprefix(host.path)
        name = asked or "index.html"
        host.asked.append(name)
        fault = host.fault(name)
        if fault == "hang":
            host._closing.wait()
        elif isinstance(fault, int):
            self.send_error(fault)
        elif asked == "index.html" and host.redirects_index:
            self.send_response(308)
            self.send_header("Location", host.path + (url.query and f"?{url.query}"))
            self.end_headers()
        elif (content := fault or host.files.get(name)) is None:
            self.send_error(404)
        else:
            self.send_response(200)
            kind = host.types.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", host.cache_control)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
