"""The kernel's part of a stage of tables: from the players' actions to their payoffs, and into the tally."""

from typing import NamedTuple

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import shared
from gamut.learners.state import LANES, OTHER_ACTION, OWN_ACTION, REWARD, Lineup, gains_start, pick, state_of


class KernelTables(NamedTuple):
    tally: Floats
    """Indexed [profile in C order, lane]."""
    payoffs: Floats
    """Indexed [player, own action * other_actions + the others' profile, lane]."""
    later_profiles: Ints
    """For each player, the number of profiles of the players after them."""
    profile: Floats
    """Scratch space for the number of each lane's profile."""


@shared
def _add_to_profile(state: Floats, profile: Floats, lanes: int, actions: int) -> None:
    """For now, `OTHER_ACTION` gets the profile of the players before this one."""
    for lane in range(lanes):
        state[OTHER_ACTION, lane] = profile[lane]
        profile[lane] = profile[lane] * actions + state[OWN_ACTION, lane]


@shared
def _add_later_players(state: Floats, profile: Floats, lanes: int, actions: int, later_profiles: int) -> None:
    """Make `OTHER_ACTION` the profile of all the others, now that the whole profile is known."""
    for lane in range(lanes):
        earlier = state[OTHER_ACTION, lane]
        later = profile[lane] - (earlier * actions + state[OWN_ACTION, lane]) * later_profiles
        state[OTHER_ACTION, lane] = earlier * later_profiles + later


@shared
def _show_payoffs_in_lane(state: Floats, lane: int, payoffs: Floats, actions: int, other_actions: int) -> None:
    gains = gains_start(actions)
    other = state[OTHER_ACTION, lane]
    for action in range(actions):
        state[gains + action, lane] = pick(payoffs, lane, action * other_actions, other_actions, other)
    state[REWARD, lane] = pick(state, lane, gains, actions, state[OWN_ACTION, lane])


@shared
def _show_payoffs(state: Floats, payoffs: Floats, lanes: int, actions: int, other_actions: int) -> None:
    """Write what each action would have earned, and the reward."""
    # Once told the sizes, the compiler knows every address in the loop. It must be told in this very function.
    if state.shape[1] == LANES and payoffs.shape[1] == LANES and actions == 2 and other_actions == 2:
        for lane in range(LANES):
            _show_payoffs_in_lane(state, lane, payoffs, 2, 2)
    elif actions == 2:
        for lane in range(lanes):
            _show_payoffs_in_lane(state, lane, payoffs, 2, other_actions)
    else:
        for lane in range(lanes):
            _show_payoffs_in_lane(state, lane, payoffs, actions, other_actions)


@shared
def _count(tally: Floats, profile: Floats, lanes: int) -> None:
    if tally.shape == (4, LANES):
        for lane in range(LANES):
            played = profile[lane]
            for candidate in range(4):
                tally[candidate, lane] += 1.0 if played == candidate else 0.0
    else:
        for lane in range(lanes):
            tally[int(profile[lane]), lane] += 1


@shared
def _number_profiles(tables: KernelTables, lineup: Lineup, lanes: int) -> None:
    """Set the number of the whole profile, and for each player that of the others'."""
    profile = tables.profile
    for lane in range(lanes):
        profile[lane] = 0.0
    for player in range(len(lineup.players)):
        _add_to_profile(state_of(lineup, player), profile, lanes, lineup.players[player]["actions"])
    for player in range(len(lineup.players)):
        actions = lineup.players[player]["actions"]
        _add_later_players(state_of(lineup, player), profile, lanes, actions, tables.later_profiles[player])


@shared
def _number_profiles_of_two(tables: KernelTables, lineup: Lineup, lanes: int) -> None:
    """The same, in one loop."""
    row, col = state_of(lineup, 0), state_of(lineup, 1)
    col_actions = lineup.players[1]["actions"]
    for lane in range(lanes):
        row_action, col_action = row[OWN_ACTION, lane], col[OWN_ACTION, lane]
        row[OTHER_ACTION, lane] = col_action
        col[OTHER_ACTION, lane] = row_action
        tables.profile[lane] = row_action * col_actions + col_action


@shared
def settle_tables(tables: KernelTables, lineup: Lineup, lanes: int) -> None:
    """There are several short loops, since the compiler does not vectorise a loop that writes to many arrays."""
    if len(lineup.players) == 2:
        _number_profiles_of_two(tables, lineup, lanes)
    else:
        _number_profiles(tables, lineup, lanes)
    for player in range(len(lineup.players)):
        record = lineup.players[player]
        _show_payoffs(
            state_of(lineup, player), tables.payoffs[player], lanes, record["actions"], record["other_actions"]
        )
    _count(tables.tally, tables.profile, lanes)
