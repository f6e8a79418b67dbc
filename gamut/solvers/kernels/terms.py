"""Expected payoffs and their derivatives in a compact game, from its terms and with no table.

A pass forwards through a term's moves gives the chance of each state. A pass backwards gives what each state is worth,
and the two together give the derivative by every rival's action. So a row of the Jacobian costs no more than a value
does. Only states that the supports can reach are visited, and a rival who does not mix adds none.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import compiled, inlined, shared
from gamut.solvers.kernels.supports import list_supports
from gamut.solvers.terms import Terms

_LEAST_RELATIVE_GAIN = 1e-14
"""A smaller one may be a rounding error, on which best responses could go round for ever."""


class RestrictedTerms(NamedTuple):
    """A compact game and a support, with the fields of a `RestrictedGame` that describe those.

    The rest is scratch space for one term. A visit is a state that is reached, before one mixing rival's move or after
    the last. Those before one move form a layer.
    """

    terms: Terms
    starts: Ints
    in_support: Bools
    supports: Ints
    support_sizes: Ints
    is_linear: bool
    mixers: Ints
    """The rival who moves on from each layer."""
    layer_starts: Ints
    states: Ints
    """Each visit's state."""
    chances: Floats
    worths: Floats
    """Each visit's expected payoff."""
    next_visits: Ints
    """For each visit in turn, where each action in its mixer's support leads."""
    latest_visits: Ints
    """Each state's latest visit. An entry that an earlier layer left behind is recognised, so none is ever cleared."""


def with_empty_support(terms: Terms) -> RestrictedTerms:
    players = len(terms.starts) - 1
    total_actions = int(terms.starts[-1])
    most_visits = terms.most_links + 1
    return RestrictedTerms(
        terms=terms,
        starts=terms.starts,
        in_support=np.zeros(total_actions, dtype=np.bool_),
        supports=np.empty(total_actions, dtype=np.int64),
        support_sizes=np.empty(players, dtype=np.int64),
        is_linear=bool(np.diff(terms.move_starts).max(initial=0) <= 1),
        mixers=np.empty(players, dtype=np.int64),
        layer_starts=np.empty(players + 1, dtype=np.int64),
        states=np.empty(most_visits, dtype=np.int64),
        chances=np.empty(most_visits),
        worths=np.empty(most_visits),
        next_visits=np.empty(most_visits, dtype=np.int64),
        latest_visits=np.zeros(most_visits, dtype=np.int64),
    )


@shared
def gather(game: RestrictedTerms) -> None:
    """List the supports that `in_support` marks."""
    list_supports(game.starts, game.in_support, game.supports, game.support_sizes)


@shared
def _pass_forwards(game: RestrictedTerms, term: int, profile: Floats) -> tuple[int, int]:
    """Find the term's visits and their chances. Returns the number of mixers, and of entries in `next_visits`."""
    terms, states, chances = game.terms, game.states, game.chances
    states[0] = 0
    chances[0] = 1.0
    layer_start, layer_end = 0, 1
    layers = links = 0
    for move in range(terms.move_starts[term], terms.move_starts[term + 1]):
        rival = terms.rivals[move]
        first_action = game.starts[rival]
        width = game.starts[rival + 1] - first_action
        table_start = terms.transition_starts[move] - first_action
        if game.support_sizes[rival] == 1:
            for visit in range(layer_start, layer_end):
                states[visit] = terms.transitions[table_start + states[visit] * width + game.supports[first_action]]
            continue

        game.mixers[layers] = rival
        game.layer_starts[layers] = layer_start
        layers += 1
        next_end = layer_end
        for visit in range(layer_start, layer_end):
            for k in range(game.support_sizes[rival]):
                action = game.supports[first_action + k]
                state = terms.transitions[table_start + states[visit] * width + action]
                reached = game.latest_visits[state]
                if not (layer_end <= reached < next_end and states[reached] == state):
                    reached = next_end
                    next_end += 1
                    game.latest_visits[state] = reached
                    states[reached] = state
                    chances[reached] = 0.0
                chances[reached] += chances[visit] * profile[action]
                game.next_visits[links] = reached
                links += 1
        layer_start, layer_end = layer_end, next_end
    game.layer_starts[layers] = layer_start
    game.layer_starts[layers + 1] = layer_end
    return layers, links


