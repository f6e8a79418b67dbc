"""`gamut solve FILE`."""

import contextlib
import json
from argparse import Namespace

from gamut.cli.console import said_if_slow, say
from gamut.cli.option_flags import add_options, options_from
from gamut.cli.parser import Parser
from gamut.core.options import DEBUG_HELP
from gamut.core.text import printable
from gamut.games.game import Game
from gamut.readers.reading import read
from gamut.solvers.options import DEFAULT_SOLVER, SOLVER_HELP, SolveOptions
from gamut.solvers.solution import Solution
from gamut.solvers.solving import solve

_STILL_WORKING = "Still working. Each of our solvers is compiled on first use, which takes up to a minute."


def declare(parser: Parser) -> None:
    parser.describe("Find and verify one Nash equilibrium. The status is 1 if none is found.", "game.nfg --json", run)
    parser.add_game_file("file", "FILE")
    parser.add_argument(
        "--solver", default=DEFAULT_SOLVER, metavar="SOLVER", help=f"{SOLVER_HELP} (default: %(default)s)"
    )
    add_options(parser, SolveOptions)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of random rays (default: 0)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--debug", action="store_true", help=DEBUG_HELP)
    parser.add_size_limit()


def run(flags: Namespace) -> int:
    options = options_from(flags, SolveOptions)
    game = read(flags.file, size_limit=flags.size_limit)
    # The note would write over a debugger's prompt.
    with contextlib.nullcontext() if flags.debug else said_if_slow(_STILL_WORKING):
        solution = solve(
            game,
            flags.solver,
            options.cap,
            tolerance=options.tolerance,
            dominance=options.dominance,
            memory=options.memory,
            seed=flags.seed,
            debug=flags.debug,
        )
    if flags.json:
        fields = {"solver": flags.solver, **solution._asdict(), "tolerance": options.tolerance}
        fields |= {"gain": solution.gain, "traceback": solution.traceback, "output": solution.output}
        if solution.profile:
            fields["profile"] = [strategy.tolist() for strategy in solution.profile]
        print(json.dumps(fields))
    else:
        for line in [_outcome_line(solution), *_strategy_lines(game, solution)]:
            print(printable(line))
        for line in _failure_lines(solution):
            say(printable(line))
    return 0 if solution.status == "solved" else 1


def _outcome_line(solution: Solution) -> str:
    parts = [solution.detail] if solution.detail else []
    if solution.regret is not None:
        parts.append(f"regret {solution.regret:.2g}")
    if solution.gain is not None:
        parts.append(f"gain {solution.gain:.3g}")
    if solution.steps is not None:
        parts.append(f"{solution.steps:,} steps")
    if solution.cpu_seconds is not None:
        parts.append(f"{solution.cpu_seconds:.3g} CPU seconds")
    return f"{solution.status}: {'; '.join(parts)}"


def _failure_lines(solution: Solution) -> list[str]:
    lines = solution.traceback.splitlines()
    if solution.output:
        lines += ["The end of what the solver printed:", *solution.output.splitlines()]
    return lines


def _strategy_lines(game: Game, solution: Solution) -> list[str]:
    lines = []
    for player, strategy in enumerate(solution.profile or ()):
        name = game.player_names[player] if game.player_names else f"Player {player + 1}"
        actions = game.action_names[player] if game.action_names else range(1, len(strategy) + 1)
        support = [f"{action}: {chance:.6g}" for action, chance in zip(actions, strategy, strict=True) if chance]
        lines.append(f"{name} plays {', '.join(support)}")
    return lines
