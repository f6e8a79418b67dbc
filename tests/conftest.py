import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def java():
    """The command that runs GAMUT 1.0.1, or None."""
    jar = os.environ.get("GAMUT_JAR")
    return ["java", "-jar", os.path.abspath(jar)] if jar and shutil.which("java") else None


@pytest.fixture
def unsaved_figures(monkeypatch):
    """Reports draw their figures but skip rendering them, which is most of their time and is tested elsewhere."""

    def draw(make, *paths):
        make()
        for path in paths:
            path.touch()

    monkeypatch.setattr("gamut.benchmarks.report.document.save_figure", draw)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder. Returns its status, output and standard error."""
    from gamut.cli import main

    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*line.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return run
