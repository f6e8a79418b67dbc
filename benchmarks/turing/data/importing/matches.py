"""Joining choices into matches: unbroken play of the same people, in the same seats and the same game."""

import collections
import dataclasses
import itertools
from collections.abc import Mapping, Sequence

from gamut.benchmarks.turing.data.importing.choices import PRACTICE, Choice
from gamut.benchmarks.turing.data.importing.notes import Notes, Place, natural_order
from gamut.core.errors import GamutError, counted, listing, short_listing

Members = list[Choice]
"""A group's choices in one round. In a match, they are in the order of the seats."""
_GamesPlayed = dict[tuple[str, str], dict[int, str]]
"""By session and person, the game of each round in which the person has a line."""


@dataclasses.dataclass
class Match:
    people: list[str]
    rounds: list[Members]
    ending: str = ""
    """Why these people's further rounds are left out. They would pass for a fresh start, or for unbroken play."""

    @property
    def first_choice(self) -> Choice:
        return self.rounds[0][0]

    @property
    def has_bot(self) -> bool:
        return any(choice.is_bot for choice in self.rounds[0])


def matches_in(choices: Sequence[Choice], notes: Notes) -> list[Match]:
    """The matches with a whole round or more, in order of session, game, match, first round and group."""
    groups: dict[Place, Members] = collections.defaultdict(list)
    games_played: _GamesPlayed = collections.defaultdict(dict)
    for choice in sorted(choices, key=lambda choice: _order(choice.place)):
        place = choice.place
        groups[place].append(choice)
        games_played[place.session, choice.person][place.round] = place.game
    _require_no_large_groups({place: _playing(members) for place, members in groups.items()})

    matches: list[Match] = []
    for _, places in itertools.groupby(groups, key=lambda place: (place.session, place.game, place.match)):
        matches += _matches_among({place: groups[place] for place in places}, games_played, notes)
    return matches


def _order(place: Place) -> tuple[object, ...]:
    return place.session, place.game, natural_order(place.match), place.round, natural_order(place.group)


def _playing(members: Members) -> Members:
    return [choice for choice in members if not choice.exclusion]


def _group_size(members: Members) -> int:
    """The size that the group should have. Only a pair's game can be read off its payoffs."""
    game = members[0].game
    return len(game.actions) if game else 2


def _matches_among(groups: Mapping[Place, Members], games_played: _GamesPlayed, notes: Notes) -> list[Match]:
    """The groups are of one session, game and value of --match, in order of their rounds."""
    opening_round = next((place.round for place, members in groups.items() if _playing(members)), 0)
    matches = []
    latest_matches: dict[str, Match] = {}
    # Who played in a round that cannot be used, and where.
    stranded: set[tuple[str, Place]] = set()
    for place, listed in groups.items():
        members = _playing(listed)
        for choice in listed:
            if choice.exclusion:
                notes.leave_out(place, choice.exclusion)
            # Practice may use the numbers of real rounds too.
            if choice.exclusion == PRACTICE and not members:
                latest_matches.pop(choice.person, None)
            elif choice.conditions_met and not members and place.round >= opening_round:
                stranded.add((choice.person, place))
        if not members:
            continue
        if not place.group or len(members) != _group_size(members):
            notes.leave_out(place, _why_no_group(members))
            stranded.update((choice.person, place) for choice in members if choice.action)
            continue

        seated = _seated(members)
        people = [choice.person for choice in seated]
        match = _match_to_continue(people, place, latest_matches, games_played)
        if match is None:
            match = Match(people, rounds=[])
            matches.append(match)
            latest_matches.update(dict.fromkeys(people, match))
            are_new = all(min(games_played[place.session, person]) == place.round for person in people)
            was_incomplete = any((person, place._replace(round=place.round - 1)) in stranded for person in people)
            if was_incomplete or (are_new and place.round > opening_round):
                match.ending = f"its play before round {place.round} is incomplete"
        match.ending = match.ending or _why_it_ends(match, seated)
        if match.ending:
            notes.leave_out(place, match.ending)
        else:
            match.rounds.append(seated)
    return [match for match in matches if match.rounds]


