"""What a generator, graph or function declares, and the stages that turn flags into one instance of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from gamut.core.errors import GamutError, listing
from gamut.core.parameters import Group, Parameter
from gamut.core.registry import Registry
from gamut.generation.flags import Flags
from gamut.generation.settings import BuildContext, Settings

Product = TypeVar("Product")
Declared = TypeVar("Declared", bound="Declaration[Any]")
Hook = Callable[[Settings], object]


class Declaration(Generic[Product]):
    """`build` makes an instance, and its docstring is the help.

    `draw` replaces the default parameter draws of -random_params. `check` holds the constraints between parameters.
    """

    def __init__(
        self,
        name: str,
        build: Callable[[Settings], Product],
        params: Sequence[Parameter] = (),
        draw: Hook | None = None,
        check: Hook | None = None,
        original: bool = True,
    ) -> None:
        self.name, self.build, self.original = name, build, original
        self.params = {param.name: param for param in params}
        self.defaults = {param.name: param.default for param in params}
        self._required = [param for param in params if param.default is None and not param.optional]
        self._draw, self._check = draw, check

    @property
    def doc(self) -> str:
        import inspect

        return inspect.getdoc(self.build) or ""

    def given_values(
        self,
        run: BuildContext,
        preset: Sequence[str],
        flags: Flags,
        forced: Mapping[str, Any],
        fallback: Mapping[str, Any],
    ) -> dict[str, Any]:
        """Each parameter's first value on offer: from the preset, the owner (`forced`), the user, or `fallback`."""
        fixed = Flags(preset).values if preset else {}
        flags.readers[self.name] = list(self.params)
        given = {}
        for name, param in self.params.items():
            if name in fixed:
                given[name] = param.read(fixed[name])
            elif name in forced:
                given[name] = forced[name]
                if name in flags.values and _reads_as(param, flags, forced[name]):
                    flags.used.add(name)
            elif name in flags.values:
                given[name] = param.read(flags.values[name])
                flags.used.add(name)
            elif name in fallback:
                given[name] = fallback[name]
        if not (self.original and all(self.params[name].original for name in given)):
            run.original = False
        self._refuse_missing(given, run.random_params, flags.name)
        return given

    def _refuse_missing(self, given: Mapping[str, Any], random_params: bool, group: str | None) -> None:
        missing = [param for param in self._required if param.name not in given and not (random_params and param.drawn)]
        if not missing:
            return
        drawn = [f"-{param.name}" for param in missing if param.drawn]
        them = "it" if len(missing) == 1 else "them"
        give = f"Give {them} in -{group} [ ... ]" if group else f"Give {them}"
        if not drawn:
            cure = f"{give}: -random_params does not draw {them}."
        else:
            cure = f"{give}, or add -random_params to draw {them if len(drawn) == len(missing) else listing(drawn)}."
        raise GamutError(f"{self.name} is missing {listing(f'-{param.name}' for param in missing)}. {cure}")

    def configure(self, run: BuildContext, given: dict[str, Any], domain: tuple[float, float] = (0.0, 0.0)) -> Settings:
        """Add defaults and, under -random_params, the parameter draws; then check the constraints."""
        p = Settings(self.name, run, self.defaults | given, given)
        p.domain = domain
        if run.random_params:
            if self._draw:
                self._draw(p)
            else:
                for name, param in self.params.items():
                    if param.drawn:
                        p.draw(name, param.draw, run.stream)
        if self._check:
            self._check(p)
        return p

    def shown_values(self, p: Settings) -> list[str]:
        """The header's `name:<tab>value` pairs."""
        return [
            f"{name}:\t{param.text(p[name])}"
            for name, param in self.params.items()
            if p[name] is not None or isinstance(param, Group)
        ]

    def brace_form(self, p: Settings) -> str:
        """How a header shows a graph or a function."""
        pairs = ", ".join(self.shown_values(p))
        return f"{self.name}({pairs}){p.trailer()}" if p.trailer else f"{{ {pairs} }}"


def _reads_as(param: Parameter, flags: Flags, value: Any) -> bool:
    try:
        return bool(param.read(flags.values[param.name]) == value)
    except GamutError:
        return False


class Maker(Generic[Declared]):
    """Configures instances from a name and a group among its owner's parameters. A set is resolved anew for each."""

    def __init__(
        self,
        registry: Registry[Declared],
        owner: Settings,
        name_param: str,
        group_param: str,
        forced: Mapping[str, Any] | None = None,
        fallback: Mapping[str, Any] | None = None,
    ) -> None:
        name = owner[name_param]
        self._registry, self._run, self._name = registry, owner.run, name
        self._members = registry.members(name) if registry.is_set(name) else None
        self._group = owner[group_param] or Flags(name=group_param)
        self._forced, self._fallback = forced or {}, fallback or {}
        self._read: dict[str, tuple[Declared, dict[str, Any]]] = {}

    def configure(self, domain: tuple[float, float] = (0.0, 0.0)) -> tuple[Declared, Settings]:
        name = self._run.stream.pick(self._members) if self._members else self._name
        if name not in self._read:
            declared, preset = self._registry[name], self._registry.preset_tokens(name)
            given = declared.given_values(self._run, preset, self._group, self._forced, self._fallback)
            self._read[name] = declared, given
        declared, given = self._read[name]
        return declared, declared.configure(self._run, given, domain)
