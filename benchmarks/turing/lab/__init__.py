"""Writing an oTree project in which people play a pool of games.

The templates are copied as they are, except for the values in the settings. The games go into a data file, so no name
or label of the user's becomes Python or HTML. The project's own code escapes the labels when it shows them.
"""

import dataclasses
import json
import secrets
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from string import Template

from gamut.benchmarks.turing.lab.pool_file import pool_text
from gamut.benchmarks.turing.lab.terms import Terms
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.errors import GamutError, counted, listing, require
from gamut.core.files import make_folder, output

MOST_ROUNDS = 2000
"""Over all games. oTree makes every round's rows when it creates a session, and its export has columns for each."""

_RENAMED = {
    "README.txt": "README.txt",
    "requirements.txt": "requirements.txt",
    "settings.txt": "settings.py",
    "app.txt": "games/__init__.py",
    "bots.txt": "games/tests.py",
}
_PLACE_BY_SUFFIX = {".txt": "games/{}.py", ".html": "games/{}.html", ".css": "_static/{}.css", ".js": "_static/{}.js"}
"""Where the other templates go. Python is kept as text, since it can be imported only inside an oTree project."""
_SECRET_KEY_BYTES = 24
_STORED_PLACES = 9
"""oTree rounds points when it stores them. This many places keep a sum of thirds right to the cent."""


def _place_in_project(template: Path) -> str:
    return _RENAMED.get(template.name) or _PLACE_BY_SUFFIX[template.suffix].format(template.stem)


def _filled_settings(template: str, games: Sequence[StageGame], terms: Terms) -> str:
    has_fractions = any((game.own.payoffs % 1).any() for game in games)
    values = dataclasses.asdict(terms)
    values["stored_places"] = _STORED_PLACES if has_fractions else 0
    values["players"] = games[0].players
    values["secret_key"] = secrets.token_hex(_SECRET_KEY_BYTES)
    return Template(template).substitute({name: json.dumps(value) for name, value in values.items()})


def _project_files(games: Sequence[StageGame], rounds: int, terms: Terms) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    templates = (resources.files(__package__) / "templates").iterdir()
    files = {
        _place_in_project(Path(template.name)): template.read_text(encoding="utf-8")
        for template in templates
        if Path(template.name).suffix in _PLACE_BY_SUFFIX
    }
    files["settings.py"] = _filled_settings(files["settings.py"], games, terms)
    files["games/pool.json"] = pool_text(games, rounds)
    return files


def write_lab(folder: Path, games: Sequence[StageGame], rounds: int, terms: Terms) -> None:
    """Write the project into a new or empty folder. Fixed groups will play each game for that many rounds."""
    require(
        len(games) * rounds <= MOST_ROUNDS,
        f"A laboratory has at most {MOST_ROUNDS:,} rounds in all, and this one would have {len(games) * rounds:,} "
        f"({counted(len(games), 'game')} x {counted(rounds, 'round')}). Lower --rounds, or use fewer games.",
    )
    sizes = sorted({game.players for game in games})
    require(
        len(sizes) == 1, f"The games are for {listing(map(str, sizes))} players. Make a pool for each size of group."
    )
    if folder.is_dir() and any(folder.iterdir()):
        raise GamutError(f"{folder} is not empty, and may hold a laboratory's database. Choose a new folder.")
    for name, text in _project_files(games, rounds, terms).items():
        path = folder / name
        make_folder(path.parent)
        with output(path) as file:
            file.write(text.encode())
