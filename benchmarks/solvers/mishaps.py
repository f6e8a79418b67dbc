"""The warnings of what went wrong in some rows, as a run ends and in its report. Their status would hide it."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any

from gamut.core.errors import counted, short_listing
from gamut.core.text import printable
from gamut.solvers.anytime_attempt import PASSED_OVER
from gamut.solvers.judging import SHAPED_BY_ROUNDING

MISHAP_COLUMNS = ["solver", "status", "ended_by", "detail", "found"]
FAILED_ENDINGS = ("error", "crash", "memory")


def mishap_notes(rows: Iterable[tuple[Any, ...]]) -> Iterator[str]:
    """From rows of the MISHAP_COLUMNS."""
    failed, passed_over = [], []
    unverified = shaped_by_rounding = 0
    for solver, status, ended_by, detail, found in rows:
        if status == "approximate" and ended_by in FAILED_ENDINGS:
            failed.append((solver, detail))
        if status == "approximate" and PASSED_OVER in str(detail):
            passed_over.append((solver, detail))
        if status == "unsupported" and isinstance(found, Real) and not math.isnan(found):  # Its list was judged.
            unverified += 1
        if status == "wrong" and SHAPED_BY_ROUNDING in str(detail):
            shaped_by_rounding += 1
    if shaped_by_rounding:
        yield (
            f"Where {counted(shaped_by_rounding, 'list')} fell short, {SHAPED_BY_ROUNDING}. Only exact arithmetic can "
            "find those. Games of integers are a fairer test."
        )
    if unverified:
        yield (
            f"In {counted(unverified, 'attempt')}, the list could not be verified, since our own enumeration did not "
            "finish. Such a row counts as unsupported. Use smaller games, or a higher cap."
        )
    if failed:
        yield _note(failed, "failed after giving answers") + " See the columns ended_by, traceback and output."
    if passed_over:
        yield _note(passed_over, "gave some answers that were no mixed profiles")


def _note(solvers_and_details: list[tuple[object, object]], mishap: str) -> str:
    solvers = short_listing(sorted({str(solver) for solver, _ in solvers_and_details}))
    _, first_detail = solvers_and_details[0]
    return printable(
        f"In {counted(len(solvers_and_details), 'attempt')}, {solvers} {mishap}. The best valid answer counts. "
        f"The first detail: {str(first_detail).rstrip('.')}."
    )
