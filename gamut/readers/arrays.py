"""JSON and NumPy's .npz. Both hold a table or a compact structure, and the same JSON fields to describe the game."""

import io
import math
import re
import reprlib
import zipfile
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import orjson

from gamut.core.errors import GamutError, require
from gamut.core.files import require_known_version
from gamut.core.limits import DEFAULT_SIZE_LIMIT, bytes_text, check_size
from gamut.games.contents import Contents
from gamut.games.flat_layout import INTEGER_ARRAYS
from gamut.games.game import Game, contents
from gamut.games.labels import Labels
from gamut.games.models import Model
from gamut.games.models.layout import MOST_AXES
from gamut.games.scaling import Scaling
from gamut.readers.header import described
from gamut.readers.structures import ARRAY_NAMES, read_structure

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_LATEST_VERSION = 2
_TABLE_IN_JSON = re.compile(r'"(?:payoffs|cells)"\s*+:[-+.,\[\]0-9eE\s]*\]')
"""Parsing takes many times the memory of the text, so the numbers are counted first."""
_MOST_BYTES_PER_NUMBER = 16
_MOST_DESCRIPTION_BYTES = 1 << 28


def read_json(text: str, size_limit: int) -> Contents:
    """A JSON object with "payoffs", "cells" or a "structure" and, if it likes, the fields that describe them."""
    for array in _TABLE_IN_JSON.finditer(text):
        check_size(text.count(",", array.start(), array.end()) + 1, "The payoff table", size_limit)
    fields = _parse_json(text)
    # A bare list is refused: at 2 x 2 it could be either of the first two.
    if not isinstance(fields, dict) or not fields.keys() & {"payoffs", "cells", "structure"}:
        raise GamutError(
            'The JSON must be an object with "payoffs": nested lists indexed [player][a1]...[an], with "cells": '
            'indexed [row][column][player], or with the "structure" of a compact game.'
        )
    _require_known_version(fields)
    if "payoffs" in fields:
        _require_array_of_numbers(fields["payoffs"], "payoffs")
        _require_cells_to_agree(fields)
        return _game(fields["payoffs"], fields, size_limit)
    return _game(None if "structure" in fields else _payoffs_in_cells(fields["cells"]), fields, size_limit)


def _payoffs_in_cells(cells: "ArrayLike") -> "NDArray[np.generic]":
    _require_array_of_numbers(cells, "cells")
    array = np.array(cells)
    require(
        array.ndim > 1 and array.shape[-1] == array.ndim - 1,
        f'"cells" has the shape {array.shape}. Give each cell one payoff a player, as in [[[3, 3], [0, 5]], ...].',
    )
    return np.moveaxis(array, -1, 0)


def _require_cells_to_agree(fields: "Mapping[str, ArrayLike]") -> None:
    """Beside "payoffs", "cells" that hold no game are a field of the user's own."""
    try:
        in_cells = _payoffs_in_cells(fields["cells"])
    except (KeyError, GamutError):
        return
    agree = np.array_equal(in_cells, fields["payoffs"])
    require(agree, 'The "payoffs" and the "cells" are not the same game. Delete one of them.')


def read_npz(data: bytes, size_limit: int) -> Contents:
    """An archive with the array "payoffs" or those of a structure, and a "description" with the fields as JSON."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        stored = {member.removesuffix(".npy") for member in archive.namelist() if member.endswith(".npy")}
        fields = _parse_json(str(_load_array(archive, "description", size_limit))) if "description" in stored else {}
        if not isinstance(fields, dict):
            raise GamutError('The "description" must be a JSON object.')
        _require_known_version(fields)
        if _has_structure(fields, has_table="payoffs" in stored):
            # Arrays of nodes are not payoffs, and may outnumber them.
            most = max(size_limit, DEFAULT_SIZE_LIMIT)
            fields["structure"] |= {name: _load_array(archive, name, most) for name in stored & set(ARRAY_NAMES)}
            if "actions" in stored:
                _agree_on_actions(fields, _load_array(archive, "actions", most).tolist())
        else:
            require(
                "payoffs" in stored,
                'The archive has no array "payoffs", indexed [player, a1, ...], and no "description" that gives the '
                '"kind" of a compact game\'s "structure".',
            )
        payoffs = _load_array(archive, "payoffs", size_limit) if "payoffs" in stored else None
    except (GamutError, MemoryError):
        raise
    except Exception as error:  # Damaged bytes reach zipfile, zlib and Python's own parser, each with its exceptions.
        raise GamutError(f"The .npz archive is damaged, cut short or holds Python objects ({error!s:.80}).") from None
    return _game(payoffs, fields, size_limit)


def _require_known_version(fields: Mapping[str, object]) -> None:
    require_known_version(fields.get("version", 1), _LATEST_VERSION, "the file")


def _has_structure(fields: Mapping[str, object], has_table: bool) -> bool:
    """Beside a table, a "structure" of a kind that we do not know is a field of the user's own."""
    structure = fields.get("structure")
    return isinstance(structure, dict) and (not has_table or structure.get("kind") in list(INTEGER_ARRAYS))


