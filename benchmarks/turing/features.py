"""Numbers that describe how a pair played. They mean the same in every game, with payoffs scaled to 0..1."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, StageGame
from gamut.benchmarks.turing.structure import favours
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled

NASH_GAP, SHORTFALL, PAYOFF_CHANGE, TURN_TAKING, STAYING, PAYOFF, REPEATING = range(7)
"""The columns that are also used by name."""
_FIRST_CELLS = 4
_SUMMARY, _REACTIONS, _REGULARITY, _OUTCOMES = 12, 14, 20, _FIRST_CELLS * (2 + _FIRST_CELLS)


@compiled
def _summary(u: Floats, favour: Floats, play: Ints, out: Floats) -> None:
    _, n, m = u.shape
    rounds, best_total = len(play), (u[0] + u[1]).max()
    steps, half = max(rounds - 1, 1), rounds // 2
    row_shares, col_shares = np.zeros(n), np.zeros(m)
    for t in range(rounds):
        a, b = play[t, 0], play[t, 1]
        mean = (u[0, a, b] + u[1, a, b]) / 2
        row_shares[a] += 1 / rounds
        col_shares[b] += 1 / rounds
        out[PAYOFF] += mean / rounds
        out[PAYOFF_CHANGE] += mean * ((t >= rounds - half) - 1.0 * (t < half)) / max(half, 1)
        out[7] += (u[0, a, b] - u[1, a, b]) / rounds
        out[8] += mean * (t < 4) / min(rounds, 4)
        out[9] += mean * (t >= rounds - 4) / min(rounds, 4)
        out[10] = mean
        if t:
            same_row, same_col = a == play[t - 1, 0], b == play[t - 1, 1]
            out[TURN_TAKING] += (favour[a * m + b] * favour[play[t - 1, 0] * m + play[t - 1, 1]] < 0) / steps
            out[STAYING] += (same_row and same_col and 2 * mean >= best_total - 1e-9) / steps
            out[REPEATING] += (1.0 * same_row + same_col) / 2 / steps
    row_values, col_values = np.zeros(n), np.zeros(m)
    for a in range(n):
        for b in range(m):
            row_values[a] += u[0, a, b] * col_shares[b]
            col_values[b] += u[1, a, b] * row_shares[a]
            out[NASH_GAP] -= (u[0, a, b] + u[1, a, b]) * row_shares[a] * col_shares[b]
    out[NASH_GAP] += row_values.max() + col_values.max()
    out[SHORTFALL], out[7], out[11] = best_total / 2 - out[PAYOFF], abs(out[7]), math.log(rounds) / 4


@compiled
def _reactions(own_payoffs: Floats, own: Ints, other: Ints, out: Floats) -> None:
    """How one player's choice follows from the rounds before."""
    n, steps, usual = len(own_payoffs), max(len(own) - 1, 1), own_payoffs.mean()
    totals, wins, stays, shifts = np.zeros(n), 0.0, 0.0, 0.0
    for t in range(1, len(own)):
        best, best_total = 0.0, 0.0
        for a in range(n):
            totals[a] += own_payoffs[a, other[t - 1]]
            best, best_total = max(best, own_payoffs[a, other[t - 1]]), max(best_total, totals[a])
        won, stayed = own_payoffs[own[t - 1], other[t - 1]] > usual, own[t] == own[t - 1]
        wins, stays, shifts = wins + won, stays + (won and stayed), shifts + (not won and not stayed)
        out[0] += stayed / steps
        out[1] += (own_payoffs[own[t], other[t - 1]] == best) / steps
        out[2] += (totals[own[t]] >= best_total - 1e-9) / steps
        out[3] += (own[t] == other[t - 1]) / steps
        out[4] += (t > 1 and own[t] == own[t - 2]) / steps
    out[5], out[6] = (stays + 0.5) / (wins + 1), (shifts + 0.5) / (len(own) - wins)


