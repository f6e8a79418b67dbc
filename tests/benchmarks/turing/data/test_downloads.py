"""Downloading one file, from servers that the tests start on loopback."""

import hashlib
import http.server
import logging
import socket
import threading

import pooch
import pytest

from gamut.benchmarks.turing.data import downloads
from gamut.benchmarks.turing.data.downloads import DownloadError, download

CONTENT = b"a,b\n1,2\n"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def answering(write_body, status=200):
    """A request handler that sends the status, and then calls `write_body` with the connection's stream."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            write_body(self.wfile)

        def log_message(self, *arguments):
            pass

    return Handler


def test_pooch_logs_nothing_and_its_logger_is_left_as_it_was(serve, monkeypatch):
    records = []
    handler = logging.Handler()
    handler.emit = records.append
    monkeypatch.setattr(pooch.get_logger(), "handlers", [handler])
    address = serve(answering(lambda stream: stream.write(CONTENT)))
    assert download(address, SHA256, len(CONTENT)) == CONTENT
    with pytest.raises(DownloadError, match="wrong sha256"):
        download(address, "0" * 64, len(CONTENT))
    assert records == []
    pooch.get_logger().info("Another library's download")
    assert len(records) == 1


def test_an_oversized_answer_is_cut_off(serve):
    outcomes = []
    has_ended = threading.Event()

    def send_far_too_much(stream):
        try:
            for _ in range(200):
                stream.write(bytes(1 << 20))
            outcomes.append("all sent")
        except ConnectionError:
            outcomes.append("cut off")
        has_ended.set()

    with pytest.raises(DownloadError, match="wrong sha256"):
        download(serve(answering(send_far_too_much)), SHA256, len(CONTENT))
    assert has_ended.wait(30)
    assert outcomes == ["cut off"]


def test_a_file_beyond_its_size_is_refused_whatever_its_hash(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(CONTENT)
    assert download(path.as_uri(), SHA256, len(CONTENT)) == CONTENT
    with pytest.raises(DownloadError):
        download(path.as_uri(), SHA256, len(CONTENT) - 1)


def test_a_stalled_answer_times_out(serve, monkeypatch):
    monkeypatch.setattr(downloads, "_TIMEOUT_SECONDS", 0.2)
    has_given_up = threading.Event()
    address = serve(answering(lambda stream: has_given_up.wait(30)))
    with pytest.raises(DownloadError, match=r"^timed out$"):
        download(address, SHA256, len(CONTENT))
    has_given_up.set()


def test_the_reason_is_the_servers_or_the_systems_own(serve, tmp_path):
    with pytest.raises(DownloadError, match=r"^Not Found$"):
        download(serve(answering(lambda stream: None, status=404)), SHA256, len(CONTENT))
    with pytest.raises(DownloadError, match=r"^\[Errno 2\] No such file"):
        download((tmp_path / "absent").as_uri(), SHA256, len(CONTENT))
    with pytest.raises(DownloadError, match="unknown url type"):
        download("a-mirror-without-a-scheme/file", SHA256, len(CONTENT))
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        _, port = not_listening.getsockname()
        with pytest.raises(DownloadError, match=r"^\[\w+ \d+\] .*refused"):
            download(f"http://127.0.0.1:{port}", SHA256, len(CONTENT))
