import os
import time
import uuid

import psutil
import pytest


@pytest.fixture
def survivors(monkeypatch):
    """Marks every process that the test starts. Returns a function that lists those that do not end soon."""
    mark = uuid.uuid4().hex
    monkeypatch.setenv("GAMUT_TEST_MARK", mark)

    def marked():
        found = psutil.process_iter(["environ", "status", "cmdline"])
        return [
            each.info["cmdline"]
            for each in found
            if (each.info["environ"] or {}).get("GAMUT_TEST_MARK") == mark and each.pid != os.getpid()
        ]

    def left():
        deadline = time.monotonic() + 10
        while (found := marked()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return found

    return left
