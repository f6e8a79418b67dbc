"""Unpacking a gzipped game, but no more of it than the game that it declares could take."""

import contextlib
import gzip
import io
import re
import zlib

from gamut.core.errors import GamutError
from gamut.core.limits import bytes_text, check_size
from gamut.core.text import decode
from gamut.games.display import size_text
from gamut.games.models import table_size
from gamut.readers import gambit, lrs
from gamut.readers.header import SPACE_AND_COMMENTS, stated_actions, uncommented
from gamut.readers.recognising import recognise
from gamut.readers.scanner import Scanner

_BLOCK_BYTES = 1 << 22
_BYTES_ALWAYS_ALLOWED = 4 * _BLOCK_BYTES
_HEADER_BYTES = 1 << 20
_MOST_BYTES_PER_PAYOFF = 256
"""Indented JSON of many players comes near this."""

# For a file that declares no size. Payoffs that vary compress far less than this.
_UNDECLARED_BYTES = 1 << 27
_UNDECLARED_RATIO = 20

_JSON_ACTIONS = re.compile(rb'"actions"\s*:\s*\[(?P<counts>[0-9,\s]{1,2000})\]')


def unzipped(data: bytes, size_limit: int) -> bytes:
    content = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            content.write(file.read(_BYTES_ALWAYS_ALLOWED))
            if content.tell() == _BYTES_ALWAYS_ALLOWED:
                most_bytes, reason = _allowance(content.getvalue()[:_HEADER_BYTES], len(data), size_limit)
                while block := file.read(_BLOCK_BYTES):
                    content.write(block)
                    if content.tell() > most_bytes:
                        raise _too_much(f"over {bytes_text(most_bytes)}, {reason}")
                    if content.tell() > _UNDECLARED_BYTES and _digits_in(block) < len(block) // _MOST_BYTES_PER_PAYOFF:
                        raise _too_much("long stretches with hardly any numbers")
    except (OSError, EOFError, zlib.error) as error:
        raise GamutError(f"The gzip data is damaged or cut short ({error}). Get the file again.") from None
    return content.getvalue()


def _too_much(content: str) -> GamutError:
    return GamutError(f"The file unzips to {content}. If it is sound, unzip it first.")


def _digits_in(block: bytes) -> int:
    return len(block) - len(block.translate(None, delete=b"0123456789"))


def _allowance(opening: bytes, zipped_bytes: int, size_limit: int) -> tuple[int, str]:
    """The most bytes that a file with this opening may have, and why more are refused."""
    actions = _declared_actions(opening, size_limit)
    if actions is None:
        return max(_UNDECLARED_BYTES, _UNDECLARED_RATIO * zipped_bytes), "and declares no game of that size"
    payoffs = table_size(actions)
    check_size(payoffs, "The payoff table", size_limit)
    return _BYTES_ALWAYS_ALLOWED + _MOST_BYTES_PER_PAYOFF * payoffs, f"too much for a game of {size_text(actions)}"


def _declared_actions(opening: bytes, size_limit: int) -> tuple[int, ...] | None:
    """The size of the table that the file says it holds. A compact game has no table."""
    # The opening ends at an arbitrary byte, so it may not be text, and its header may not be whole.
    with contextlib.suppress(GamutError):
        scanner = Scanner(decode(opening).encode(), size_limit)
        scanner.position = scanner.end_of(SPACE_AND_COMMENTS)
        comments = scanner.decode(scanner.data[: scanner.position])
        match recognise(scanner, comments):
            case "nfg":
                return gambit.read_nfg_heading(scanner).actions
            case "gam":
                return gambit.read_gam_size(scanner)
            case "lrs":
                return lrs.read_size(scanner)
            case "simple" | "two-player":
                return stated_actions(uncommented(comments))
            case "json" if b'"structure"' not in scanner.data and (found := _JSON_ACTIONS.search(scanner.data)):
                return tuple(map(int, re.findall(rb"[0-9]+", found["counts"]))) or None
    return None
