"""The games' parameters as columns of a run's results. A row stores them all together, as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gamut.generation.sizes import SIZE_PARAMETERS

PARAMETERS = "parameters"
"""The column that stores them."""
_PREFIX = "game_"

Value = bool | int | float | str


def parameters_text(parameters: Mapping[str, object]) -> str | None:
    """Of those that are one number, switch or name. The size has its own columns."""
    plain = {
        name: value
        for name, value in parameters.items()
        if isinstance(value, bool | int | float | str) and name not in SIZE_PARAMETERS
    }
    return json.dumps(plain, separators=(",", ":")) if plain else None


def parameters_in(text: object) -> dict[str, Value]:
    """Empty if the row has no such text. A user's own table may hold anything."""
    try:
        parameters = json.loads(text) if isinstance(text, str) else None
    except ValueError:
        return {}
    return parameters if isinstance(parameters, dict) else {}


class ParameterColumn(NamedTuple):
    name: str
    values: list[Value | None]
    """For each row."""


def parameter_columns(texts: Iterable[object], other_columns: Sequence[str]) -> list[ParameterColumn]:
    """One for each parameter that any row has. Where another column has its name, it gets a prefix.

    Examples
    --------
    >>> parameter_columns(['{"r":0.5}', None, '{"steps":3}'], ["solver", "steps"])
    [ParameterColumn(name='r', values=[0.5, None, None]), ParameterColumn(name='game_steps', values=[None, None, 3])]
    """
    by_row = [parameters_in(text) for text in texts]
    taken = set(other_columns)
    columns = []
    for parameter in sorted({name for parameters in by_row for name in parameters}):
        name = parameter
        while name in taken:
            name = _PREFIX + name
        taken.add(name)
        columns.append(ParameterColumn(name, [parameters.get(parameter) for parameters in by_row]))
    return columns


def with_parameters(
    names: Sequence[str], rows: Iterable[Sequence[object]], texts: Iterable[object], place: int
) -> tuple[list[str], Iterable[Sequence[object]]]:
    """The names of a table's columns, and its rows, with the parameters put in at that place."""
    columns = parameter_columns(texts, names)
    longer_rows = (
        (*row[:place], *(column.values[number] for column in columns), *row[place:]) for number, row in enumerate(rows)
    )
    return [*names[:place], *(column.name for column in columns), *names[place:]], longer_rows
