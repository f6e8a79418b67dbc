"""Each person's choice in each round, from the lines of a long table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamut.benchmarks.turing.data.games_file import game_in_cell
from gamut.benchmarks.turing.data.importing.columns import role_columns
from gamut.benchmarks.turing.data.importing.long_tables import LongTable
from gamut.benchmarks.turing.data.importing.marks import MISSING_MARKS, mark_columns, mark_in
from gamut.benchmarks.turing.data.importing.notes import Notes, Place
from gamut.benchmarks.turing.data.importing.options import Condition, ImportOptions, Role, value_of
from gamut.benchmarks.turing.data.sheets import Line, truth, whole_number
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.errors import GamutError, listing, require
from gamut.core.text import folded

PRACTICE = "it is practice"
_NO_SHOW = "never came"
_NO_CHOICE = "made no choice"
_LAB_GAME = "subsession.gamut_game"
"""A project that `gamut turing lab` wrote stores each game here, in its first round."""


class Choice(NamedTuple):
    """One person in one round."""

    line: Line
    place: Place
    person: str
    seat: str
    """It orders a group's members. It is empty if the export does not say."""
    game: StageGame | None
    is_from_lab: bool
    """Whether a project that `gamut turing lab` wrote recorded it."""
    action: str
    """The value as it was recorded. It is empty if the person made no choice."""
    absence: str
    """Why the person made no choice, if they made none."""
    exclusion: str
    """Why the line is no part of the play, if it is none."""
    conditions_met: list[Condition]
    """Those of --leave-out-if that are true of the line."""
    is_bot: bool
    is_row: bool | None
    """None without --row."""
    payoff: str

    @property
    def is_blank(self) -> bool:
        """Whether nothing at all was recorded, not even that the time ran out."""
        return self.absence in (_NO_SHOW, _NO_CHOICE)


def choices_in(table: LongTable, session_of_file: str, options: ImportOptions, notes: Notes) -> list[Choice]:
    reader = _LineReader(table, session_of_file, options, notes)
    return [reader.choice(line) for line in table.lines]


