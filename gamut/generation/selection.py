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
from gamut.generation.stream import Stream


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


class Selector:
    """What a spec's names stand for, whatever its seed."""

    def __init__(self, spec: GameSpec, catalogue: Catalogue) -> None:
        self._spec = spec
        self._catalogue = catalogue
        self._names = spec.names or _default_sets(spec, catalogue)
        games = catalogue.games
        self._is_original = all(map(games.is_original, self._names))
        first, *others = self._names
        self._was_named = not others and not games.is_set(first)

        common = sorted(set(games.members(first)).intersection(*map(games.members, others)))
        if not common:
            cure = "'gamut -helpgame NAME' lists a set's members."
            raise GamutError(f"{listing(self._names)} have no generator in common. {cure}")
        self.verified_sets = [name for name in self._names if name in catalogue.guarantees]
        self._forced: dict[str, Values] = {name: {} for name in common}
        if self.verified_sets:
            self._forced = _guaranteed_at_size(common, self.verified_sets, spec, catalogue)
        self.candidates = tuple(self._forced)

    def pick(self, stream: Stream) -> str:
        """A generator or preset that was named takes no draw. Otherwise `Streams` give an array of names."""
        return self.candidates[0] if self._was_named else stream.pick(self.candidates)

    def selection(self, picked: str, context: BuildContext) -> Selection:
        """It also gives the context the warnings that this pick calls for."""
        context.original = self._is_original
        if not self._spec.names:
            sizes = f"{parameter('players')} and {parameter('actions')}"
            context.warn(f"No game is named, so one is picked among those that take {sizes}. Many are left out.")
        for name in self._names:
            if advice := self._catalogue.refuted.get((name, picked)):
                context.warn(f"GAMUT lists {picked} in {name}, but its games can lack that property. {advice}")
        file_stem = self._names[0] if len(self._names) == 1 else picked
        return Selection(picked, file_stem, self._was_named, self._forced[picked], self.verified_sets, self.candidates)


def _default_sets(spec: GameSpec, catalogue: Catalogue) -> tuple[str, ...]:
    cure = either(shell="Add -g NAME", python="Give a name")
    require(spec.random_params, f"No game is named. {cure}; 'gamut list' shows the names.")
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


def threats_to_guarantees(selection: Selection, users_parameters: set[str], spec: GameSpec) -> list[str]:
    """Members are verified with drawn parameters and real payoffs. These are whatever else the game has."""
    if not selection.verified_sets:
        return []
    threats = [parameter(name) for name in sorted(users_parameters - selection.forced.keys())]
    if spec.bounds and _is_narrow(*spec.bounds):
        threats.append("so narrow a range of payoffs")
    if spec.multiplier:
        threats.append(f"rounding by {switch('int_payoffs')}")
    return threats


def confirm_guarantees(game: Game, selection: Selection, threats: Sequence[str], catalogue: Catalogue) -> None:
    """Test the game itself for the property of each verified set."""
    for name in selection.verified_sets:
        holds = catalogue.guarantees[name].test(game)
        if not holds:
            verdict = "cannot be confirmed to lie" if holds is None else "no longer lies"
            cure = (
                f"Leave that out, or add to {either(shell='-g', python='the names')} a member that it does not break."
            )
            raise GamutError(f"With {listing(threats)}, this {selection.name} {verdict} in {name}. {cure}")


def _is_narrow(low: float, high: float) -> bool:
    """Whether rounding could make different payoffs equal when they are scaled to this range."""
    return high - low < max(1e-2 * max(abs(low), abs(high)), 1e-290)
