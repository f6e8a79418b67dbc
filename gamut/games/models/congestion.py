"""`Congestion`: an action is a set of facilities, each worth less the more players use it."""

from collections.abc import Iterator, Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile
from gamut.games.models.compact import CompactModel
from gamut.games.models.formula import Grid, GridModel
from gamut.games.models.user_counts import least_sums, other_users_distribution


class Congestion(GridModel, CompactModel):
    """`worth[i, k, c]` is facility k's worth to player i when it has c users. A single row serves all players.

    Action a uses the facilities whose bits are set in a + 1.
    """

    kind = "congestion"

    def __init__(self, actions: Sequence[int], worth: Floats) -> None:
        self.actions = tuple(actions)
        self.worth = worth

    @property
    def facilities(self) -> int:
        count: int = self.worth.shape[1]
        return count

    def facilities_used(self) -> Ints:
        """An array [action, facility] that is 1 where the action uses the facility, and 0 elsewhere."""
        actions = np.arange(self.actions[0])[:, None]
        return ((actions + 1) >> np.arange(self.facilities)) & 1

    def definition(self) -> tuple[object, ...]:
        return (self.worth,)

    def stored_arrays(self) -> list[Floats]:
        return [self.worth]

    def numbers_of(self, player: int) -> Floats:
        """What each facility is worth to the player, indexed [facility, its other users]."""
        return self.worth[player % len(self.worth), :, 1:]

    def on_grid(self, grid: Grid) -> Iterator[Floats]:
        facilities = range(self.facilities)
        uses = [[((action + 1) >> facility) & 1 for action in grid] for facility in facilities]
        users = [sum(uses[facility]) for facility in facilities]
        for player in range(len(grid)):
            worth = self.worth[player % len(self.worth)]
            terms = (np.where(uses[facility][player], worth[facility][users[facility]], 0.0) for facility in facilities)
            yield sum(terms, np.zeros(1))

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        used = self.facilities_used()
        other_users = other_users_distribution(np.array(profile) @ used)
        worth_on_joining = self.worth[:, :, 1:]
        expected_worth = (other_users * worth_on_joining).sum(axis=2)
        return list(expected_worth @ used.T)

    def player_bounds(self) -> Floats:
        bounds = np.column_stack([self._least_payoffs(self.worth), -self._least_payoffs(-self.worth)])
        return bounds[np.arange(len(self.actions)) % len(self.worth)]

    def _least_payoffs(self, worth: Floats) -> Floats:
        """One for each row of `worth`."""
        rivals = len(self.actions) - 1
        by_facility = worth[:, :, 1:].swapaxes(0, 1)
        by_action = []
        for is_used in self.facilities_used():
            by_rival_uses = least_sums(np.where(is_used[:, None, None], by_facility, 0.0))
            # Each rival uses at least one facility.
            by_action.append(by_rival_uses[:, rivals:].min(axis=1))
        least: Floats = np.min(by_action, axis=0)
        return least
