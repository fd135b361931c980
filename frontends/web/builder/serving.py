"""Serve a site from memory, to this machine alone."""

import sys
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from wumpus.core import WumpusError

# The browser keeps a player's games by the port, so it is the same each time if it can be.
USUAL_PORT = 8173
# Not `mimetypes`, which on Windows takes them from the registry, where .js is often plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript",
    ".json": "application/json", ".wasm": "application/wasm", ".svg": "image/svg+xml",
    ".png": "image/png",
}  # fmt: skip


def server(files: Mapping[str, bytes], port: int | None) -> ThreadingHTTPServer:
    """Return a server that is bound to 127.0.0.1. Raises `WumpusError`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in files:
                self.send_error(404)
                return
            self.send_response(200)
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            self.wfile.write(files[name])

        def log_message(self, format: str, *args: object) -> None:
            """Requests are of no interest."""

    class FileServer(ThreadingHTTPServer):
        allow_reuse_address = sys.platform != "win32"  # There it would share a port in use.

        def handle_error(self, request: object, client_address: object) -> None:
            """A browser may hang up at any time."""

    try:
        return FileServer(("127.0.0.1", USUAL_PORT if port is None else port), Handler)
    except OSError as error:
        if port is None:
            return server(files, 0)
        raise WumpusError(f"port {port} cannot be used: {error.strerror}. Name another.") from error
