"""Every example in a docstring runs, and gives what it shows."""

import doctest
import importlib

import pytest

from tests.support import source_files

WITH_EXAMPLES = [
    name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    for name, file in source_files().items()
    if name.endswith(".py") and ">>> " in file.read_text()
]
PEERS = {"gamut.interop.gambit": "pygambit", "gamut.interop.matrices": "quantecon"}


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples_run(name, tmp_path, monkeypatch):
    if name in PEERS:
        pytest.importorskip(PEERS[name])
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted > 0
    assert failed == 0
