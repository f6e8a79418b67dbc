"""`gamut turing fetch` and `gamut turing import`."""

import argparse
import re
import shlex
from pathlib import Path

from gamut.benchmarks.turing.data import studies
from gamut.benchmarks.turing.data.exports import read_export
from gamut.benchmarks.turing.data.games_file import GAMES_FILE, read_games
from gamut.benchmarks.turing.data.importing import Reading, imported
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE, file_in, games_in, write_tidy
from gamut.benchmarks.turing.datasets import StageGame
from gamut.cli.console import say
from gamut.cli.parser import Parser
from gamut.core.errors import listing, require
from gamut.core.files import path_text
from gamut.core.text import printable


def fetch(arguments: list[str]) -> int:
    parser = Parser("turing fetch", "Download studies into your cache, check them and convert them.", "montero2022")
    parser.add_argument("names", nargs="*", metavar="NAME", help="see 'gamut list studies' (default: all seven)")
    for name in parser.parse_args(arguments).names or studies.STUDIES:
        folder = studies.fetch(name, again=True, progress=True)
        print(f"{name}: {folder}\n  {studies.STUDIES[name].credit}", flush=True)
    return 0


def _rounds(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not FIRST-LAST, such as 5-14")
    return range(int(match[1]), int(match[2]) + 1)


def _game(file: str | None, name: str | None) -> StageGame | None:
    if file is None:
        require(name is None, "--game picks one of the games in --tables FILE. Give that too.")
        return None
    games = games_in(Path(file)) if Path(path_text(file)).is_dir() else read_games(Path(file))
    require(name in games or (name is None and len(games) == 1), f"Choose {listing(games, 'or')} with --game.")
    return games[name or next(iter(games))]


def import_(arguments: list[str]) -> int:
    parser = Parser(
        "turing import",
        "Convert oTree wide exports or z-Tree session files to the tidy form. An export of 'gamut turing lab' needs\n"
        "no options.",
        "all_apps_wide.csv --action choice --tables games.json --out data",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="one or more exports")
    parser.add_argument("--out", required=True, metavar="DIR", help="a folder for plays.csv and games.json")
    parser.add_argument("--action", default="action", metavar="VARIABLE", help="holds the choice (default: action)")
    parser.add_argument("--app", metavar="NAME", help="the oTree app, if several have that variable")
    parser.add_argument("--treatment", metavar="N", help="the z-Tree treatment, if several have it")
    parser.add_argument(
        "--keep-rounds", type=_rounds, metavar="FIRST-LAST", help="leave out the others, such as practice"
    )
    parser.add_argument("--tables", metavar="FILE", help="a games.json with the payoff tables")
    parser.add_argument("--game", metavar="NAME", help="which of them was played")
    parser.add_argument("--payoff", metavar="VARIABLE", help="read the tables off this, or check them against it")
    parser.add_names("--values", "VALUE", "the recorded values, in the actions' order (default: labels, or sorted)")
    parser.add_argument("--row", metavar="VARIABLE=VALUE", help="who is the row player (default: the first in a group)")
    options = parser.parse_args(arguments)
    folder, paths = Path(path_text(options.out)), [Path(path_text(file)) for file in options.files]
    reading = Reading(
        _game(options.tables, options.game), options.values, options.row, options.payoff, options.keep_rounds
    )
    choices = [each for path in paths for each in read_export(path, options.action, options.app, options.treatment)]
    units, told = imported(choices, reading)
    taken = folder.is_dir() and (file_in(folder, PLAYS_FILE) or file_in(folder, GAMES_FILE))
    require(not taken, f"{taken} exists. Choose a new folder; several exports can be imported together.")
    write_tidy(folder, units)
    simulated, pairs = sum(unit.simulated for unit in units), sum(len(unit.data.rounds) for unit in units)
    sessions = len({unit.session for unit in units})
    told.append(f"Wrote {folder}. Sessions: {sessions}; data sets: {len(units)}; pairs: {pairs:,}.")
    if simulated:
        told.append(f"Simulated data sets: {simulated}. oTree marks their players as bots, not people.")
    print("\n".join(map(printable, told)))
    others = " OTHER-SESSIONS" * (sessions == 1)
    say(f"Next: gamut turing run --data {shlex.quote(str(folder))}{others} --out run")
    return 0
