"""`gamut turing`: the tournament, its data and its laboratory."""

import shlex
from argparse import Namespace
from pathlib import Path

from gamut.benchmarks.runs.game_choice import GameChoice
from gamut.benchmarks.turing import game_pool
from gamut.benchmarks.turing.data import studies
from gamut.benchmarks.turing.data.tidy import games_in
from gamut.benchmarks.turing.game_pool import Points
from gamut.benchmarks.turing.lab import MOST_ROUNDS, write_lab
from gamut.benchmarks.turing.lab.terms import Terms
from gamut.cli import turing_import
from gamut.cli.console import say
from gamut.cli.experiments import add_experiments
from gamut.cli.option_flags import add_options, options_from
from gamut.cli.parser import Parser, positive_integer
from gamut.core.errors import require
from gamut.core.files import path_text
from gamut.core.text import printable

_DEFAULT_POINTS = Points(0, 100)
_MOST_POINTS = 10**9
_GAMES_FROM_A_RUN = 7


def declare(parser: Parser) -> None:
    parser.describe("Can a detector tell models of learning from people?", "run --data montero2022 --out run")
    add_experiments(parser, "turing")
    _declare_fetch(parser.add_subcommand("fetch", "download published studies of people's play"))
    turing_import.declare(parser.add_subcommand("import", "convert a laboratory's data to the tidy form"))
    _declare_pool(parser.add_subcommand("pool", "choose games for a laboratory"))
    _declare_lab(parser.add_subcommand("lab", "write an oTree project for a pool"))


def _declare_fetch(parser: Parser) -> None:
    parser.describe("Download studies into your cache, check them and convert them.", "montero2022", _fetch)
    parser.add_argument("names", nargs="*", metavar="NAME", help="see 'gamut list studies' (default: all)")


def _fetch(flags: Namespace) -> int:
    for name in flags.names or studies.STUDIES:
        folder = studies.fetch(name, again=True, progress=True)
        print(f"{name}: {folder}\n  {studies.STUDIES[name].credit}", flush=True)
    return 0


def _declare_pool(parser: Parser) -> None:
    parser.describe(
        "Choose games, and write them in whole points. With no choice, they are the first tournament's seven.",
        "--games RandomGame Chicken --size 2x2 --instances 2 --out pool",
        _pool,
    )
    add_options(parser, GameChoice)
    parser.add_argument("--from-run", metavar="DIR", help="take the games on which this run's learners differ most")
    parser.add_count("--count", f"how many, with --from-run (default: {_GAMES_FROM_A_RUN})")
    parser.add_argument(
        "--points", nargs=2, type=int, metavar=("LOW", "HIGH"), help="the payoffs' range (default: 0 100)"
    )
    parser.add_argument("--out", required=True, metavar="DIR", help="the pool's folder")


def _pool(flags: Namespace) -> int:
    points = Points(*flags.points) if flags.points else _DEFAULT_POINTS
    is_a_range = -_MOST_POINTS <= points.low < points.high <= _MOST_POINTS
    require(is_a_range, "--points takes two integers, the lower first, such as 0 100.")
    choice = options_from(flags, GameChoice)
    names_games = choice != GameChoice(seed=choice.seed)
    require(not (names_games and flags.from_run), "--from-run chooses the games itself. Leave out the other choice.")
    require(flags.from_run or not flags.count, "--count goes with --from-run. For distributions, use --instances.")
    require(names_games or choice.seed is None, "--seed goes with --games or --suite.")

    if flags.from_run is not None:
        games = game_pool.divisive_games(Path(path_text(flags.from_run)), flags.count or _GAMES_FROM_A_RUN, points)
    elif names_games:
        games = game_pool.drawn_games(choice, points)
    else:
        games = game_pool.first_tournament_games(points if flags.points else None)
    game_pool.write_pool(Path(path_text(flags.out)), games)
    for game in games:
        print(printable(f"{game.name}: {' x '.join(map(str, game.actions))}. {game.note}"))
    if len({game.players for game in games}) == 1:
        say(f"Next: gamut turing lab {shlex.quote(flags.out)} --out lab")
    return 0


def _declare_lab(parser: Parser) -> None:
    parser.describe("Write an oTree project in which people play a pool in fixed groups.", "pool --out lab", _lab)
    parser.add_argument("pool", metavar="POOL", help="a folder with games.json")
    parser.add_count("--rounds", f"of each game, up to {MOST_ROUNDS:,} in all (default: %(default)s)", default=24)
    for flag, parse, metavar, default, meaning in (
        ("--rate", float, "MONEY", Terms.rate, "the pay for one point"),
        ("--fee", float, "MONEY", Terms.fee, "the pay for taking part"),
        ("--currency", str, "CODE", Terms.currency, "the currency of both"),
        ("--time-limit", positive_integer, "SECONDS", Terms.time_limit, "the longest wait for a partner in a round"),
        ("--start-limit", positive_integer, "SECONDS", Terms.start_limit, "the longest wait for a partner before play"),
    ):
        parser.add_argument(flag, type=parse, metavar=metavar, default=default, help=f"{meaning} (default: {default})")
    parser.add_argument("--out", required=True, metavar="DIR", help="a new folder for the project")


def _lab(flags: Namespace) -> int:
    terms = Terms(flags.rate, flags.fee, flags.currency, flags.time_limit, flags.start_limit)
    games = list(games_in(Path(path_text(flags.pool))).values())
    write_lab(Path(path_text(flags.out)), games, flags.rounds, terms)
    say(f"Wrote {flags.out}, with {len(games) * flags.rounds:,} rounds in all. Its README.txt says how to run it.")
    return 0