@shared
def _pass_backwards(game: RestrictedTerms, layers: int, links: int, profile: Floats, derivatives: Floats) -> float:
    """From the worths of the last visits, add to the derivative by each mixer's actions, and return the value."""
    for layer in range(layers - 1, -1, -1):
        rival = game.mixers[layer]
        support_size = game.support_sizes[rival]
        for visit in range(game.layer_starts[layer + 1] - 1, game.layer_starts[layer] - 1, -1):
            links -= support_size
            worth = 0.0
            for k in range(support_size):
                action = game.supports[game.starts[rival] + k]
                next_worth = game.worths[game.next_visits[links + k]]
                derivatives[action] += game.chances[visit] * next_worth
                worth += profile[action] * next_worth
            game.worths[visit] = worth
    return float(game.worths[0])


@compiled
def values_and_jacobian(game: RestrictedTerms, profile: Floats, values: Floats, jacobian: Floats) -> None:
    """As the function of this name for a table, but for a constant in each row within each opponent's columns."""
    terms = game.terms
    for action in range(len(values)):
        values[action] = 0.0
    for player in range(len(game.support_sizes)):
        for term in range(terms.term_starts[player], terms.term_starts[player + 1]):
            _clear_derivatives(game, term, jacobian)
        for term in range(terms.term_starts[player], terms.term_starts[player + 1]):
            layers, links = _pass_forwards(game, term, profile)
            first = terms.action_starts[term]
            width = terms.action_starts[term + 1] - first
            for k in range(width):
                for visit in range(game.layer_starts[layers], game.layer_starts[layers + 1]):
                    game.worths[visit] = terms.payoffs[terms.payoff_starts[term] + game.states[visit] * width + k]
                action = terms.actions[first + k]
                values[action] += _pass_backwards(game, layers, links, profile, jacobian[action])


@shared
def _clear_derivatives(game: RestrictedTerms, term: int, jacobian: Floats) -> None:
    terms = game.terms
    for move in range(terms.move_starts[term], terms.move_starts[term + 1]):
        rival = terms.rivals[move]
        if game.support_sizes[rival] > 1:
            for entry in range(terms.action_starts[term], terms.action_starts[term + 1]):
                for k in range(game.support_sizes[rival]):
                    jacobian[terms.actions[entry], game.supports[game.starts[rival] + k]] = 0.0


@shared
def _add_payoffs(terms: Terms, term: int, state: int, chance: float, values: Floats) -> None:
    """Add what the term pays in a last state, times its chance, to the values of the term's actions."""
    first = terms.action_starts[term]
    width = terms.action_starts[term + 1] - first
    row_start = terms.payoff_starts[term] + state * width
    for k in range(width):
        values[terms.actions[first + k]] += chance * terms.payoffs[row_start + k]


@shared
def _weighted_payoffs(terms: Terms, term: int, state: int, factors: Floats) -> float:
    """The sum of what the term pays each of its actions in a last state, times that action's factor."""
    first = terms.action_starts[term]
    width = terms.action_starts[term + 1] - first
    row_start = terms.payoff_starts[term] + state * width
    total = 0.0
    for k in range(width):
        total += factors[terms.actions[first + k]] * terms.payoffs[row_start + k]
    return total


@inlined
def _as_matrix(terms: Terms, term: int, own: Floats, rivals: Floats) -> tuple[Floats, Floats, Floats]:
    """A matrix term's payoffs, and the entries of two vectors that belong to its player and to its rival."""
    first_entry = terms.action_starts[term]
    first_action = terms.actions[first_entry]
    width = terms.action_starts[term + 1] - first_entry
    rival = terms.rivals[terms.move_starts[term]]
    payoffs = terms.payoffs[terms.payoff_starts[term] :]
    return payoffs, own[first_action : first_action + width], rivals[terms.starts[rival] : terms.starts[rival + 1]]


