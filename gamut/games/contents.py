"""`Contents`: a payoff model with its scaling, its labels and its origin."""

import functools
import time
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.core.spelling import either
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, table_size
from gamut.games.models.base import MixedProfile
from gamut.games.models.compact import CompactModel
from gamut.games.models.layout import MOST_AXES, profile_index
from gamut.games.origin import Origin, Recipe
from gamut.games.scaling import Scaling

if TYPE_CHECKING:
    from gamut.games.structure import Structure

SMALL_TABLE = 2**18
"""Up to this many payoffs, a table costs so little that solvers and files use it even for a compact game."""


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
        self.seconds_for_table = 0.0
        """The CPU time that building the table took, which a user's solver is not charged for."""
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
        if self._table is not None:
            return self._table
        started = time.process_time()
        table = self._scale_and_keep(self._unscaled_table(to_change=self.scaling.changes_payoffs))
        self.seconds_for_table = time.process_time() - started
        return table

    @property
    def has_table(self) -> bool:
        """Whether the table has been built."""
        return self._table is not None

    @property
    def table_fits(self) -> bool:
        """Whether `table` would give the table, and not refuse it."""
        return self.has_table or table_size(self.model.actions) <= self.size_limit

    @property
    def has_payoff_array(self) -> bool:
        """Whether the table fits, and NumPy can give it an axis for each player, as `Game.payoffs` needs."""
        return self.table_fits and len(self.model.actions) < MOST_AXES

    @functools.cached_property
    def stays_compact(self) -> bool:
        """Whether solvers and files should do without the table: it is neither small, nor the smaller form."""
        if not isinstance(self.model, CompactModel):
            return False
        return not self.has_payoff_array or table_size(self.model.actions) > max(SMALL_TABLE, self.model.stored_size)

    def normalize(self, low: float, high: float) -> None:
        """Fit the scaling to the payoffs. Only for a game that is still being made."""
        if isinstance(self.model, CompactModel):
            self.scaling = Scaling.fit(self.unscaled_bounds, low, high, self.scaling.multiplier)
            self.player_bounds()  # This refuses payoffs that are not finite.
            return
        payoffs = self._unscaled_table(to_change=True)
        self.scaling = Scaling.fit(payoffs, low, high, self.scaling.multiplier)
        self._scale_and_keep(payoffs)

    def at(self, profile: Sequence[int]) -> Floats:
        """Every player's payoff at one profile, in a new array."""
        if self._table is not None:
            return np.array(self._table[profile_index(self.model.actions, profile)])
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.model.at(profile))

    def at_profiles(self, profiles: Ints) -> Floats:
        """The rows for a (players, profiles) array of actions."""
        if self._table is not None:
            return self._tabulated().at_profiles(profiles)
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.model.at_profiles(profiles))

    def at_profiles_unchecked(self, profiles: Ints) -> Floats:
        """As `at_profiles`, but a payoff that overflows is returned, not refused."""
        if self._table is not None:
            return self._tabulated().at_profiles(profiles)
        with np.errstate(all="ignore"):
            return self.scaling.apply_unchecked(self.model.at_profiles(profiles))

    @property
    def without_rounding(self) -> "Contents":
        """The same payoffs, with any rounding done in the model, so that the scaling commutes with expectations."""
        return self._rounded if self.scaling.multiplier else self

    @functools.cached_property
    def _rounded(self) -> "Contents":
        from gamut.games.rounded import rounded_model

        if not (isinstance(self.model, CompactModel) and self.stays_compact):
            return Contents(self._tabulated(), size_limit=self.size_limit)
        return Contents(rounded_model(self.model, self.scaling, self.size_limit), size_limit=self.size_limit)

    @functools.cached_property
    def structure(self) -> "Structure | None":
        from gamut.games.structure import structure_of

        return structure_of(self.model, self.scaling)

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        """One array a player: each action's expected payoff against the others' mixed strategies."""
        game = self.without_rounding
        if not isinstance(game.model, CompactModel):
            return game._tabulated().deviation_payoffs(profile)
        with np.errstate(all="ignore"):
            return [game.scaling.apply(payoffs) for payoffs in game.model.deviation_payoffs(profile)]

    def player_bounds(self) -> Floats:
        """A (players, 2) array of each player's least and greatest payoff. Both are exact."""
        if not isinstance(self.model, CompactModel):
            return self._tabulated().player_bounds()
        # Scaling keeps the payoffs in order, and so does rounding.
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.unscaled_bounds.copy())

    def bounds(self) -> tuple[float, float]:
        """The least and the greatest payoff of any player. Both are exact."""
        bounds = self.player_bounds()
        return float(bounds.min()), float(bounds.max())

    @functools.cached_property
    def unscaled_bounds(self) -> Floats:
        """Those of a compact model, to be read and not changed."""
        with np.errstate(all="ignore"):
            return self.model.player_bounds()

    def _tabulated(self) -> Table:
        return Table(self.model.actions, self.table())

    def _unscaled_table(self, *, to_change: bool) -> Floats:
        check_table(self.model.actions, type(self.model), self.size_limit)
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


def check_table(actions: Sequence[int], model: type[Model], size_limit: int) -> None:
    """Refuse a table that is over the size limit, and say how a compact game can do without."""
    cure = ""
    if issubclass(model, CompactModel):
        cure = either(
            shell="This game needs none to be solved, or written as JSON or .npz. Choose one of those",
            python="This game needs none for game.payoff, gamut.regret, gamut.solve, JSON or .npz. Use those",
        )
    check_size(table_size(actions), "The payoff table", size_limit, cure)
