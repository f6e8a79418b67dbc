"""Whether a run has every row that its launches set out to have."""

from collections.abc import Sequence

from gamut.benchmarks.runs.store import Launch, Store


def unfinished_notes(store: Store, results: int) -> list[str]:
    """What a report says of a run that lacks rows, or nothing. `results` is the length of the run's table."""
    launches = store.launches
    missing = _rows_missing(store, launches)
    if missing:
        return [f"This run is unfinished: it has {results:,} rows, of at least {results + missing:,} planned."]
    if launches and _stopped_with_no_plan(launches[-1]):
        return [f"This run is unfinished: it has {results:,} rows."]
    return []


def _stopped_with_no_plan(launch: Launch) -> bool:
    """A tournament cannot say beforehand how many rows it needs, so only its end shows that it has them."""
    return not launch.finished and not launch.planned and not launch.grids


def _rows_missing(store: Store, launches: Sequence[Launch]) -> int:
    """The most that any one launch lacks. Launches may plan the same rows, so their numbers cannot be added."""
    distinct_plans = []
    for launch in launches:
        if launch.grids not in distinct_plans:
            distinct_plans.append(launch.grids)
    missing = [sum(grid.size - store.count_within(grid) for grid in grids) for grids in distinct_plans]

    rows = store.count()
    for position, launch in enumerate(launches):
        if launch.grids:
            continue
        # It gave only a number. Where entrants can be dropped, the run may rightly have fewer rows than that by now.
        was_completed = any(later.finished and later.planned >= launch.planned for later in launches[position:])
        if not (was_completed and store.layout.entrant_columns):
            missing.append(launch.planned - rows)
    return max([0, *missing])
