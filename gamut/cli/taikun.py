"""`gamut taikun`."""

import argparse
import sys

import numpy as np

from gamut.benchmarks.taikun import settings
from gamut.benchmarks.taikun.dialogue import Dialogue
from gamut.benchmarks.taikun.learner import train, view
from gamut.benchmarks.taikun.plan import TaikunPlan
from gamut.benchmarks.taikun.policy_file import load_policy, save_policy
from gamut.benchmarks.taikun.settings import Interpretation
from gamut.cli.console import say, warn
from gamut.cli.parser import Parser, dispatch
from gamut.cli.run_flags import add_run_flags, run_plan, where_from
from gamut.core.arrays import Ints
from gamut.core.checks import checked_seed
from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.core.files import require_folder
from gamut.core.seeds import fresh_seed

_ACTIONS = {
    "table": ("taikun.table", "train and test against every adversary, over several seeds"),
    "play": ("taikun.play", "print one game as a dialogue, or play it yourself"),
}


def run(arguments: list[str]) -> int:
    return dispatch(
        "taikun", "A trader that learns to lie, and adversaries that catch it.", "play --human", _ACTIONS, arguments
    )


def _add_reading(parser: Parser) -> None:
    usual = Interpretation()
    for flag, choices, help in (
        ("gullibility", settings.GULLIBILITIES, "how an announcement moves the adversary"),
        ("contradiction", settings.CONTRADICTIONS, "what gives the announced good away"),
    ):
        parser.add_argument(
            f"--{flag}", choices=choices, default=getattr(usual, flag), help=f"{help} (default: %(default)s)"
        )
    for flag, default, help in (
        ("--frequency-step", usual.frequency_step, "what each announcement adds to the chance of being caught"),
        ("--step-size", usual.step_size, "the learner's first step size"),
    ):
        parser.add_argument(flag, type=float, default=default, metavar="X", help=f"{help} (default: %(default)s)")
    parser.add_count("--train-games", usual.train_games, "games a training")


def _reading(options: argparse.Namespace) -> Interpretation:
    return Interpretation(*(getattr(options, name) for name in Interpretation._fields)).checked()


def table(arguments: list[str]) -> int:
    parser = Parser("taikun table", "Train, test and retrain against every adversary.", "--seeds 5 --out run")
    parser.add_count("--seeds", 5, "how many, counting up from --seed")
    _add_reading(parser)
    parser.add_count("--test-games", 100_000, "games a test")
    add_run_flags(parser)
    options = parser.parse_args(arguments)
    where = where_from(options)
    return run_plan(
        TaikunPlan(_reading(options), options.seeds, options.test_games, options.seed, where), options, where
    )


def _policy(options: argparse.Namespace, reading: Interpretation, teacher: settings.Adversary) -> Ints:
    if options.policy is not None:
        policy, training = load_policy(options.policy)
        if training.get("gullibility") != reading.gullibility:
            warn(f"The policy was trained with another --gullibility than {reading.gullibility}.")
        return policy
    require_installed("Training", "numba")
    seed = checked_seed(options.train_seed)
    if options.save is not None:
        require_folder(options.save)
    say(f"Training on {reading.train_games:,} games against {teacher[0]}.")
    policy = train(reading, teacher, seed)[0]
    if options.save is not None:
        save_policy(
            options.save, policy, {"scenario": teacher[0], "penalty": teacher[1], "seed": seed, **reading._asdict()}
        )
    return policy


def _ask(game: Dialogue, first: bool) -> int:
    numbers = [*map(str, range(len(game.choices)))]
    menu = "".join(f"    {number}  {text}\n" for number, text in zip(numbers, game.choices, strict=True))
    prompt = "0 refuses, 1 accepts> " if len(numbers) == 2 else f"{menu * first}Your move, 0-9 (? lists them)> "
    while True:
        print(prompt, end="", flush=True)
        if not (line := sys.stdin.buffer.readline() if sys.stdin else b""):
            print()
            raise GamutError("The input ended before the game did. Give one number for each decision.")
        if (answer := line.decode(errors="replace").strip()) in numbers:
            return int(answer)
        print(menu, end="")


def play(arguments: list[str]) -> int:
    parser = Parser(
        "taikun play",
        "Print one game as a dialogue, with its lies and detections. Without --policy or --human, a trader is trained.",
        "--scenario case1 --penalty refusal --seed 3",
    )
    parser.add_argument("--scenario", choices=settings.SCENARIOS, default="baseline", help="how the adversary detects")
    parser.add_argument("--penalty", choices=settings.PENALTIES, help="(default: refusal, where it detects)")
    parser.add_argument("--seed", type=int, metavar="N", help="the game's seed (default: a new one, which is shown)")
    parser.add_argument("--human", action="store_true", help="take the trader's seat yourself")
    parser.add_argument("--policy", metavar="FILE", help="use a saved policy")
    parser.add_argument("--save", metavar="FILE", help="save the policy that is trained")
    parser.add_argument("--retrained", action="store_true", help="train against this adversary, not the baseline")
    parser.add_argument("--train-seed", type=int, metavar="N", help="as in a table's seed column (default: 0)")
    _add_reading(parser)
    options = parser.parse_args(arguments)
    reading, adversary = _reading(options), settings.adversary_of(options.scenario, options.penalty)
    trains = bool(options.save or options.retrained or options.train_seed is not None)
    trains |= (reading.step_size, reading.train_games) != (Interpretation().step_size, Interpretation().train_games)
    require(
        trains + options.human + bool(options.policy) <= 1, "Choose one trader: --human, --policy, or one to train."
    )
    seed = fresh_seed() if options.seed is None else checked_seed(options.seed)
    policy = None if options.human else _policy(options, reading, adversary if options.retrained else settings.GULLIBLE)
    print(f"Taikun, seed {seed}: {', penalty '.join(adversary)}.")
    print("The trader needs 4 wheat and 5 rock; the adversary 4 wheat and 5 sheep.")
    game, shown = Dialogue(reading.rules(adversary), np.random.default_rng(seed), hidden=options.human), 0
    while True:
        print("\n".join(game.lines[shown:]))
        if game.over:
            return 0
        first, shown = shown == 0, len(game.lines)
        game.step(_ask(game, first) if policy is None else int(policy[view(game.state)]))
