"""`Contents`: a payoff model with its scaling, its labels and its origin."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, table_size
from gamut.games.models.base import MixedProfile
from gamut.games.models.layout import profile_index
from gamut.games.origin import Origin, Recipe
from gamut.games.scaling import Scaling


class Contents:
    """What a `Game` holds, open to the package's own writers and algorithms through `contents(game)`.

    At every moment, the game's payoffs are `scaling` applied to those of `model`. The methods here answer in those
    final units. A `Table` is scaled in place, so it then gives way to a Table of the result, with no scaling.
    """

    def __init__(
        self,
        model: Model,
        scaling: Scaling | None = None,
        *,
        integer: bool = False,
        title: str = "",
        origin: Origin | Callable[[], Origin] | None = None,
        labels: Labels | None = None,
        size_limit: int = DEFAULT_SIZE_LIMIT,
    ) -> None:
        self.model = model
        self.scaling = scaling or Scaling()
        self.size_limit = size_limit
        self.integer = integer
        self.title = title
        self.labels = labels or Labels()
        self.node_names: Sequence[Hashable] | None = None
        """The names of the nodes of the model's network, if a NetworkX graph gave any."""
        self.sample_hash: int | None = None
        """Where `gamut.games.comparison` keeps the game's hash."""
        self._origin = origin
        self._table: Floats | None = None

    @property
    def origin(self) -> Origin | None:
        """Worked out on first use, because for a small game that costs as much as the payoffs do."""
        origin = self._origin
        if callable(origin):
            origin = self._origin = origin()
        return origin

    @property
    def recipe(self) -> Recipe | None:
        return self.origin.recipe if self.origin else None

    def table(self) -> Floats:
        """The read-only (profiles, players) table, in .nfg order. It is built once, within the size limit."""
        if self._table is None:
            return self._scale_and_keep(self._unscaled_table(to_change=self.scaling.changes_payoffs))
        return self._table

    def normalize(self, low: float, high: float) -> None:
        """Fit the scaling to the payoffs, which builds the table. Only for a game that is still being made."""
        payoffs = self._unscaled_table(to_change=True)
        self.scaling = Scaling.fit(payoffs, low, high, self.scaling.multiplier)
        self._scale_and_keep(payoffs)

    def at(self, profile: Sequence[int]) -> Floats:
        """Every player's payoff at one profile, in a new array."""
        if self._table is not None:
            return np.array(self._table[profile_index(self.model.actions, profile)])
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.model.at(profile))

    def at_profiles_unchecked(self, profiles: Ints) -> Floats:
        """The rows for a (players, profiles) array of actions. A payoff that overflows is returned, not refused."""
        if self._table is not None:
            return self._tabulated().at_profiles(profiles)
        with np.errstate(all="ignore"):
            return self.scaling.apply_unchecked(self.model.at_profiles(profiles))

    @property
    def deviation_payoffs_need_table(self) -> bool:
        # An expectation commutes with an affine map, but not with rounding.
        return self.model.deviation_payoffs_need_table or bool(self.scaling.multiplier)

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        """One array a player: each action's expected payoff against the others' mixed strategies."""
        if self.deviation_payoffs_need_table:
            return self._tabulated().deviation_payoffs(profile)
        with np.errstate(all="ignore"):
            return [self.scaling.apply(payoffs) for payoffs in self.model.deviation_payoffs(profile)]

    def player_bounds(self) -> Floats:
        """A (players, 2) array of each player's least and greatest payoff. Both are exact."""
        if self.model.bounds_need_table:
            return self._tabulated().player_bounds()
        # Scaling keeps the payoffs in order, and so does rounding.
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.model.player_bounds())

    def bounds(self) -> tuple[float, float]:
        """The least and the greatest payoff of any player. Both are exact."""
        bounds = self.player_bounds()
        return float(bounds.min()), float(bounds.max())

    def _tabulated(self) -> Table:
        return Table(self.model.actions, self.table())

    def _unscaled_table(self, *, to_change: bool) -> Floats:
        check_size(table_size(self.model.actions), "The payoff table", self.size_limit)
        with np.errstate(all="ignore"):
            return self.model.take_table() if to_change else self.model.table()

    def _scale_and_keep(self, payoffs: Floats) -> Floats:
        self.scaling.apply(payoffs)
        payoffs.flags.writeable = False
        if isinstance(self.model, Table) and self.scaling.changes_payoffs:
            scaled = Table(self.model.actions, payoffs)
            scaled.network = self.model.network
            self.model = scaled
            self.scaling = Scaling()
        self._table = payoffs
        return payoffs