class _LineReader:
    def __init__(self, table: LongTable, session_of_file: str, options: ImportOptions, notes: Notes) -> None:
        self._table = table
        self._session_of_file = session_of_file
        self._options = options
        self._columns = role_columns(table, options, notes)
        self._marks = mark_columns(table, options, notes)
        self._action = table.column(options.action, "--action")
        self._payoff = table.column(options.payoff, "--payoff") if options.payoff else ""
        flags = dict.fromkeys(options.lines_left_out, "--leave-out-if")
        if options.row:
            flags[options.row] = "--row"
        self._tested_columns = {condition: table.column(condition.column, flag) for condition, flag in flags.items()}
        self._sessions_left_out = set(map(folded, options.sessions_left_out))
        labels = [label for game in options.games.values() for own in game.labels for label in own]
        self._missing_marks = MISSING_MARKS - {folded(text) for text in [*labels, *options.values] if text}

        self._lab_games = self._read_lab_games()
        self._given_games = {folded(name.strip()): game for name, game in options.games.items()}
        self._game_column = table.find("game")
        if len(options.games) > 1 and not self._lab_games:
            require(self._game_column, f"Choose {listing(options.games, 'or')} with --game.")
        # z-Tree numbers its practice periods up to 0, and other programs may count their real rounds from there.
        first_round = min((self._round(line) for line in table.lines if not self._conditions_met(line)), default=1)
        self._practice_ends_at_zero = first_round < 0
        if first_round == 0 and table.source != "z-Tree" and options.rounds is None:
            self._require_meaning_of_round_zero()

    def choice(self, line: Line) -> Choice:
        session, round_number = self._session(line), self._round(line)
        is_bot = bool(_true_among(line, self._marks.bot))
        conditions_met = self._conditions_met(line)
        exclusion = self._exclusion(line, is_bot, conditions_met)
        absence = self._absence(line)
        if not exclusion:
            self._require_filled(line, ["session", "person"] if absence else ["session", "person", "group", "match"])
        lab_game = self._lab_game(session, round_number)
        game = lab_game or self._given_game(line, is_needed=not exclusion)
        place = Place(
            session, game.name if game else "", self._name(line, "match"), self._name(line, "group"), round_number
        )
        return Choice(
            line=line,
            place=place,
            person=self._name(line, "person"),
            seat=self._name(line, "seat"),
            game=game,
            is_from_lab=lab_game is not None,
            action="" if absence else line.cells[self._action],
            absence=absence,
            exclusion=exclusion,
            conditions_met=conditions_met,
            is_bot=is_bot,
            is_row=self._holds(self._options.row, line) if self._options.row else None,
            payoff=line.cells.get(self._payoff, "") if self._payoff else "",
        )

    def _conditions_met(self, line: Line) -> list[Condition]:
        return [condition for condition in self._options.lines_left_out if self._holds(condition, line)]

    def _holds(self, condition: Condition, line: Line) -> bool:
        """A spreadsheet turns 1 into TRUE, and back."""
        text = line.cells.get(self._tested_columns[condition], "")
        is_same_truth = truth(text) is not None and truth(text) == truth(condition.value)
        return is_same_truth or value_of(text) == value_of(condition.value)

    def _name(self, line: Line, role: Role) -> str:
        """What the role's columns call it. 7, 07 and 7.0 are one name."""
        texts = [folded(line.cells.get(column, "")) for column in self._columns[role]]
        if any(text in MISSING_MARKS for text in texts):
            return ""
        return "-".join(text if (number := whole_number(text)) is None else str(number) for text in texts)

    def _session(self, line: Line) -> str:
        if not self._columns["session"]:
            return self._session_of_file
        texts = (folded(line.cells.get(column, "")) for column in self._columns["session"])
        # Unlike other names, a session keeps its leading zeros, since it may be a code or a date.
        return "-".join(text if whole_number(text) is None else text.removesuffix(".0") for text in texts)

    def _round(self, line: Line) -> int:
        (column,) = self._columns["round"]
        try:
            return _integer(line, column)
        except GamutError:
            if self._conditions_met(line):
                return 0  # Such as the round P1 of a practice.
            raise

    def _require_filled(self, line: Line, roles: Iterable[Role]) -> None:
        for role in roles:
            if self._columns[role] and not self._name(line, role):
                columns = listing(self._columns[role], "or")
                raise GamutError(f"{line.place}: {columns} has no value. Fill it in, or remove the line.")

    def _require_meaning_of_round_zero(self) -> None:
        lines = self._table.lines
        if all(_true_among(line, self._marks.practice) for line in lines if self._round(line) == 0):
            return
        last = max(1, *map(self._round, lines))
        raise GamutError(
            f"{self._table.path} has a round 0. Give --keep-rounds 1-{last} if it is practice, or --keep-rounds "
            f"0-{last} if it is play."
        )

    def _exclusion(self, line: Line, is_bot: bool, conditions_met: Sequence[Condition]) -> str:
        options, round_number = self._options, self._round(line)
        if self._session(line) in self._sessions_left_out:
            return "--leave-out names the session"
        # Bots are kept, as simulated play.
        if _true_among(line, self._marks.demo) and not is_bot:
            return "the session is a demo"
        if self._table.source == "z-Tree":
            is_before_play = _integer(line, "period") <= 0
        else:
            is_before_play = self._practice_ends_at_zero and round_number <= 0
        if is_before_play or _true_among(line, self._marks.practice):
            return PRACTICE
        if options.rounds is not None and round_number not in options.rounds:
            return "it is outside --keep-rounds"
        return f"--leave-out-if {conditions_met[0]} applies" if conditions_met else ""

    def _absence(self, line: Line) -> str:
        """oTree fills in values for people who never came, and for those who ran out of time."""
        opened_no_page = any(truth(line.cells.get(column, "")) is False for column in self._marks.visited)
        if opened_no_page and not _true_among(line, self._marks.bot):
            return _NO_SHOW
        if column := _true_among(line, self._marks.forced):
            return f"did not choose, as {column} says"
        if column := _true_among(line, self._marks.forced_at_some_time):
            return f"may not have chosen, as {column} is true and does not say since when"
        return _NO_CHOICE if folded(line.cells.get(self._action, "")) in self._missing_marks else ""

    def _read_lab_games(self) -> dict[str, dict[int, StageGame]]:
        """Each session's games, by their first round."""
        games: dict[str, dict[int, StageGame]] = {}
        for line in self._table.lines:
            if text := line.cells.get(_LAB_GAME):
                by_round = games.setdefault(self._session(line), {})
                if self._round(line) not in by_round:
                    by_round[self._round(line)] = game_in_cell(text, line.place)
        return games

    def _lab_game(self, session: str, round_number: int) -> StageGame | None:
        by_round = self._lab_games.get(session, {})
        started = [first_round for first_round in by_round if first_round <= round_number]
        return by_round[max(started)] if started else None

    def _given_game(self, line: Line, is_needed: bool) -> StageGame | None:
        if len(self._given_games) <= 1:
            return next(iter(self._given_games.values()), None)
        name = line.cells.get(self._game_column or "game", "")
        game = self._given_games.get(folded(name))
        if game is None and is_needed:
            raise GamutError(
                f"{line.place}: --tables has no game {name!r:.30}. Call its games as the column game does. If all "
                f"lines are of one game, choose {listing(self._options.games, 'or')} with --game."
            )
        return game


def _integer(line: Line, column: str) -> int:
    text = line.cells.get(column, "")
    size = whole_number(text.removeprefix("-"))
    if size is None:
        cure = "Correct the line, leave it out with --leave-out-if, or name another column with --round."
        raise GamutError(f"{line.place}: {column} is {text!r:.30}, not a whole number. {cure}")
    return -size if text.startswith("-") else size


def _true_among(line: Line, columns: Sequence[str]) -> str | None:
    """The first of the columns that is true on this line."""
    return next((column for column in columns if mark_in(line.cells.get(column, ""))), None)
