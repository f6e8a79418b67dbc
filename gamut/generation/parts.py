"""The parts of a game that have declarations of their own: its graph, its functions and its subgames."""

from typing import Generic, TypeVar

from gamut.core.registry import Registry
from gamut.generation.arguments import Arguments
from gamut.generation.declarations import Declaration, Values
from gamut.generation.settings import Settings
from gamut.generation.tracking import TrackedArguments

Declared = TypeVar("Declared", bound=Declaration[object])


class PartFactory(Generic[Declared]):
    """Configures parts from two of its owner's parameters: one names the part, and the other is its group.

    If the name is a set's, a member is picked anew for each part.
    """

    def __init__(
        self,
        registry: Registry[Declared],
        owner: Settings,
        name_param: str,
        group_param: str,
        forced: Values | None = None,
        fallback: Values | None = None,
    ) -> None:
        self._registry = registry
        self._context = owner.context
        self._name: str = owner[name_param]
        self._members = registry.members(self._name) if registry.is_set(self._name) else None
        self._arguments = owner[group_param] or TrackedArguments(Arguments(), group_param)
        self._forced = forced or {}
        self._fallback = fallback or {}
        self._already_read: dict[str, tuple[Declared, Values]] = {}

    def configure(self, domain: tuple[float, float] = (0.0, 0.0)) -> tuple[Declared, Settings]:
        name = self._context.stream.pick(self._members) if self._members else self._name
        if name not in self._already_read:
            declaration, preset = self._registry[name], self._registry.preset_tokens(name)
            given = declaration.given_values(self._context, preset, self._arguments, self._forced, self._fallback)
            self._already_read[name] = declaration, given
        declaration, values = self._already_read[name]
        return declaration, declaration.configure(self._context, values, domain)
