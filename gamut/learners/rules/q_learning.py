"""Q-learning, and the policy hill-climber that is built on it."""

from typing import Any

from gamut.core.arrays import Floats
from gamut.core.parameters import Real
from gamut.execution.compiling import shared
from gamut.learners.rules import START, Options, exploration, learner
from gamut.learners.state import OWN, POLICY, REWARD, be_greedy, largest, memory, move_towards, share_of_best


def q_params(alpha: float, decay: float, shrink: float, gamma: float, initial: float) -> list[Real]:
    return [
        Real("alpha", 0, 1, "the first step size", default=alpha),
        Real("decay", 0, 1e6, "the step size is divided by 1 + decay t", default=decay),
        Real("shrink", 1e-12, 1, "the step size is multiplied by shrink^(t/rounds)", default=shrink),
        Real("gamma", 0, 1, "the discount", default=gamma),
        Real("initial", -1e6, 1e6, "the first Q values", default=initial),
        exploration(0.2),
    ]


@shared
def step_size(t: int, rounds: int, options: Options) -> float:
    alpha, decay, shrink = options[:3]
    return alpha * shrink ** (t / rounds) / (1 + decay * t)  # type: ignore[no-any-return]


@shared
def _update_values(s: Floats, i: int, n: int, t: int, rounds: int, options: Options) -> None:
    gamma, values = options[3], memory(n)
    target = s[REWARD, i] + gamma * largest(s, i, values, n)
    move_towards(s, i, values, n, s[OWN, i], target, step_size(t, rounds, options))


def _begin(s: Floats, n: int, m: int, options: dict[str, Any]) -> None:
    s[memory(n) : memory(n) + n] = options["initial"]


_PARAMS = q_params(alpha=0.01, decay=1e-6, shrink=1.0, gamma=0.0, initial=0.0)


@learner("q", lambda n, m: n, params=_PARAMS, begin=_begin)
def q_learning(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Q-learning with one state (Watkins and Dayan 1992). It sees only its own action and payoff."""
    _update_values(s, i, n, t, rounds, options)
    be_greedy(s, i, memory(n), n)


@learner(
    "wolf",
    lambda n, m: 2 * n,
    params=[
        *_PARAMS,
        Real("delta", 0, 1, "the first policy step when winning", default=5e-5),
        Real("delta_decay", 0, 1e6, "the policy step is divided by 1 + delta_decay t", default=5e-5),
        Real("ratio", 0, 1e6, "how many times larger the step is when losing; 1 is plain PHC", default=2.0),
        START,
    ],
    begin=_begin,
)
def wolf(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """WoLF-PHC (Bowling and Veloso 2002): climbs towards the greedy action, and faster when it is losing."""
    _update_values(s, i, n, t, rounds, options)
    delta, delta_decay, ratio = options[6:9]
    values, average = memory(n), memory(n) + n
    now, usually = 0.0, 0.0
    for a in range(n):
        s[average + a, i] += (s[POLICY + a, i] - s[average + a, i]) * (1 / (t + 1))
        now += s[POLICY + a, i] * s[values + a, i]
        usually += s[average + a, i] * s[values + a, i]
    step = delta / (1 + delta_decay * t) / max(n - 1, 1) * (1.0 if now > usually else ratio)
    best, moved = largest(s, i, values, n), 0.0
    for a in range(n):
        most = 0.0 if s[values + a, i] == best else step
        taken = s[POLICY + a, i] if s[POLICY + a, i] < most else most
        s[POLICY + a, i] -= taken
        moved += taken
    moved *= share_of_best(s, i, values, n, best)
    for a in range(n):
        s[POLICY + a, i] += moved if s[values + a, i] == best else 0.0
