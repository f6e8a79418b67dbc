"""Many independent games of one distribution, each with a seed of its own."""

import json

from gamut.core.arrays import Ints
from gamut.core.errors import GamutError
from gamut.core.parameters import number_or_text
from gamut.core.seeds import hashed_seed, hashed_seeds
from gamut.generation.arguments import Arguments
from gamut.generation.global_flags import BATCH_FLAGS
from gamut.generation.sizes import SIZE_PARAMETERS, requested_size
from gamut.generation.spec import GameSpec


class Series:
    """The specs of a distribution's instances 0, 1, 2 and so on.

    An instance's seed is hashed from the base seed, the names and parameters of the distribution, the size and the
    index. Scaling and the file's format play no part, so they give the same games in another form.
    """

    def __init__(self, base: GameSpec) -> None:
        self.base = base
        parameters = _canonical(base.parameters.without(SIZE_PARAMETERS))
        self._identity = base.seed, sorted(set(base.names or ())), parameters, requested_size(base.parameters)

    def spec(self, index: int) -> GameSpec:
        return self.base.with_seed(hashed_seed(*self._identity, index))

    def seeds(self, indices: range) -> Ints:
        return hashed_seeds(self._identity, indices)

    @property
    def common_tokens(self) -> tuple[str, ...]:
        """What all its instances have in common, whatever the order in which it was given."""
        return self.base.command_line.without((*BATCH_FLAGS, "random_seed")).sorted_tokens()

    @property
    def definition(self) -> str:
        return " ".join(self.common_tokens)


def canonical_definition(definition: str) -> str:
    """A `Series.definition`, in a form that is the same however its values and its size were typed.

    Examples
    --------
    >>> typed = ["-actions 3 3 -g CovariantGame -r 0", "-actions 3 -g CovariantGame -players 2 -r 0.0"]
    >>> len({canonical_definition(definition) for definition in typed})
    1
    """
    arguments = Arguments(definition.split(" "))
    try:
        return json.dumps([_canonical(arguments.without(SIZE_PARAMETERS)), requested_size(arguments)], sort_keys=True)
    except GamutError:
        return definition  # Its words are not quoted, so a value that has spaces may not parse again.


def _canonical(value: str | Arguments) -> object:
    """The same for `2` and `2.0`, for a bare switch and `1`, and for a group's arguments in any order."""
    if isinstance(value, Arguments):
        return {
            name: [_canonical(item) for item in argument.values or ["1"]] for name, argument in value.by_name.items()
        }
    number = number_or_text(value)
    return float(value) if not isinstance(number, str) and abs(number) < 1e300 else value