@compiled
def action_values(game: RestrictedTerms, profile: Floats, values: Floats) -> None:
    """As the function of this name for a table, but for a constant in each player's values."""
    terms = game.terms
    values[:] = 0.0
    for term in range(len(terms.payoff_starts)):
        if terms.is_matrix[term]:
            payoffs, own_values, strategy = _as_matrix(terms, term, values, profile)
            width = len(own_values)
            for k in range(width):
                total = 0.0
                for state in range(len(strategy)):
                    total += strategy[state] * payoffs[state * width + k]
                own_values[k] += total
        else:
            layers, _ = _pass_forwards(game, term, profile)
            for visit in range(game.layer_starts[layers], game.layer_starts[layers + 1]):
                if game.chances[visit] != 0.0:
                    _add_payoffs(terms, term, game.states[visit], game.chances[visit], values)


@compiled
def add_gradient(game: RestrictedTerms, profile: Floats, factors: Floats, gradient: Floats) -> None:
    """As the function of this name for a table, but for a constant in each player's entries."""
    terms = game.terms
    for term in range(len(terms.payoff_starts)):
        if not _has_a_factor(terms, term, factors):
            continue
        if terms.is_matrix[term]:
            payoffs, own_factors, derivatives = _as_matrix(terms, term, factors, gradient)
            width = len(own_factors)
            for state in range(len(derivatives)):
                total = 0.0
                for k in range(width):
                    total += own_factors[k] * payoffs[state * width + k]
                derivatives[state] += total
        else:
            layers, links = _pass_forwards(game, term, profile)
            for visit in range(game.layer_starts[layers], game.layer_starts[layers + 1]):
                game.worths[visit] = _weighted_payoffs(terms, term, game.states[visit], factors)
            _pass_backwards(game, layers, links, profile, gradient)


@shared
def _has_a_factor(terms: Terms, term: int, factors: Floats) -> bool:
    for entry in range(terms.action_starts[term], terms.action_starts[term + 1]):
        if factors[terms.actions[entry]] != 0.0:
            return True
    return False


@shared
def own_values_at_pure(terms: Terms, player: int, chosen: Ints, values: Floats) -> None:
    """Set the values of one player's actions, when the others play as in `chosen`."""
    for action in range(terms.starts[player], terms.starts[player + 1]):
        values[action] = 0.0
    for term in range(terms.term_starts[player], terms.term_starts[player + 1]):
        state = 0
        for move in range(terms.move_starts[term], terms.move_starts[term + 1]):
            rival = terms.rivals[move]
            rival_actions = terms.starts[rival + 1] - terms.starts[rival]
            state = terms.transitions[terms.transition_starts[move] + state * rival_actions + chosen[rival]]
        _add_payoffs(terms, term, state, 1.0, values)


@shared
def values_at_pure(game: RestrictedTerms, chosen: Ints, values: Floats) -> None:
    """As the function of this name for a table, but for a constant in each player's values."""
    for player in range(len(chosen)):
        own_values_at_pure(game.terms, player, chosen, values)


@compiled
def respond_in_turn(terms: Terms, order: Ints, chosen: Ints, values: Floats) -> int:
    """Let the players switch to a best response, one after another, and return how many did.

    `chosen` has each player's action, from 0. `values` is scratch space, with an entry for every action.
    """
    switches = 0
    for player in order:
        own_values_at_pure(terms, player, chosen, values)
        first_action, end = terms.starts[player], terms.starts[player + 1]
        best = present = first_action + chosen[player]
        for action in range(first_action, end):
            if values[action] > values[best]:
                best = action
        if values[best] - values[present] > _LEAST_RELATIVE_GAIN * abs(values[best]):
            chosen[player] = best - first_action
            switches += 1
    return switches
