"""`gamut solve FILE` and `gamut bench solvers`."""

import argparse
import json

from gamut.benchmarks.solvers.plan import DEFAULT_SOLVERS, SolverPlan
from gamut.cli.console import said_if_slow
from gamut.cli.parser import Parser
from gamut.cli.run_flags import (
    add_game_flags,
    add_redo,
    add_run_flags,
    forget,
    games_from,
    megabytes,
    run_plan,
    where_from,
)
from gamut.core.text import printable
from gamut.readers.reading import read
from gamut.solvers.attempt import DOMINANCE, SolveOptions
from gamut.solvers.solving import solve

_SOLVER = "NAME[:option=value], module:function or 'cmd:PROGRAM {nfg}'; see 'gamut list solvers'"


def _add_rules(parser: Parser) -> None:
    default = SolveOptions()
    parser.add_cap(default.cap, "a solve")
    parser.add_argument("--memory", type=megabytes, metavar="MB", help="for a solve's processes, such as 500 or 4G")
    parser.add_argument(
        "--tolerance",
        type=float,
        default=default.tolerance,
        metavar="T",
        help="the largest regret that counts as solved, as a share of the payoff range (default: 1e-6)",
    )
    parser.add_argument("--dominance", choices=DOMINANCE, default="none", help="remove dominated actions first")


def _rules(options: argparse.Namespace) -> SolveOptions:
    return SolveOptions(options.cap, options.tolerance, options.memory, options.dominance).checked()


def run(arguments: list[str]) -> int:
    parser = Parser(
        "solve", "Find and verify one Nash equilibrium. The status is 1 if none is found.", "game.nfg --json"
    )
    parser.add_argument("file", metavar="FILE", help="a game in any format that can be read, or - for standard input")
    parser.add_argument("--solver", default="auto", metavar="SOLVER", help=f"{_SOLVER} (default: auto)")
    _add_rules(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of random rays (default: 0)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_size_limit()
    options = parser.parse_args(arguments)
    rules, game = _rules(options), read(options.file, size_limit=options.size_limit)
    with said_if_slow("Still working. Our solvers are compiled on first use, which takes about a minute."):
        result = solve(game, options.solver, seed=options.seed, **rules._asdict())
    if options.json:
        profile = result.profile and [part.tolist() for part in result.profile]
        print(
            json.dumps({"solver": options.solver, **result._asdict(), "profile": profile, "tolerance": rules.tolerance})
        )
        return int(result.status != "solved")
    facts = {"regret {:.2g}": result.regret, "{:,} steps": result.steps, "{:.3g} CPU seconds": result.cpu_seconds}
    known = [form.format(value) for form, value in facts.items() if value is not None]
    print(printable(f"{result.status}: " + "; ".join(filter(None, [result.detail, *known]))))
    for player, mixture in enumerate(result.profile or ()):
        names = game.action_names[player] if game.action_names else range(1, len(mixture) + 1)
        played = ", ".join(f"{name}: {share:.6g}" for name, share in zip(names, mixture, strict=True) if share)
        print(printable(f"{game.player_names[player] if game.player_names else f'Player {player + 1}'} plays {played}"))
    return int(result.status != "solved")


def bench(arguments: list[str]) -> int:
    parser = Parser(
        "bench solvers",
        "Time solvers to their first equilibrium, and verify every answer.",
        "--suite quick --solvers lemke-howson gambit-lcp --cap 5 --out run",
    )
    add_game_flags(parser)
    parser.add_names("--solvers", "SOLVER", f"{_SOLVER} (default: {' '.join(DEFAULT_SOLVERS)})")
    _add_rules(parser)
    add_run_flags(parser)
    add_redo(parser, "solver")
    options = parser.parse_args(arguments)
    where = where_from(options)
    plan = SolverPlan(games_from(options), options.solvers, _rules(options), where)
    forget(plan, options, "solver", "solver")
    return run_plan(plan, options, where)
