"""The flags that the experiments share, so that each means the same in all of them."""

import argparse
import re
import shlex
from pathlib import Path
from typing import Any

from gamut.benchmarks.runs.games import Games, choose_games
from gamut.benchmarks.runs.running import Plan, execute
from gamut.benchmarks.runs.store import open_for_reading, open_for_writing
from gamut.cli.console import said_if_interrupted, say, warn
from gamut.cli.parser import Parser, positive_integer
from gamut.core.errors import require
from gamut.core.files import path_text
from gamut.core.text import printable
from gamut.execution.options import ExecutionOptions

_MEGABYTES = {"": 1, "k": 1e-3, "m": 1, "g": 1e3, "t": 1e6}


def megabytes(text: str) -> float:
    match = re.fullmatch(r"([0-9]+\.?[0-9]*) ?(?:([kmgt])(i?)b?)?", text.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not an amount of memory, such as 500 (megabytes) or 4G")
    scale = _MEGABYTES[match[2] or ""]
    return float(match[1]) * scale * (1.024 ** ("kmgt".index(match[2]) + 1) if match[3] else 1)


def add_game_flags(parser: Parser) -> None:
    group = parser.add_argument_group("games: a suite, distributions or files")
    group.add_argument("--suite", metavar="NAME|FILE.toml", help="see 'gamut list suites'")
    many: dict[str, Any] = {"nargs": "+", "action": "extend"}
    group.add_argument("--games", **many, metavar="NAME", help="one distribution each, with unset parameters drawn")
    group.add_argument("--size", **many, metavar="PLAYERSxACTIONS", help="the sizes of --games, such as 2x10")
    group.add_argument("--instances", type=positive_integer, metavar="N", help="of each (default: the suite's, or 10)")
    group.add_argument("--files", **many, metavar="PATH", help="game files, or folders of them")


def add_run_flags(parser: Parser) -> None:
    parser.add_argument("--out", required=True, metavar="DIR", help="the run's folder; the same command resumes it")
    parser.add_argument("--seed", type=int, metavar="N", help="the base seed (default: the suite's, or 0)")
    parser.add_jobs()
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def add_redo(parser: Parser, what: str) -> None:
    parser.add_names("--redo", "LABEL", f"first delete this {what}'s rows, as after a change to its code")


def forget(plan: Plan[Any], options: argparse.Namespace, what: str, *columns: str) -> None:
    """Nothing is deleted unless the rest of the command agrees with the folder."""
    if options.redo:
        folder, names = Path(path_text(options.out)), {f"{what} {label}": label for label in options.redo}
        with open_for_reading(folder) as store:
            for name in names:
                require(name in store.settings, f"{folder} has no {name}. Give --redo its label in the results.")
        with open_for_writing(folder, plan.layout, {k: v for k, v in plan.settings.items() if k not in names}) as store:
            for name, label in names.items():
                store.forget(name, label, columns)


def games_from(options: argparse.Namespace, normalize: tuple[float, float] = (0, 1)) -> Games:
    chosen = options.suite, options.games, options.size, options.instances, options.files, options.seed
    return choose_games(*chosen, normalize).resuming(options.out)


def where_from(options: argparse.Namespace) -> ExecutionOptions:
    where = ExecutionOptions(options.jobs, options.scheduler, progress=True).checked()
    if where.crowding > 1:
        warn("There are more jobs than cores, which makes timings noisier.")
    return where


def next_step(folder: Path) -> str:
    return f"Next: gamut report {shlex.quote(str(folder))}"


def run_plan(plan: Plan[Any], options: argparse.Namespace, where: ExecutionOptions) -> int:
    folder = Path(path_text(options.out))
    say(f"Rows planned: {plan.total:,}")
    with said_if_interrupted():
        new = execute(plan, folder, where)
    with open_for_reading(folder) as store:
        counts = store.tally("status") if "status" in store.columns else {"rows": store.count()}
        failures = [
            each
            for status in ("error", "crash")
            if status in counts
            for each in sorted(store.values("detail", {"status": status}))[:2]
        ]
    for detail in failures:
        warn(printable(f"Among the failures: {detail}"))
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    say(f"Computed {new:,} new rows. {folder} holds: {tally}.\n{next_step(folder)}")
    return 0
