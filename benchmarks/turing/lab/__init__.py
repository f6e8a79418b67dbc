"""Writing an oTree project in which people play a pool's games."""

import json
import secrets
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from gamut.benchmarks.turing.data.games_file import entry_of
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import require
from gamut.core.files import make_folder, output

_FILES = {
    "settings.txt": "settings.py",
    "requirements.txt": "requirements.txt",
    "README.txt": "README.txt",
    "app.txt": "games/__init__.py",
    "bots.txt": "games/tests.py",
    "Welcome.html": "games/Welcome.html",
    "Choose.html": "games/Choose.html",
    "Outcome.html": "games/Outcome.html",
    "Goodbye.html": "games/Goodbye.html",
}


def write_lab(folder: Path, games: Sequence[StageGame], rounds: int) -> None:
    """The games go into a data file, so that no name of the user's becomes code."""
    empty = not folder.is_dir() or not any(folder.iterdir())
    require(empty, f"{folder} is not empty, and may hold a laboratory's database. Choose a new folder.")
    places = 2 * any((game.payoffs % 1).any() for game in games)
    templates = resources.files(__package__) / "templates"
    files = {target: (templates / source).read_text() for source, target in _FILES.items()}
    files["settings.py"] = (
        files["settings.py"].replace("@SECRET@", secrets.token_hex(24)).replace("@PLACES@", str(places))
    )
    entries = [{"name": game.name, **entry_of(game)} for game in games]
    files |= {"games/pool.json": json.dumps({"rounds": rounds, "games": entries}, indent=1), "_static/.keep": ""}
    for name, text in files.items():
        make_folder((folder / name).parent)
        with output(folder / name) as file:
            file.write(text.encode())
