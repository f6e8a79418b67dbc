"""Q-learning with the built-in defaults, in plain Python that is written for speed on one kind of game each."""

import random

EPSILON = 0.2


def two_by_two(game, rounds):
    """`game` is indexed [player][row][column]. It returns the row player's mean payoff."""
    row_payoffs, col_payoffs = game
    uniform = random.Random(0).random
    row_q, col_q = [0.0, 0.0], [0.0, 0.0]
    half = EPSILON / 2
    earned = 0.0
    for t in range(rounds):
        step = 1 / (100 + t / 10_000)
        row = (row_q[1] > row_q[0]) ^ (uniform() < half)
        col = (col_q[1] > col_q[0]) ^ (uniform() < half)
        payoff = row_payoffs[row][col]
        earned += payoff
        row_q[row] += step * (payoff - row_q[row])
        col_q[col] += step * (col_payoffs[row][col] - col_q[col])
    return earned / rounds


def three_players(game, rounds):
    """The same for three players with two actions each."""
    first_payoffs, second_payoffs, third_payoffs = game
    uniform = random.Random(0).random
    first_q, second_q, third_q = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    half = EPSILON / 2
    earned = 0.0
    for t in range(rounds):
        step = 1 / (100 + t / 10_000)
        a = (first_q[1] > first_q[0]) ^ (uniform() < half)
        b = (second_q[1] > second_q[0]) ^ (uniform() < half)
        c = (third_q[1] > third_q[0]) ^ (uniform() < half)
        payoff = first_payoffs[a][b][c]
        earned += payoff
        first_q[a] += step * (payoff - first_q[a])
        second_q[b] += step * (second_payoffs[a][b][c] - second_q[b])
        third_q[c] += step * (third_payoffs[a][b][c] - third_q[c])
    return earned / rounds


def polymatrix(edges, actions, rounds):
    """`edges[player]` lists each neighbour with the matrix from them. It returns the mean payoff of all players."""
    uniform = random.Random(0).random
    q_values = [[0.0] * actions for _ in edges]
    earned = 0.0
    for t in range(rounds):
        step = 1 / (100 + t / 10_000)
        chosen = [int(uniform() * actions) if uniform() < EPSILON else own.index(max(own)) for own in q_values]
        for own, action, own_edges in zip(q_values, chosen, edges, strict=True):
            payoff = 0.0
            for neighbour, matrix in own_edges:
                payoff += matrix[action][chosen[neighbour]]
            earned += payoff
            own[action] += step * (payoff - own[action])
    return earned / rounds / len(edges)
