"""Which generator a spec gets: the one that it names, or a pick from sets, verified or not."""

from collections.abc import Sequence
from typing import NamedTuple

from gamut.core.errors import GamutError, listing, require
from gamut.core.spelling import either, parameter, switch
from gamut.games.game import Game
from gamut.generation.catalogue import Catalogue
from gamut.generation.declarations import Values
from gamut.generation.settings import BuildContext
from gamut.generation.sizes import given_actions, requested_size, shape_text
from gamut.generation.spec import GameSpec


class Selection(NamedTuple):
    name: str
    """The generator or preset."""
    file_stem: str
    """What the file is named after, unless -f says otherwise."""
    was_named: bool
    """False if it was picked from a set."""
    forced: Values
    """The parameters that give a verified set's member the requested size."""
    verified_sets: Sequence[str]
    candidates: Sequence[str]
    """All that it might have been."""


def select(spec: GameSpec, catalogue: Catalogue, context: BuildContext) -> Selection:
    games = catalogue.games
    names = spec.names or _default_sets(catalogue, context)
    first, *others = names
    context.original = all(map(games.is_original, names))
    if not others and not games.is_set(first):
        return Selection(first, file_stem=first, was_named=True, forced={}, verified_sets=(), candidates=[first])

    common = sorted(set(games.members(first)).intersection(*map(games.members, others)))
    if not common:
        raise GamutError(f"{listing(names)} have no generator in common. 'gamut -helpgame NAME' lists a set's members.")
    verified_sets = [name for name in names if name in catalogue.guarantees]
    candidates: dict[str, Values] = {name: {} for name in common}
    if verified_sets:
        candidates = _guaranteed_at_size(common, verified_sets, spec, catalogue)
        context.random_params = True

    picked = context.stream.pick(tuple(candidates))
    for name in names:
        if advice := catalogue.refuted.get((name, picked)):
            context.warn(f"GAMUT lists {picked} in {name}, but its games can lack that property. {advice}")
    file_stem = picked if others else first
    return Selection(
        picked,
        file_stem,
        was_named=False,
        forced=candidates[picked],
        verified_sets=verified_sets,
        candidates=list(candidates),
    )


def _default_sets(catalogue: Catalogue, context: BuildContext) -> tuple[str, ...]:
    cure = either(shell="Add -g NAME", python="Give a name")
    require(context.random_params, f"No game is named. {cure}; 'gamut list' shows the names.")
    sizes = f"{parameter('players')} and {parameter('actions')}"
    context.warn(f"No game is named, so one is picked among those that take {sizes}. Many are left out.")
    return catalogue.default_sets


def _guaranteed_at_size(
    members: Sequence[str], verified_sets: Sequence[str], spec: GameSpec, catalogue: Catalogue
) -> dict[str, Values]:
    """The members that have the guarantees at the requested size, each with the parameters that give it that size."""
    actions = requested_size(spec.parameters)
    if min(actions) < 2:
        raise GamutError(
            f"{verified_sets[0]} holds only with two or more actions a player. Raise {parameter('actions')}."
        )
    excluded = set()
    if len(actions) > 2:
        excluded = {member for name in verified_sets for member in catalogue.guarantees[name].two_players_only}

    fitting: dict[str, Values] = {}
    for member in members:
        values = catalogue.games[member].values_for(actions)
        if member in excluded or values is None:
            continue
        if "actions" in values:
            values["actions"] = given_actions(spec.parameters)  # The header shows them as they were given.
        fitting[member] = values
    if not fitting:
        raise GamutError(
            f"No game in {listing(spec.names or ())} is guaranteed at {len(actions)} players with "
            f"{shape_text(actions)} actions. Choose another size, one that suits {listing(members, 'or')}."
        )
    return fitting


def confirm_guarantees(
    game: Game, selection: Selection, users_parameters: set[str], spec: GameSpec, catalogue: Catalogue
) -> None:
    """Members are verified with drawn parameters and real payoffs. Test the game itself if it has anything else."""
    causes = [parameter(name) for name in sorted(users_parameters - selection.forced.keys())]
    if spec.bounds and _is_narrow(*spec.bounds):
        causes.append("so narrow a range of payoffs")
    if spec.multiplier:
        causes.append(f"rounding by {switch('int_payoffs')}")
    if not causes:
        return
    for name in selection.verified_sets:
        holds = catalogue.guarantees[name].test(game)
        if not holds:
            verdict = "cannot be confirmed to lie" if holds is None else "no longer lies"
            cure = (
                f"Leave that out, or add to {either(shell='-g', python='the names')} a member that it does not break."
            )
            raise GamutError(f"With {listing(causes)}, this {selection.name} {verdict} in {name}. {cure}")


def _is_narrow(low: float, high: float) -> bool:
    """Whether rounding could make different payoffs equal when they are scaled to this range."""
    return high - low < max(1e-2 * max(abs(low), abs(high)), 1e-290)
