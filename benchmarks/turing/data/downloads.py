"""Downloading one file whose size and sha256 are known beforehand, with pooch."""

import contextlib
import functools
import http.client
import logging
import shutil
import tempfile
import urllib.parse
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from gamut.core.extras import optional

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16
_WRONG_CONTENT = "what came has the wrong sha256"


class DownloadError(Exception):
    """The file did not arrive intact. The message is a short reason, to be put into a longer one."""


def _pooch() -> ModuleType:
    pooch: ModuleType = optional("pooch", "Downloading a study")
    return pooch


class _LimitedFile:
    """Stops a download as soon as it exceeds the known size. Pooch itself would go on until the disk is full."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file = file
        self._remaining = size

    def write(self, chunk: bytes) -> None:
        self._remaining -= len(chunk)
        if self._remaining < 0:
            raise DownloadError(_WRONG_CONTENT)
        self._file.write(chunk)

    def flush(self) -> None:
        self._file.flush()


def _reason(error: BaseException) -> str:
    """The server's own words, or else the system's, without the layers in which the HTTP libraries wrap them."""
    response = getattr(error, "response", None)
    if response is not None:
        return str(response.reason or response.status_code)
    reason = error
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, OSError):
            reason = cause
        cause = cause.__cause__ or cause.__context__
    return str(reason)


def _transfer(address: str, destination: str, _registry: object, *, size: int) -> None:
    """Copy at most `size` bytes from the address. The first three parameters are those of a pooch downloader."""
    try:
        with open(destination, "wb") as file:
            limited = _LimitedFile(file, size)
            if urllib.parse.urlsplit(address).scheme in ("http", "https"):
                # A compressed answer could be unpacked to any size before the limit sees it, so we ask for none.
                downloader = _pooch().HTTPDownloader(
                    chunk_size=_CHUNK_BYTES, timeout=_TIMEOUT_SECONDS, headers={"Accept-Encoding": "identity"}
                )
                downloader(address, limited, None)
            else:
                # Pooch has no downloader for a file:// mirror.
                with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as source:
                    shutil.copyfileobj(source, limited)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError(_reason(error)) from None


@contextlib.contextmanager
def _silenced(logger: logging.Logger) -> Iterator[None]:
    """Other libraries in the process may share the logger, so it is left as it was found."""
    was_disabled = logger.disabled
    logger.disabled = True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def download(address: str, sha256: str, size: int) -> bytes:
    """Return the checked content at the address, or raise `DownloadError`.

    The caller stores it. A file that pooch stored would be readable only by its owner, which spoils a shared cache.
    """
    pooch = _pooch()
    try:
        with tempfile.TemporaryDirectory(prefix="gamut-") as folder, _silenced(pooch.get_logger()):
            downloaded = pooch.retrieve(
                address,
                known_hash=f"sha256:{sha256}",
                fname="download",
                path=folder,
                downloader=functools.partial(_transfer, size=size),
            )
            return Path(downloaded).read_bytes()
    except ValueError:  # The transfer raises none, so this comes from pooch's check of the hash.
        raise DownloadError(_WRONG_CONTENT) from None
    except OSError as error:
        raise DownloadError(str(error)) from None