def _agree_on_actions(fields: dict[str, object], actions: object) -> None:
    stated = fields.setdefault("actions", actions)
    require(stated == actions, f'"actions" is {reprlib.repr(stated)}, but the payoffs have {reprlib.repr(actions)}.')


def _game(payoffs: "ArrayLike | None", fields: dict[str, object], size_limit: int) -> Contents:
    if payoffs is None:
        return _compact_game(fields, size_limit)
    dense = _dense_game(payoffs, fields, size_limit)
    if not _has_structure(fields, has_table=True):
        return dense
    compact = _compact_game(fields, size_limit)
    require(
        np.array_equal(compact.table(), dense.table()),
        'The "payoffs" and the "structure" are not the same game. If you edited one of them, delete the other.',
    )
    return compact


def _dense_game(payoffs: "ArrayLike", fields: dict[str, object], size_limit: int) -> Contents:
    if fields.get("integer") is True and np.asarray(payoffs).dtype.kind == "i":
        # Our own integer payoffs came from doubles, so even the largest convert back exactly.
        payoffs = np.array(payoffs, dtype=np.float64)
    game = contents(Game(payoffs))
    check_size(game.table().size, "The payoff table", size_limit)
    _agree_on_actions(fields, list(game.model.actions))
    said_to_be_integer = bool(fields.get("integer", game.integer))
    integer = said_to_be_integer and not (game.table() % 1).any()
    return _described(game.model, Scaling(), integer, fields, size_limit)


def _compact_game(fields: Mapping[str, object], size_limit: int) -> Contents:
    structure = read_structure(fields["structure"], fields.get("actions"), size_limit)
    integer = bool(fields.get("integer")) and structure.has_integer_payoffs
    game = _described(structure.model, structure.scaling, integer, fields, size_limit)
    game.node_names = structure.node_names
    return game


def _described(
    model: Model, scaling: Scaling, integer: bool, fields: Mapping[str, object], size_limit: int
) -> Contents:
    title = _text_field(fields, "title")
    header = _text_field(fields, "header")
    comment = _text_field(fields, "comment")
    labels = Labels.checked(model.actions, fields.get("player_names"), fields.get("action_names"), comment)
    game = described(model, header or title, integer, size_limit, labels)
    game.scaling = scaling
    return game


def _text_field(fields: Mapping[str, object], name: str) -> str:
    text = fields.get(name) or ""
    if not isinstance(text, str):
        raise GamutError("The title, header and comment must be strings.")
    return text


def _parse_json(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise GamutError(f"Line {error.lineno}, column {error.colno}: The JSON is damaged: {error.msg}.") from None


def _require_array_of_numbers(payoffs: object, key: str) -> None:
    """Name the first list whose length differs from its siblings', or the first entry that is no number."""
    shape: list[int] = []
    level = [payoffs]
    while level and isinstance(level[0], list):
        length = len(level[0])
        next_level = []
        for position, item in enumerate(level):
            if not isinstance(item, list) or len(item) != length:
                found = f"{len(item)} entries" if isinstance(item, list) else "no list"
                first = _place(key, 0, shape)
                raise GamutError(f"{_place(key, position, shape)} has {found}, but {first} has {length}.")
            next_level.extend(item)
        shape.append(length)
        require(len(shape) <= MOST_AXES, "The payoffs are nested too deeply.")
        level = next_level

    # The types are compared exactly, because isinstance would take true and false for integers.
    number_types = {int, float}
    if not number_types.issuperset(map(type, level)):
        position = next(position for position, item in enumerate(level) if type(item) not in number_types)
        raise GamutError(f"{_place(key, position, shape)} is not a number.")


def _place(key: str, position: int, shape: list[int]) -> str:
    """The entry at a flat position in nested lists of this shape, as `payoffs[1][0]`."""
    subscripts = ""
    for length in reversed(shape):
        position, index = divmod(position, length)
        subscripts = f"[{index}]{subscripts}"
    return f"{key}{subscripts}"


def _load_array(archive: zipfile.ZipFile, name: str, size_limit: int) -> "NDArray[np.generic]":
    """Check the array's header first, as NumPy allocates whatever that claims."""
    member = f"{name}.npy"
    with archive.open(member) as file:
        if np.lib.format.read_magic(file) == (1, 0):
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        else:
            shape, _, dtype = np.lib.format.read_array_header_2_0(file)
        size = math.prod(shape)
        check_size(size, "The payoff table" if name == "payoffs" else f'The array "{name}"', size_limit)
        most_bytes = _MOST_DESCRIPTION_BYTES if name == "description" else size * _MOST_BYTES_PER_NUMBER
        if size * dtype.itemsize > most_bytes:
            raise GamutError(f'"{name}" would take {bytes_text(size * dtype.itemsize)}, too much for what it holds.')
        bytes_left = archive.getinfo(member).file_size - file.tell()
        require(size * dtype.itemsize <= bytes_left, f"{name} has the shape {shape}, but only {bytes_left:,} bytes.")
        file.seek(0)
        return np.lib.format.read_array(file, allow_pickle=False)
