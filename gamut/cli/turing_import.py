"""`gamut turing import`."""

import argparse
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from gamut.benchmarks.turing.data.exports import read_export
from gamut.benchmarks.turing.data.games_file import GAMES_FILE, read_games
from gamut.benchmarks.turing.data.importing import Reading, imported
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE, file_in, games_in, write_tidy
from gamut.benchmarks.turing.datasets import StageGame, Unit
from gamut.cli.console import say
from gamut.cli.parser import Parser
from gamut.core.errors import listing, require
from gamut.core.files import path_text
from gamut.core.text import printable


def declare(parser: Parser) -> None:
    parser.describe(
        "Convert oTree wide exports or z-Tree session files to the tidy form. An export of 'gamut turing lab' needs\n"
        "no options.",
        "all_apps_wide.csv --action choice --tables games.json --out data",
        run,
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
    parser.add_argument(
        "--values",
        nargs="+",
        action="extend",
        metavar="VALUE",
        help="the recorded values, in the actions' order (default: labels, or sorted)",
    )
    parser.add_argument("--row", metavar="VARIABLE=VALUE", help="who is the row player (default: the first in a group)")


def run(flags: argparse.Namespace) -> int:
    folder = Path(path_text(flags.out))
    reading = Reading(_chosen_game(flags.tables, flags.game), flags.values, flags.row, flags.payoff, flags.keep_rounds)
    choices = []
    for file in flags.files:
        choices += read_export(Path(path_text(file)), flags.action, flags.app, flags.treatment)
    units, explanation = imported(choices, reading)

    existing = folder.is_dir() and (file_in(folder, PLAYS_FILE) or file_in(folder, GAMES_FILE))
    require(not existing, f"{existing} exists. Choose a new folder; several exports can be imported together.")
    write_tidy(folder, units)
    for line in [*explanation, *_summary(folder, units)]:
        print(printable(line))

    data = shlex.quote(str(folder))
    if len({unit.session for unit in units}) == 1:
        data += " OTHER-SESSIONS"
    say(f"Next: gamut turing run --data {data} --out run")
    return 0


def _rounds(text: str) -> range:
    match = re.fullmatch(r"(?P<first>[0-9]{1,9})-(?P<last>[0-9]{1,9})", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not FIRST-LAST, such as 5-14")
    return range(int(match["first"]), int(match["last"]) + 1)


def _chosen_game(tables: str | None, name: str | None) -> StageGame | None:
    if tables is None:
        require(name is None, "--game picks one of the games in --tables FILE. Give that too.")
        return None
    path = Path(path_text(tables))
    games = games_in(path) if path.is_dir() else read_games(path)
    if name is None and len(games) == 1:
        (name,) = games
    require(name in games, f"Choose {listing(games, 'or')} with --game.")
    return games[str(name)]


def _summary(folder: Path, units: Sequence[Unit]) -> list[str]:
    sessions = len({unit.session for unit in units})
    pairs = sum(len(unit.data.rounds) for unit in units)
    lines = [f"Wrote {folder}. Sessions: {sessions}; data sets: {len(units)}; pairs: {pairs:,}."]
    if simulated := sum(unit.simulated for unit in units):
        lines.append(f"Simulated data sets: {simulated}. oTree marks their players as bots, not people.")
    return lines