@compiled
def _regularity(play: Ints, m: int, out: Floats) -> None:
    """A round is regular if it repeats the outcome of two rounds before, as both settled play and turn-taking do."""
    rounds = len(play)
    run, longest, first, breaks, relapses, lapses, settled_rounds = 0, 0, -1, 0, 0, 0, 0
    share = 1 / max(rounds - 2, 1)
    for t in range(1, rounds):
        cell = play[t, 0] * m + play[t, 1]
        for lag in range(1, min(t, 4) + 1):
            out[lag - 1] += (cell == play[t - lag, 0] * m + play[t - lag, 1]) / (rounds - lag)
        out[4] += (play[t, 0] != play[t - 1, 0] and play[t, 1] != play[t - 1, 1]) / (rounds - 1)
        if t > 1:
            regular = cell == play[t - 2, 0] * m + play[t - 2, 1]
            out[5 + 3 * (t - 2) // (rounds - 2)] += 3 * share * regular
            settled_rounds += run >= 4
            if not regular:
                first = t - 2 if first < 0 else first
                breaks, relapses, lapses = breaks + 1, relapses + (run == 0 and breaks > 0), lapses + (run >= 4)
            run = run + 1 if regular else 0
            longest = max(longest, run)
    out[8], out[9], out[10] = longest * share, run * share, 1.0 if first < 0 else first * share
    out[11], out[12] = (relapses + 0.5) / (breaks + 1), (lapses + 0.25) / (settled_rounds + 1)
    out[13], out[14], out[15] = math.log1p(breaks) / 3, math.log1p(lapses), math.log1p(longest) / 3
    out[16], out[17], out[18], out[19] = breaks == 0, breaks <= 2, run == 0, run == 1


@compiled
def _outcomes(play: Ints, m: int, out: Floats) -> None:
    """The first cells' shares, which of them opened, and what follows each."""
    k = _FIRST_CELLS
    before = k
    for t in range(len(play)):
        cell = play[t, 0] * m + play[t, 1]
        if cell < k:
            out[cell] += 1 / len(play)
            out[k + cell] += t == 0
            if before < k:
                out[(2 + before) * k + cell] += 1
        before = cell
    for before in range(k):
        after = out[(2 + before) * k : (3 + before) * k]
        total = after.sum() + 1
        for cell in range(k):
            after[cell] = (after[cell] + 1 / k) / total


@compiled
def _describe(u: Floats, column_payoffs: Floats, favour: Floats, rounds: Ints, actions: Ints) -> Floats:
    rows, start = np.zeros((len(rounds), _SUMMARY + _REACTIONS + _REGULARITY + _OUTCOMES)), 0
    for pair in range(len(rounds)):
        play, out, half = actions[start : start + rounds[pair]], rows[pair], _REACTIONS // 2
        start += rounds[pair]
        _summary(u, favour, play, out)
        out = out[_SUMMARY:]
        _reactions(u[0], play[:, 0], play[:, 1], out)
        _reactions(column_payoffs, play[:, 1], play[:, 0], out[half:])
        for k in range(half):
            out[k], out[half + k] = (out[k] + out[half + k]) / 2, abs(out[k] - out[half + k])
        _regularity(play, u.shape[2], out[_REACTIONS:])
        _outcomes(play, u.shape[2], out[_REACTIONS + _REGULARITY :])
    return rows


@functools.lru_cache(256)
def _prepared(game: StageGame) -> tuple[Floats, Floats, Floats]:
    return game.unit, np.ascontiguousarray(game.unit[1].T), favours(game)


def pair_features(data: Dataset) -> Floats:
    """One row a pair. It is kept on the data set, since every built-in detector asks for it."""
    kept: dict[str, Floats] = vars(data)
    if "_features" not in kept:
        kept["_features"] = _describe(*_prepared(data.game), data.rounds, data.actions)
    return kept["_features"]


def means_of_pairs(rows: Floats, datasets: Sequence[Dataset]) -> Floats:
    """From one row for each pair of these data sets, to one for each data set."""
    counts = np.array([len(each.rounds) for each in datasets])
    means: Floats = np.add.reduceat(rows, np.cumsum(counts) - counts) / counts[:, None]
    return means


def dataset_means(datasets: Sequence[Dataset]) -> Floats:
    """The named features, averaged over each data set's pairs."""
    return means_of_pairs(np.concatenate([pair_features(each)[:, : REPEATING + 1] for each in datasets]), datasets)
