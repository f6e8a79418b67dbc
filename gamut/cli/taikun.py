"""`gamut taikun`."""

import sys
from argparse import Namespace

import numpy as np

from gamut.benchmarks.taikun.settings import GULLIBLE, PENALTIES, SCENARIOS, Adversary, Interpretation, adversary_of
from gamut.cli.console import say, warn
from gamut.cli.experiments import add_experiments
from gamut.cli.option_flags import add_options, options_from
from gamut.cli.parser import Parser
from gamut.core.arrays import Ints
from gamut.core.checks import checked_seed
from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.core.files import require_folder
from gamut.core.seeds import fresh_seed


def declare(parser: Parser) -> None:
    parser.describe("A trader that learns to lie, and adversaries that catch it.", "play --human")
    add_experiments(parser, "taikun")
    _declare_play(parser.add_subcommand("play", "print one game as a dialogue, or play it yourself"))


def _declare_play(parser: Parser) -> None:
    parser.describe(
        "Print one game as a dialogue, with its lies and detections. Without --policy or --human, a trader is trained.",
        "--scenario case1 --penalty refusal --seed 3",
        _play,
    )
    parser.add_argument("--scenario", choices=SCENARIOS, default="baseline", help="how the adversary detects")
    parser.add_argument("--penalty", choices=PENALTIES, help="(default: refusal, where it detects)")
    parser.add_argument("--seed", type=int, metavar="N", help="the game's seed (default: a new one, which is shown)")
    parser.add_argument("--human", action="store_true", help="take the trader's seat yourself")
    parser.add_argument("--policy", metavar="FILE", help="use a saved policy")
    parser.add_argument("--save", metavar="FILE", help="save the policy that is trained")
    parser.add_argument("--retrained", action="store_true", help="train against this adversary, not the baseline")
    parser.add_argument("--train-seed", type=int, metavar="N", help="as in a table's seed column (default: 0)")
    add_options(parser, Interpretation)


def _play(flags: Namespace) -> int:
    # These load Numba, which the help and `taikun table`'s checks of its flags should not wait for.
    from gamut.benchmarks.taikun.dialogue import Dialogue
    from gamut.benchmarks.taikun.learner import view_number

    interpretation = options_from(flags, Interpretation)
    adversary = adversary_of(flags.scenario, flags.penalty)
    seed = fresh_seed() if flags.seed is None else checked_seed(flags.seed)
    policy = _chosen_policy(flags, interpretation, adversary)

    print(f"Taikun, seed {seed}: {adversary.scenario}, penalty {adversary.penalty}.")
    print("The trader needs 4 wheat and 5 rock; the adversary 4 wheat and 5 sheep.")
    game = Dialogue(interpretation.rules(adversary), np.random.default_rng(seed), hidden=flags.human)
    lines_shown = 0
    while not game.over:
        print("\n".join(game.lines[lines_shown:]))
        is_first_decision = lines_shown == 0
        lines_shown = len(game.lines)
        if policy is None:
            game.step(_ask(game.choices, show_menu=is_first_decision))
        else:
            game.step(int(policy[view_number(game.state)]))
    print("\n".join(game.lines[lines_shown:]))
    return 0


def _chosen_policy(flags: Namespace, interpretation: Interpretation, adversary: Adversary) -> Ints | None:
    """None if the user is the trader."""
    from gamut.benchmarks.taikun.learner import train
    from gamut.benchmarks.taikun.policy_file import load_policy, save_policy

    traders = [flags.human, bool(flags.policy), _asks_for_training(flags, interpretation)]
    require(traders.count(True) <= 1, "Choose one trader: --human, --policy, or one to train.")
    if flags.human:
        return None
    if flags.policy is not None:
        policy, training = load_policy(flags.policy)
        if training.get("gullibility") != interpretation.gullibility:
            warn(f"The policy was trained with another --gullibility than {interpretation.gullibility}.")
        return policy

    require_installed("Training", "numba")
    seed = checked_seed(flags.train_seed, "train_seed")
    if flags.save is not None:
        require_folder(flags.save)
    trained_against = adversary if flags.retrained else GULLIBLE
    say(f"Training on {interpretation.train_games:,} games against {trained_against.scenario}.")
    policy, _ = train(interpretation, trained_against, seed)
    if flags.save is not None:
        save_policy(flags.save, policy, {**trained_against._asdict(), "seed": seed, **interpretation.fixed_values()})
    return policy


def _asks_for_training(flags: Namespace, interpretation: Interpretation) -> bool:
    default = Interpretation()
    return (
        bool(flags.save)
        or flags.retrained
        or flags.train_seed is not None
        or interpretation.step_size != default.step_size
        or interpretation.train_games != default.train_games
    )


def _ask(choices: list[str], show_menu: bool) -> int:
    numbered = {str(number): text for number, text in enumerate(choices)}
    menu = "".join(f"    {number}  {text}\n" for number, text in numbered.items())
    is_an_answer = len(choices) == 2
    prompt = "0 refuses, 1 accepts> " if is_an_answer else "Your move, 0-9 (? lists them)> "
    if show_menu and not is_an_answer:
        print(menu, end="")
    while True:
        print(prompt, end="", flush=True)
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        if not line:
            print()
            raise GamutError("The input ended before the game did. Give one number for each decision.")
        typed = line.decode(errors="replace").strip()
        if typed in numbered:
            return int(typed)
        print(menu, end="")
