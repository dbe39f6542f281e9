import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from shop import page

KETTLE = Path(__file__).parents[2] / "examples/pages/kettle.html"
ROW = b'<p class="product"><a href="/kettle?%d">Kettle</a> <b class="stock">%s</b></p>'
LISTINGS = {
    "/list": ROW % (1, b"4") + ROW % (2, b"Ask us") + b'<a rel="next" href="/list?2">More</a>',
    "/list?2": ROW % (3, b"9"),
}


class Shop(BaseHTTPRequestHandler):
    """Serves product N at /p/N, the example page at /kettle, and listings of it."""

    def do_GET(self):
        number = self.path.removeprefix("/p/")
        body = page(int(number)).encode("cp1252") if number.isdecimal() else b"<p>Not here"
        body = KETTLE.read_bytes() if self.path.startswith("/kettle") else body
        body = LISTINGS.get(self.path, body)
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Type", "text/html; charset=windows-1252")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
        thread.join()
