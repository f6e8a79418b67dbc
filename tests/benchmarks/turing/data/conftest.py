"""Local stand-ins for the studies' host."""

import functools
import http.server
import threading

import pytest


class QuietFileHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    """The cache is empty and so is the mirror, so that no test here can reach the real host."""
    monkeypatch.setenv("GAMUT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GAMUT_DATA_MIRROR", (tmp_path / "no-mirror").as_uri())
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def serve():
    """A function that starts a server on loopback with the given request handler, and returns its address."""
    servers = []

    def start(handler):
        server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        servers.append(server)
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def mirror(serve, monkeypatch):
    """A function that puts a folder in place of the studies' host, served on loopback or named by a file:// address."""

    def use(folder, scheme="http"):
        address = folder.as_uri() if scheme == "file" else serve(functools.partial(QuietFileHandler, directory=folder))
        monkeypatch.setenv("GAMUT_DATA_MIRROR", address)

    return use
