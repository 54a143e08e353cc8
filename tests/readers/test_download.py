import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from doggerel.adapters.readers import download, downloads
from doggerel.core.errors import DoggerelError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.path == "/silent":
            self.server.done.wait(30)
            return
        self.send_response(404 if "missing" in self.path else 200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        if self.path == "/short":
            self.send_header("Content-Length", "500")
        self.end_headers()
        self.wfile.write(b"x" * 2000 if self.path == "/large" else b"<p>A tale.</p>")

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.done = 0, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.done.set()
        server.shutdown()


def test_a_document_is_downloaded_once(server, tmp_path):
    path = download(f"{server.url}/works/12", tmp_path)
    assert (path.name, path.read_text()) == ("12.html", "<p>A tale.</p>")
    assert download(f"{server.url}/works/12", tmp_path) == path
    assert server.requests == 1


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/missing?token=hunter2", "/missing: the server answered 404"),
        ("/large", "larger than the limit"),
        ("/short", "failed"),
        ("/silent", "timed out"),
    ],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, monkeypatch, path, message):
    monkeypatch.setattr(downloads, "MAX_BYTES", 1000)
    if path == "/silent":
        monkeypatch.setattr(downloads, "SILENCE_SECONDS", 0.05)
    with pytest.raises(DoggerelError, match=message):
        download(server.url + path, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_url_is_on_the_web(tmp_path):
    with pytest.raises(DoggerelError, match="must start with https"):
        download((tmp_path / "a.txt").as_uri(), tmp_path)
