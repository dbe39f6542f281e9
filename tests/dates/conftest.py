import contextlib
import gzip
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import brotli
import pytest

ARTICLE = "<html><h1>Brücke</h1><p>Veröffentlicht am 7. März 2014</p></html>"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        with contextlib.suppress(ConnectionError):
            if "/redirect/" in self.path:
                self.send(status=302, Location=self.path.partition("/redirect/")[2])
            elif self.path.startswith("/"):
                getattr(self, self.path.split("/")[1], self.missing)()
            else:
                self.send(f"<p>Proxy: {self.path} {self.headers['Proxy-Authorization']}".encode())

    def send(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def drip(self):
        while not self.server.closing.wait(0.02):
            self.wfile.write(b"x")

    def article(self):
        self.send(ARTICLE.encode("utf-16-le"), Content_Type="text/html; charset=utf-16le")

    def undated(self):
        self.send(b"<html><h1>About us</h1></html>")

    def packed(self):
        self.send(gzip.compress(ARTICLE.encode()), Content_Encoding="gzip")

    def damaged(self):
        self.send(b"not gzip", Content_Encoding="gzip")

    def huge(self):
        self.send(b"x" * 2_000_000)

    def bomb(self):
        self.send(gzip.compress(b"x" * 2_000_000), Content_Encoding="gzip")

    def cut(self):
        self.send(b"<html>", Content_Length=100)

    def moved(self):
        self.send(status=301, Location="/undated/2009/06/23/brücke".encode().decode("latin-1"))

    def cut_packed(self):
        encoding = self.path.split("/")[2]
        packed = {"gzip": gzip, "deflate": zlib, "br": brotli}[encoding].compress(ARTICLE.encode())
        self.send(packed[:-6], Content_Encoding=encoding)

    def partial(self):
        self.send(b"<html><h1>Br", 206)

    def moved_in_latin_1(self):
        self.send(status=301, Location="/undated/brücke")

    def moved_nowhere(self):
        self.send(status=301, Location="http://[")

    def login(self):
        self.send(f"<p>{self.headers['Host']} {self.headers['Authorization']}".encode())

    def loop(self):
        self.send(status=302, Location="/loop")

    def to_file(self):
        self.send(status=302, Location="file:///no/such/page.html")

    def missing(self):
        self.send(b"<html>Not found</html>", 404)

    def hang_up(self):
        self.connection.close()

    def slow_body(self):
        self.send(Content_Length=10_000)
        self.drip()

    def slow_headers(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        self.drip()

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(scope="session")
def site():
    """The address of a local server, whose paths are the methods of `Site`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.closing.set()
        server.shutdown()
