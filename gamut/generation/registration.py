"""Adding a declaration to its registry. One that comes from outside this package is checked first."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from gamut.core.errors import GamutError, GamutWarning, did_you_mean, listing
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.generation.declarations import Declaration, GeneratorDeclaration
from gamut.generation.global_flags import GLOBAL_FLAGS

Declared = TypeVar("Declared", bound=Declaration[object])

_TAKEN_IN_PLACES = {
    "help": "the command",
    "h": "the command",
    "version": "the command",
    "name": "gamut.generate",
    "seed": "gamut.generate",
    "start": "gamut.batch",
    "game": "a suite",
    "each_of": "a suite",
    "sizes": "a suite",
}
"""Names that one way of asking for a game keeps for itself, though the others can pass them on."""


def check_declaration(name: str, params: Sequence[Parameter], options: Iterable[str], known: Collection[str]) -> None:
    """Refuse a decorator's arguments if some of them could never have an effect."""
    for option in options:
        if option not in known:
            hint = did_you_mean(option, known) or f" It has {listing(sorted(known))}."
            raise GamutError(f"The declaration of {name} has no option {option!r}.{hint}")
    if not all(isinstance(param, Parameter) for param in params):
        raise GamutError(f"Each parameter of {name} must be an Int, a Real, a Bool, PLAYERS, ACTIONS or EQUAL_ACTIONS.")


def register(registry: Registry[Declared], declaration: Declared) -> None:
    if _module_of(declaration).startswith(f"{registry.package}."):
        registry.add(declaration.name, declaration)
        return

    declaration.original = False  # What an outside package declares is never GAMUT's, whatever it says.
    declaration.is_built_in = False
    if isinstance(declaration, GeneratorDeclaration):
        _check_parameter_names(declaration)
    earlier = registry.known_entries().get(declaration.name)
    if earlier is not None and _is_run_again(earlier, declaration):
        earlier.replaced = True
        registry.replace(declaration.name, declaration)
    else:
        registry.add(declaration.name, declaration)


def _module_of(declaration: Declaration[object]) -> str:
    return str(getattr(declaration.build, "__module__", ""))


def _is_run_again(earlier: Declaration[object], later: Declaration[object]) -> bool:
    """Whether a notebook's cell was run again, or a module reloaded. Any other second use of a name is a clash."""
    if _module_of(earlier) != _module_of(later):
        return False
    function_names = {getattr(declaration.build, "__qualname__", "") for declaration in (earlier, later)}
    return _module_of(later) == "__main__" or len(function_names) == 1


def _check_parameter_names(declaration: GeneratorDeclaration) -> None:
    """A generator's parameters stand among the global flags. Those of graphs and functions have groups of their own."""
    for name in declaration.params:
        if name in GLOBAL_FLAGS:
            raise GamutError(
                f"{declaration.name} cannot have a parameter named {name}, because -{name} is a global flag. Rename it."
            )
        if name in _TAKEN_IN_PLACES:
            message = (
                f"{_TAKEN_IN_PLACES[name]} has its own use for the word {name}, and cannot set that parameter of "
                f"{declaration.name}. Rename it."
            )
            warnings.warn(f"Beware: {message}", GamutWarning, stacklevel=4)
