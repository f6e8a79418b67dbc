"""JSON and NumPy's .npz."""

import io
import math
import zipfile
from typing import Any

import numpy as np
import orjson

from gamut.core.errors import GamutError, require
from gamut.core.files import require_known_version
from gamut.core.limits import check_size
from gamut.games.game import Contents, Game, contents
from gamut.games.labels import Labels
from gamut.readers.header import described

_VERSION = 1


def _game(payoffs: Any, fields: dict[str, Any], size_limit: int) -> Contents:
    require_known_version(fields.get("version", 1), _VERSION, "the file")
    texts = {name: fields.get(name) or "" for name in ("title", "header", "comment")}
    require(all(isinstance(text, str) for text in texts.values()), "The title, header and comment must be strings.")
    if fields.get("integer") is True:
        # Our own integer payoffs came from doubles, so even the largest convert back exactly.
        payoffs = np.array(payoffs, dtype=np.float64) if np.asarray(payoffs).dtype.kind == "i" else payoffs
    held = contents(Game(payoffs))
    actions = held.model.actions
    check_size(held.table().size, "The payoff table", size_limit)
    stated = fields.get("actions", list(actions))
    require(stated == list(actions), f'"actions" is {str(stated)[:60]}, but the payoffs have {list(actions)}.')
    integer = bool(fields.get("integer", held.integer) and not (held.table() % 1).any())
    labels = Labels.checked(actions, fields.get("player_names"), fields.get("action_names"), texts["comment"])
    return described(held.model, texts["header"] or texts["title"], integer, size_limit, labels)


def _parsed(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise GamutError(f"Line {error.lineno}, column {error.colno}: The JSON is damaged: {error.msg}.") from None


def _require_regular(payoffs: Any) -> None:
    """Name the first list whose length differs from its siblings', or the first entry that is no number."""
    level = [payoffs]
    shape: list[int] = []
    while level and isinstance(level[0], list):
        for position, item in enumerate(level):
            if not isinstance(item, list) or len(item) != len(level[0]):
                has = f"{len(item)} entries" if isinstance(item, list) else "no list"
                raise GamutError(f"{_place(position, shape)} has {has}, but {_place(0, shape)} has {len(level[0])}.")
        shape.append(len(level[0]))
        require(len(shape) <= 64, "The payoffs are nested too deeply.")
        level = [entry for item in level for entry in item]
    if not set(map(type, level)) <= {int, float}:
        position = next(position for position, item in enumerate(level) if type(item) not in (int, float))
        raise GamutError(f"{_place(position, shape)} is not a number.")


def _place(position: int, shape: list[int]) -> str:
    return "payoffs" + "".join(f"[{position // math.prod(shape[i + 1 :]) % count}]" for i, count in enumerate(shape))


def read_json(text: str, size_limit: int) -> Contents:
    fields = _parsed(text)
    # A bare list is refused: at 2 x 2 it could as well be a matrix of payoff pairs.
    require(
        isinstance(fields, dict) and "payoffs" in fields,
        'The JSON must be an object with "payoffs": nested lists indexed [player][a1]...[an].',
    )
    _require_regular(fields["payoffs"])
    return _game(fields["payoffs"], fields, size_limit)


def _member(archive: zipfile.ZipFile, name: str, size_limit: int) -> Any:
    with archive.open(f"{name}.npy") as file:
        old = np.lib.format.read_magic(file) == (1, 0)
        shape, _, kind = (np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0)(file)
        check_size(math.prod(shape), "The payoff table", size_limit)
        held = archive.getinfo(f"{name}.npy").file_size - file.tell()
        require(math.prod(shape) * kind.itemsize <= held, f"{name} has the shape {shape}, but only {held:,} bytes.")
        file.seek(0)
        return np.lib.format.read_array(file, allow_pickle=False)


def read_npz(data: bytes, size_limit: int) -> Contents:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        require("payoffs.npy" in archive.namelist(), 'The archive has no array "payoffs", indexed [player, a1, ...].')
        payoffs = _member(archive, "payoffs", size_limit)
        text = str(_member(archive, "description", size_limit)) if "description.npy" in archive.namelist() else "{}"
    except (GamutError, MemoryError):
        raise
    except Exception as error:  # Damaged bytes reach zipfile, zlib and Python's own parser, each with its exceptions.
        raise GamutError(f"The .npz archive is damaged, cut short or holds Python objects ({error!s:.80}).") from None
    fields = _parsed(text)
    require(isinstance(fields, dict), 'The "description" must be a JSON object.')
    return _game(payoffs, fields, size_limit)
