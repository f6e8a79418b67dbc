"""Which generator a command line gets: the one that it names, or a pick from sets, verified or not."""

from typing import Any, NamedTuple

from gamut.core.errors import GamutError, listing, require
from gamut.games.game import Game
from gamut.generation.guarantees import GUARANTEES, REFUTED
from gamut.generation.kinds import ACTIONS, GAMES, PLAYERS, action_counts
from gamut.generation.options import GLOBAL_FLAGS, Options
from gamut.generation.settings import BuildContext, Settings

_WITHOUT_A_NAME = ["GameWithActionParam", "GameWithPlayerParam"]


class Choice(NamedTuple):
    name: str
    file_stem: str
    """What the file is named after, unless -f says otherwise."""
    named: bool
    forced: dict[str, Any]
    """The parameters that give a verified set's member the requested size."""
    guarantees: list[str]


def choose(run: BuildContext, options: Options) -> Choice:
    names = options.names
    if names is None:
        require(run.random_params, "No game is named. Add -g NAME; 'gamut list' shows the names.")
        run.warn("No game is named, so one is picked among those that take -players and -actions. Many are left out.")
        names = _WITHOUT_A_NAME
    first, *others = names
    run.original = all(map(GAMES.is_original, names))
    if not others and not GAMES.is_set(first):
        return Choice(first, first, True, {}, [])
    common = sorted(set(GAMES.members(first)).intersection(*map(GAMES.members, others)))
    if not common:
        raise GamutError(f"{listing(names)} have no generator in common. 'gamut -helpgame NAME' lists a set's members.")
    guarantees = [name for name in names if name in GUARANTEES]
    candidates = _fitting(common, names, guarantees, options) if guarantees else {name: {} for name in common}
    run.random_params |= bool(guarantees)
    picked = run.stream.pick(tuple(candidates))
    for name in names:
        if (name, picked) in REFUTED:
            run.warn(f"GAMUT lists {picked} in {name}, but its games can lack that property. {REFUTED[name, picked]}")
    return Choice(picked, picked if others else first, False, candidates[picked], guarantees)


def requested_size(options: Options) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """-actions as given, and each player's count. Unless the flags say otherwise, there are two of either."""
    values = options.flags.values
    asked = ACTIONS.read(values["actions"]) if "actions" in values else (2,)
    return asked, action_counts(PLAYERS.read(values["players"]) if "players" in values else max(len(asked), 2), asked)


def _fitting(common: list[str], names: list[str], guarantees: list[str], options: Options) -> dict[str, dict[str, Any]]:
    """The members that have the guarantees at the requested size, each with the parameters that give it that size."""
    asked, actions = requested_size(options)
    require(min(actions) > 1, f"{guarantees[0]} holds only with two or more actions a player. Raise -actions.")
    excluded = {member for name in guarantees for member in GUARANTEES[name].two_players_only if len(actions) > 2}
    fitting = {}
    for member in common:
        if member not in excluded and (values := GAMES[member].values_for(actions)) is not None:
            fitting[member] = values | ({"actions": asked} if "actions" in values else {})
    if not fitting:
        raise GamutError(
            f"No game in {listing(names)} is guaranteed at {len(actions)} players with {' x '.join(map(str, actions))} "
            f"actions. Choose another size, one that suits {listing(common, 'or')}."
        )
    return fitting


def confirm_guarantees(choice: Choice, p: Settings, options: Options, game: Game) -> None:
    """Members are verified with drawn parameters and real payoffs. Test the game itself if it has anything else."""
    own_flags = sorted(set(p.given).intersection(options.flags.used) - choice.forced.keys() - GLOBAL_FLAGS.keys())
    low, high = options.bounds or (0.0, 1.0)
    causes = [f"-{flag}" for flag in own_flags]
    causes += ["so narrow a range of payoffs"] * (high - low < max(1e-2 * max(abs(low), abs(high)), 1e-290))
    causes += ["rounding by -int_payoffs"] * bool(options.multiplier)
    for name in choice.guarantees if causes else ():
        holds = GUARANTEES[name].test(game)
        if not holds:
            verdict = "cannot be confirmed to lie" if holds is None else "no longer lies"
            cure = "Leave that out, or add to -g a member that it does not break."
            raise GamutError(f"With {listing(causes)}, this {choice.name} {verdict} in {name}. {cure}")
