import pytest

import gamut
from tests.support import quietly


@pytest.fixture
def load(tmp_path):
    """Reads a game from a file with this text or these bytes."""

    def read(content):
        file = tmp_path / "loaded"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return gamut.read(file)

    return read


@pytest.fixture
def written(tmp_path):
    """Gives the bytes of a game's file in a format."""

    def write(game, format):
        file = tmp_path / "written"
        quietly(gamut.write, game, file, format)
        return file.read_bytes()

    return write
