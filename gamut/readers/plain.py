"""GAMUT's SimpleOutput and TwoPlayerOutput."""

import math
import re
from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.core.limits import count_text
from gamut.games.display import size_text
from gamut.games.game import Contents
from gamut.games.models import Table
from gamut.readers.header import stated_actions, uncommented
from gamut.readers.scanner import Scanner, numbers

_LINE_END = re.compile(rb"[\r\n]")
_LINE = re.compile(rb"[^\r\n]+")
_PROFILE_LINE = re.compile(rb"\s*\[([^\]]*)\]\s*:\s*\[([^\]]*)\]\s*")
_CELL = re.compile(rb"\(\s*+([^\s,()]++)\s*+,\s*+([^\s,()]++)\s*+\)")
_SPACES = bytes.maketrans(b"[]:", b"   ")
_ALL_BUT_PUNCTUATION = bytes(set(range(256)) - set(b"[]:"))


def _lines(scanner: Scanner, block: bytes) -> Iterator[tuple[int, bytes]]:
    return ((scanner.position + line.start(), line[0]) for line in _LINE.finditer(block) if line[0].strip())


def _profile_rows(scanner: Scanner, block: bytes, players: int) -> Floats:
    """One row a line: the profile, then the payoffs."""
    values = numbers(block.translate(_SPACES))
    lines = len(values) // (2 * players)
    if len(values) % (2 * players) == 0 and block.translate(None, _ALL_BUT_PUNCTUATION) == b"[]:[]" * lines:
        rows = values.reshape(lines, 2 * players)
        if np.isfinite(values).all() and _brackets_hold(block, players):
            return rows
    for position, line in _lines(scanner, block):
        match = _PROFILE_LINE.fullmatch(line)
        if not match:
            raise scanner.error("Expected a line like [1  2] : [ 3.0 4.5 ]. The file may be cut short", position)
        profile, payoffs = numbers(match[1]), numbers(match[2])
        if len(profile) != players or len(payoffs) != players:
            problem = f"This line has {len(profile)} actions and {len(payoffs)} payoffs, for {players} players"
            raise scanner.error(problem, position)
        if not (np.isfinite(profile).all() and np.isfinite(payoffs).all()):
            raise scanner.error("This line holds something that is not a finite number", position)
    raise scanner.error("Expected one profile a line")


def _brackets_hold(block: bytes, players: int) -> bool:
    """Whether every pair of brackets holds one number a player."""
    text = np.frombuffer(b" " + block, dtype=np.uint8)
    inside_number = np.frombuffer(b" " + block.translate(_SPACES), dtype=np.uint8) > ord(" ")
    starts = np.flatnonzero(inside_number[1:] & ~inside_number[:-1]) + 1
    opened, closed = (np.searchsorted(starts, np.flatnonzero(text == ord(mark))) for mark in "[]")
    return bool((closed - opened == players).all())


def read_simple(scanner: Scanner, comments: str) -> Contents:
    header, start = uncommented(comments), scanner.position
    stated = stated_actions(header)
    players = len(stated or scanner.data[start + 1 : scanner.data.find(b"]", start)].split()) or 1
    profiles, payoffs = [], []
    for block in scanner.blocks(len(scanner.data), _LINE_END):
        rows = _profile_rows(scanner, block, players)
        chosen = rows[:, :players]
        bad = np.flatnonzero(((chosen < 1) | (chosen > (stated or 2**31)) | (chosen % 1 != 0)).any(axis=1))
        if len(bad):
            position = list(_lines(scanner, block))[min(bad[0], block.strip().count(b"\n"))][0]
            raise scanner.error(
                f"A game of {size_text(stated) if stated else 'any size'} has no such profile", position
            )
        scanner.note_spelling(block)
        profiles.append((chosen - 1).astype(np.min_scalar_type(int(chosen.max(initial=0)))))
        payoffs.append(rows[:, players:].copy())
    listed = sum(map(len, profiles))
    actions = stated or tuple(int(most) + 1 for most in np.concatenate(profiles).max(axis=0))
    if listed != math.prod(actions):
        needed = count_text(math.prod(actions))
        raise scanner.error(f"A game of {size_text(actions)} has {needed} profiles, but the file lists {listed:,}")
    scanner.data = b""  # The text is several times the size of the table, and no longer needed.
    table = np.full(scanner.table_of(actions), np.nan).reshape(-1, players)
    strides = np.cumprod([1, *actions[:-1]])
    for some, values in zip(profiles, payoffs, strict=True):
        table[some.astype(np.int64) @ strides] = values
    if np.isnan(table[:, 0]).any():
        missing = int(np.isnan(table[:, 0]).argmax()) // strides % actions + 1
        raise GamutError(f"The profile {missing} is missing, and another is listed twice.")
    return scanner.finished(Table(actions, table), header)


def read_two_player(scanner: Scanner, comments: str) -> Contents:
    header = uncommented(comments)
    stated = stated_actions(header)
    rows: list[Floats] = []
    for position, line in _lines(scanner, scanner.data[scanner.position :]):
        row = numbers(b" ".join(map(b" ".join, _CELL.findall(line))))
        if _CELL.sub(b"", line).strip() or not np.isfinite(row).all():
            raise scanner.error("Expected cells of finite payoffs like (3.0, 4.5). The file may be cut short", position)
        columns = stated[-1] if stated else len(rows[0] if rows else row) // 2
        if len(row) != 2 * columns:
            raise scanner.error(f"This row has {len(row) // 2} cells, but the game has {columns} columns", position)
        scanner.note_spelling(line)
        rows.append(row)
    actions = (len(rows), len(rows[0]) // 2)
    if stated and stated != actions:
        problem = f"The header says {size_text(stated)}, but the file has {len(rows)} rows"
        raise scanner.error(problem, len(scanner.data))
    scanner.table_of(actions)
    table = np.ascontiguousarray(np.array(rows).reshape(*actions, 2).swapaxes(0, 1))
    return scanner.finished(Table(actions, table), header)
