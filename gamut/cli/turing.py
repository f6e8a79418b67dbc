"""`gamut turing`: the tournament and its pool of games."""

import shlex
from pathlib import Path

from gamut.cli.console import said_if_interrupted, say
from gamut.cli.parser import Parser, dispatch, positive_integer
from gamut.cli.run_flags import add_game_flags, add_run_flags, games_from, next_step, where_from
from gamut.core.errors import require
from gamut.core.files import path_text
from gamut.core.text import printable

_ACTIONS = {
    "run": ("turing.tournament", "run the tournament"),
    "fetch": ("turing_data.fetch", "download published studies of people's play"),
    "import": ("turing_data.import_", "convert oTree and z-Tree exports"),
    "pool": ("turing.pool", "choose games for a laboratory"),
    "lab": ("turing.lab", "write an oTree project for a pool"),
}


def run(arguments: list[str]) -> int:
    example = "run --data montero2022 --out run"
    return dispatch("turing", "Can a detector tell models of learning from people?", example, _ACTIONS, arguments)


def tournament(arguments: list[str]) -> int:
    from gamut.benchmarks.runs.store import open_for_reading
    from gamut.benchmarks.turing.experiment import tournament_for
    from gamut.benchmarks.turing.tournament import Rules

    parser = Parser(
        "turing run",
        "Emulators imitate the data, and detectors rate each data set's chance of being human.",
        "--data montero2022 brocas2025a --emulators ewa ewa:fit=1 memory-k --out run",
    )
    own = "NAME[:option=value], module:Class or 'cmd:PROGRAM'"
    parser.add_names("--data", "DIR|NAME", "folders in the tidy form, or 'gamut list studies'", required=True)
    parser.add_names("--test-data", "DIR|NAME", "fit on --data and score on this (default: cross-fit)")
    parser.add_names("--emulators", "EMULATOR", f"{own}, or learner:NAME (default: all of 'gamut list emulators')")
    parser.add_names("--detectors", "DETECTOR", f"{own} (default: all of 'gamut list detectors')")
    parser.add_count("--iterations", 1000, "the most iterations")
    parser.add_argument("--no-early-stop", action="store_true", help="go on even when the winners are clear")
    parser.add_cap(60, "one step of your own entrant")
    group = parser.add_argument_group("a pool that nobody has played")
    group.add_argument("--stand-in", metavar="EMULATOR", help="let it take the people's place")
    for flag, default in (("sessions", 10), ("pairs", 8), ("rounds", 24)):
        group.add_argument(f"--{flag}", type=positive_integer, metavar="N", help=f"the stand-in's (default: {default})")
    add_run_flags(parser)
    options = parser.parse_args(arguments)
    rules, folder = (
        Rules(options.iterations, not options.no_early_stop, options.cap, options.seed),
        Path(path_text(options.out)),
    )
    given = options.data, options.test_data, options.emulators, options.detectors, options.stand_in
    planned = tournament_for(*given, (options.sessions, options.pairs, options.rounds), rules, where_from(options))
    for note in planned.notes:
        say(printable(note))
    with said_if_interrupted():
        planned.run(folder)
    from gamut.benchmarks.turing.standings import announcement

    with open_for_reading(folder) as store:
        print("\n".join(map(printable, announcement(store.facts))))
    say(next_step(folder))
    return 0


def pool(arguments: list[str]) -> int:
    from gamut.benchmarks.turing import pool as pools

    parser = Parser(
        "turing pool",
        "Choose games, and write them in whole points. With no choice, they are the first tournament's seven.",
        "--games RandomGame Chicken --size 2x2 --instances 2 --out pool",
    )
    add_game_flags(parser)
    parser.add_argument("--from-run", metavar="DIR", help="take the games on which this run's learners differ most")
    parser.add_argument("--count", type=positive_integer, metavar="N", help="how many, with --from-run (default: 7)")
    parser.add_argument(
        "--points", nargs=2, type=int, metavar=("LOW", "HIGH"), help="the payoffs' range (default: 0 100)"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the base seed (default: the suite's, or 0)")
    parser.add_argument("--out", required=True, metavar="DIR", help="the pool's folder")
    options = parser.parse_args(arguments)
    low, high = options.points or (0, 100)
    require(-(10**9) <= low < high <= 10**9, "--points takes two integers, the lower first, such as 0 100.")
    drawn = any(
        each is not None for each in (options.suite, options.games, options.files, options.size, options.instances)
    )
    require(not (drawn and options.from_run), "--from-run chooses the games itself. Leave out the other choice.")
    require(options.from_run or not options.count, "--count goes with --from-run. For distributions, use --instances.")
    require(drawn or options.seed is None, "--seed goes with --games or --suite.")
    if options.from_run is not None:
        games = list(pools.divisive_games(Path(path_text(options.from_run)), options.count or 7, (low, high)))
    elif drawn:
        games = list(pools.drawn_games(games_from(options), (low, high)))
    else:
        games = list(pools.report_games(options.points and (low, high)))
    pools.write_pool(Path(path_text(options.out)), games)
    for game in games:
        print(printable(f"{game.name}: {game.actions[0]} x {game.actions[1]}. {game.note}"))
    say(f"Next: gamut turing lab {shlex.quote(options.out)} --out lab")
    return 0


def lab(arguments: list[str]) -> int:
    from gamut.benchmarks.turing.data.tidy import games_in
    from gamut.benchmarks.turing.lab import write_lab

    parser = Parser(
        "turing lab", "Write an oTree project in which people play a pool in fixed pairs.", "pool --out lab"
    )
    parser.add_argument("pool", metavar="POOL", help="a folder with games.json")
    parser.add_count("--rounds", 24, "rounds of each game")
    parser.add_argument("--out", required=True, metavar="DIR", help="a new folder for the project")
    options = parser.parse_args(arguments)
    games = list(games_in(Path(path_text(options.pool))).values())
    write_lab(Path(path_text(options.out)), games, options.rounds)
    say(f"Wrote {options.out}, with {len(games) * options.rounds:,} rounds in all. Its README.txt says how to run it.")
    return 0
