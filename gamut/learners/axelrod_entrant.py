"""Finding the strategy of the Axelrod library that a user names as axelrod:NAME."""

import inspect
from typing import Any

from gamut.core.errors import GamutError, did_you_mean, require
from gamut.core.extras import optional
from gamut.execution.entrants import Entrant, has_own_file, own_options, refuse_sweep
from gamut.execution.fingerprint.checksum import Checksum
from gamut.execution.user_code import UserCode

_PREFIX = "axelrod:"
_CHEATS = ("inspects_source", "manipulates_source", "manipulates_state")
"""The library's words for strategies that reach into their opponents."""


def names_a_strategy(text: str) -> bool:
    """A file axelrod.py of the user's own comes first."""
    return text.startswith(_PREFIX) and not has_own_file("axelrod")


def axelrod_entrant(text: str) -> Entrant:
    """It runs as a user's agent does. The library's version stands for its code."""
    refuse_sweep(text, "agent")
    axelrod = optional("axelrod", f"The agent {text}")
    name, _, option_text = text.removeprefix(_PREFIX).partition(":")
    strategy = _strategy_named(name, axelrod)
    cheats = any(strategy.classifier.get(trait) for trait in _CHEATS)
    require(not cheats, f"{_PREFIX}{name} reaches into its opponent's code or state, so it cannot enter.")

    _, *keywords = inspect.signature(strategy.__init__).parameters
    options = {"strategy": strategy.__name__, **own_options(_PREFIX + name, option_text, keywords)}
    code = UserCode(
        module="gamut.learners.axelrod_agent",
        attribute="AxelrodAgent",
        options=tuple(options.items()),
        checksum=Checksum(f"axelrod {axelrod.__version__}"),
    )
    return Entrant(code=code)


def _strategy_named(name: str, axelrod: Any) -> Any:
    """By its class's name, such as TitForTat, or by the name in the library's results, such as "Tit For Tat"."""
    classes = (value for value in vars(axelrod).values() if isinstance(value, type))
    by_class = {strategy.__name__: strategy for strategy in classes if issubclass(strategy, axelrod.Player)}
    known = {strategy.name: strategy for strategy in axelrod.all_strategies} | by_class
    if name not in known:
        hint = did_you_mean(name, by_class) or " Name a class in axelrod, as in axelrod:TitForTat."
        raise GamutError(f"Axelrod has no strategy named {name!r}.{hint}")
    return known[name]
