import json
import shutil

import pytest

from gamut.cli import main
from tests.benchmarks.turing.lab.support import DESKTOP, PATIENCE_SECONDS, Experimenter, Server, Subject, otree_command
from tests.benchmarks.turing.support import GAMES

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # These two fail every request that is not to loopback.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    otree_command()
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_tab(browser):
    context = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    script_errors = []
    context.on("weberror", lambda error: script_errors.append(error.error))
    yield context.new_page
    context.close()
    assert script_errors == []


@pytest.fixture
def seat(new_tab):
    """Opens each link in a tab of its own."""
    return lambda *links: [Subject(new_tab(), link) for link in links]


@pytest.fixture(scope="package")
def new_server(tmp_path_factory, browser):
    def for_project(games, flags):
        folder = tmp_path_factory.mktemp("lab")
        (folder / "games.json").write_text(json.dumps(games))
        assert main(["turing", "lab", str(folder), "--out", str(folder / "lab"), *flags.split()]) == 0
        return Server(folder / "lab")

    return for_project


@pytest.fixture(scope="package")
def server(new_server):
    """Three rounds of the dilemma."""
    with new_server(GAMES, "--rounds 3 --rate 0.25 --fee 5") as running:
        yield running


@pytest.fixture
def experimenter(new_tab, server):
    return Experimenter(new_tab(), server)
