"""Learners whose policy follows from one running total for each action."""

import math

from gamut.core.arrays import Floats
from gamut.core.parameters import Bool, Real
from gamut.execution.compiling import shared
from gamut.learners.rules import Options, exploration, learner
from gamut.learners.state import OWN, POLICY, REWARD, be_greedy, gains, largest, memory, pick


@shared
def _snapped(total: float, t: int) -> float:
    """A sum of `t` terms that is 0 but for rounding is a tie."""
    return 0.0 if abs(total) < 1e-13 * (t + 1) else total


@learner("fictitious-play", lambda n, m: n, params=[exploration(0.0)])
def fictitious_play(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Fictitious play (Brown 1951): the best response to the other player's frequencies so far."""
    totals = memory(n)
    for a in range(n):
        s[totals + a, i] += s[gains(n) + a, i]
    # Counted from the best, the totals that matter stay small, and so do their rounding errors.
    best = largest(s, i, totals, n)
    for a in range(n):
        s[totals + a, i] = _snapped(s[totals + a, i] - best, t)
    be_greedy(s, i, memory(n), n)


@learner(
    "regret-matching",
    lambda n, m: n,
    params=[Bool("plus", "clip the regrets at 0 every round", default=False), exploration(0.0)],
)
def regret_matching(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Regret matching (Hart and Mas-Colell 2000): each action in proportion to the regret for not having played it."""
    plus, regrets, total = options[0], memory(n), 0.0
    for a in range(n):
        regret = _snapped(s[regrets + a, i] + (s[gains(n) + a, i] - s[REWARD, i]), t)
        s[POLICY + a, i] = positive = regret if regret > 0 else 0.0
        s[regrets + a, i] = positive if plus else regret
        total += positive
    for a in range(n):
        s[POLICY + a, i] = (s[POLICY + a, i] if total else 1.0) / (total if total else n)


@shared
def _exponentiate(s: Floats, i: int, n: int, scores: int, rate: float) -> None:
    best, total = largest(s, i, scores, n), 0.0
    for a in range(n):
        s[POLICY + a, i] = math.exp(rate * (s[scores + a, i] - best))
        total += s[POLICY + a, i]
    for a in range(n):
        s[POLICY + a, i] /= total


@learner(
    "hedge",
    lambda n, m: n,
    params=[
        Real("eta", 0, 1e6, "the rate for payoffs in 0..1; tuned, it is sqrt(8 ln n / rounds)"),
        Bool("optimistic", "count the latest round twice", default=False),
        exploration(0.0),
    ],
    tuned=lambda n, rounds: {"eta": math.sqrt(8 * math.log(n) / rounds)},
)
def hedge(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Hedge (Freund and Schapire 1997): weights that grow exponentially with what each action would have earned."""
    eta, optimistic = options[:2]
    for a in range(n):
        s[memory(n) + a, i] += s[gains(n) + a, i]
        s[POLICY + a, i] = s[memory(n) + a, i] + optimistic * s[gains(n) + a, i]
    _exponentiate(s, i, n, POLICY, eta / 2)


@learner(
    "exp3",
    lambda n, m: n,
    params=[Real("epsilon", 0, 1, "the share of uniform play; tuned, it is sqrt(n ln n / ((e - 1) rounds))")],
    tuned=lambda n, rounds: {"epsilon": min(1, math.sqrt(n * math.log(n) / ((math.e - 1) * rounds)))},
)
def exp3(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Exp3 (Auer, Cesa-Bianchi, Freund and Schapire 2002): Hedge on estimates from its own payoffs alone."""
    epsilon = options[0]
    chance = (1 - epsilon) * pick(s, i, POLICY, n, s[OWN, i]) + epsilon / n
    s[memory(n) + int(s[OWN, i]), i] += (s[REWARD, i] + 1) / 2 / chance
    _exponentiate(s, i, n, memory(n), epsilon / n)
