"""What the agents of a match are shown, and what disturbs their play."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, get_args

from gamut.core.checks import as_list, one_of
from gamut.core.errors import GamutError, require
from gamut.core.parameters import number_or_text
from gamut.core.spelling import either, option
from gamut.execution.option_text import option_words

Feedback = Literal["full", "bandit"]
FEEDBACKS: tuple[Feedback, ...] = get_args(Feedback)

Noise = str | Mapping[str, float]
"""As users give it: "actions=0.05,payoffs=0.1", or a mapping of the same."""

_MOST_NOISE = {"actions": 1, "payoffs": 1000}


class Conditions(NamedTuple):
    feedback: Feedback = "full"
    action_noise: float = 0.0
    """The chance that another action, drawn uniformly, is played in place of the chosen one."""
    payoff_noise: float = 0.0
    """The standard deviation of the normal error in each payoff that is shown, as a share of the payoff range."""

    @classmethod
    def checked(cls, feedback: object, noise: object) -> "Conditions":
        """From a user's options."""
        levels = _noise_levels("noise", noise)
        return cls(one_of("feedback", feedback, FEEDBACKS), levels.get("actions", 0.0), levels.get("payoffs", 0.0))

    @property
    def has_noise(self) -> bool:
        return bool(self.action_noise or self.payoff_noise)


def noise_text(name: str, noise: object) -> str | None:
    """The one way to write a user's noise, which a run stores. No noise is None.

    Examples
    --------
    >>> noise_text("noise", ["payoffs=.10", "actions=5e-2"]), noise_text("noise", {"actions": 0})
    ('actions=0.05,payoffs=0.1', None)
    """
    levels = _noise_levels(name, noise)
    return ",".join(f"{kind}={levels[kind]!r}" for kind in _MOST_NOISE if levels.get(kind)) or None


def _noise_levels(name: str, noise: object) -> dict[str, float]:
    levels = {}
    for kind, level in _kinds_and_levels(noise):
        if kind not in _MOST_NOISE:
            example = either(shell="actions=0.05 or payoffs=0.1", python="{'actions': 0.05} or {'payoffs': 0.1}")
            raise GamutError(f"{option(name)} must say what it perturbs, as in {example}, and {kind!r} does not.")
        require(kind not in levels, f"{option(name)} gives {kind} twice. Give it once.")
        value = number_or_text(str(level))
        most = _MOST_NOISE[kind]
        if isinstance(value, str) or not 0 <= value <= most:
            raise GamutError(f"{option(name)} takes a number in 0..{most} for {kind}, not {level!r}.")
        levels[kind] = float(value)
    return levels


def _kinds_and_levels(noise: object) -> Iterator[tuple[str, object]]:
    for part in as_list(noise):
        yield from part.items() if isinstance(part, Mapping) else option_words(str(part))
