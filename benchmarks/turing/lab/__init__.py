"""Writing an oTree project in which people play a pool of games.

The templates are copied as they are, except for two values in the settings. The games go into a data file, so no name
or label of the user's becomes Python or HTML. The project's own code escapes the labels when it shows them.
"""

import json
import secrets
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from gamut.benchmarks.turing.data.games_file import entry_of
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import GamutError
from gamut.core.files import make_folder, output

_TEMPLATES = {
    "settings.py": "settings.txt",
    "requirements.txt": "requirements.txt",
    "README.txt": "README.txt",
    "games/__init__.py": "app.txt",
    "games/tests.py": "bots.txt",
    "games/Welcome.html": "Welcome.html",
    "games/Choose.html": "Choose.html",
    "games/Outcome.html": "Outcome.html",
    "games/Goodbye.html": "Goodbye.html",
}
"""For each file of the project, its template."""
_SECRET_KEY_BYTES = 24


def _filled_settings(template: str, games: Sequence[StageGame]) -> str:
    has_fractions = any((game.payoffs % 1).any() for game in games)
    decimal_places = 2 if has_fractions else 0
    return template.replace("@SECRET@", secrets.token_hex(_SECRET_KEY_BYTES)).replace("@PLACES@", str(decimal_places))


def _project_files(games: Sequence[StageGame], rounds: int) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    templates = resources.files(__package__) / "templates"
    files = {path: (templates / template).read_text() for path, template in _TEMPLATES.items()}
    files["settings.py"] = _filled_settings(files["settings.py"], games)
    entries = [{"name": game.name, **entry_of(game)} for game in games]
    files["games/pool.json"] = json.dumps({"rounds": rounds, "games": entries}, indent=1)
    files["_static/.keep"] = ""  # oTree expects this folder.
    return files


def write_lab(folder: Path, games: Sequence[StageGame], rounds: int) -> None:
    """Write the project into a new or empty folder. Fixed pairs will play each game for that many rounds."""
    if folder.is_dir() and any(folder.iterdir()):
        raise GamutError(f"{folder} is not empty, and may hold a laboratory's database. Choose a new folder.")
    for name, text in _project_files(games, rounds).items():
        path = folder / name
        make_folder(path.parent)
        with output(path) as file:
            file.write(text.encode())