def _match_to_continue(
    people: Sequence[str], place: Place, latest_matches: Mapping[str, Match], games_played: _GamesPlayed
) -> Match | None:
    """The match that these people were last in, in these seats, unless they have played another game since."""
    match = latest_matches.get(people[0])
    if match is None or match.people != people or any(latest_matches.get(person) is not match for person in people):
        return None
    played_last_round = bool(match.rounds) and match.rounds[-1][0].place.round == place.round - 1
    last_game = games_played[place.session, people[0]].get(place.round - 1, place.game)
    return match if played_last_round or last_game == place.game else None


def _why_no_group(members: Members) -> str:
    people = short_listing([choice.person for choice in members], most=8)
    if not any(choice.action for choice in members):
        return f"{people} made no choice"
    return f"it has lines for {people}, but the game is for {_group_size(members)} players"


def _why_it_ends(match: Match, members: Members) -> str:
    """Why this round cannot go on the match. It is empty if it can."""
    round_number = members[0].place.round
    if match.rounds:
        next_round = match.rounds[-1][0].place.round + 1
        if round_number != next_round:
            return f"round {next_round} is missing before it. If play starts afresh here, name a column with --match"
        if any(choice.is_bot for choice in members) != match.has_bot:
            return f"people and bots changed places in round {round_number}"
    absent: dict[str, list[str]] = collections.defaultdict(list)
    for choice in members:
        if choice.absence:
            absent[choice.absence].append(choice.person)
    if absent:
        return f"in round {round_number}, " + listing(f"{listing(people)} {why}" for why, people in absent.items())
    return ""


def _seated(members: Members) -> Members:
    first = members[0]
    who = f"{first.line.place}: in round {first.place.round}, group {first.place.group}"
    everyone_chose = all(choice.action for choice in members)
    if first.is_row is not None:
        if len(members) > 2:
            raise GamutError(
                "--row is for pairs. For larger groups, name a column that orders the players with --seat."
            )
        if everyone_chose and sum(bool(choice.is_row) for choice in members) != 1:
            raise GamutError(f"{who} needs exactly one member of whom --row is true. Check --row.")
    seats = [choice.seat for choice in members]
    if first.is_row is None and len(members) == 2 and any(seat.isalpha() and len(seat) > 1 for seat in seats):
        raise GamutError(f"{who} has the seats {listing(seats)}. Say which is the row player with --row COLUMN=VALUE.")
    if first.is_row is None and everyone_chose and any(seats) and len(set(seats)) < len(seats):
        raise GamutError(f"{who} has two members in one seat. Check --group, --session and --seat.")
    return sorted(
        members, key=lambda choice: (not choice.is_row, natural_order(choice.seat), natural_order(choice.person))
    )


def _require_no_large_groups(groups: Mapping[Place, Members]) -> None:
    """A group may lack a member, or list people who never came. More choices than players show a misreading."""
    choosers = {place: sum(bool(choice.action) for choice in members) for place, members in groups.items() if members}
    fitting = [place for place, count in choosers.items() if count == _group_size(groups[place])]
    for place, count in choosers.items():
        members = groups[place]
        if count <= _group_size(members):
            continue
        problem = f"{members[0].line.place}: in round {place.round}, group {place.group} has {counted(count, 'member')}"
        if place.game:
            problem += f", but {place.game} is for {_group_size(members)}"
        raise GamutError(f"{problem}. {_advice_on_size(place, count, fitting)}")


def _advice_on_size(place: Place, size: int, fitting: Sequence[Place]) -> str:
    """`fitting` are the groups that have the right size."""
    if not fitting:
        command = f"-g PublicGoodsGame -players {size} -actions 21 -multiplier 1.6"
        return (
            "Check --group, --match and --session. If it is right, give --tables a file with the game's command, "
            f'such as {{"goods": {{"command": "{command}"}}}}.'
        )
    rounds = [other.round for other in fitting if other.session == place.session]
    if not rounds:
        return f"If that session played another game, add --leave-out {place.session}."
    if not min(rounds) <= place.round <= max(rounds):
        return f"If those rounds are no part of the game, add --keep-rounds {min(rounds)}-{max(rounds)}."
    return "Correct the group on those lines, or leave them out with --leave-out-if."
