"""Writing a suite's games to a folder, in parallel, going on from wherever an earlier try stopped."""

import collections
import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gamut.core.errors import GamutError, require
from gamut.core.files import make_folder, remove_leftovers
from gamut.core.limits import bytes_text
from gamut.core.locking import sole_writer
from gamut.core.progress import progress_bar
from gamut.execution.pool import run_locally
from gamut.execution.workers import CallFailed, Worker
from gamut.games.models import table_size
from gamut.generation.build import configure, make
from gamut.generation.flags import Flags, command_text
from gamut.generation.options import Options
from gamut.outputters import Outputter
from gamut.outputters.writing import check_writable, choose_outputter, write
from gamut.suites import manifest
from gamut.suites.definition import Cell, Suite, file_stem
from gamut.suites.manifest import Entry, Plan
from gamut.taxonomy.properties import classify

_HEADER_BYTES = 450


class _Task(NamedTuple):
    folder: Path
    recipe: list[str]
    outputter: str
    entry: Entry
    """What is known before the game is made; or its whole entry, if it was made before."""


class Outcome(NamedTuple):
    written: int
    kept: int
    failures: list[str]
    warnings: list[str]


def _stem(cell: Cell) -> str:
    return f"{cell.size}/{file_stem(cell.distribution)}"


def _bytes_each(cell: Cell, outputter: Outputter) -> float:
    return _HEADER_BYTES + table_size(cell.actions) * outputter.bytes_a_payoff


def describe(suite: Suite) -> str:
    """The number of games and their size on disk. Refuses a suite that its format cannot hold."""
    outputter = choose_outputter("", suite.format)
    for cell in suite.cells:
        try:
            check_writable(outputter, configure(Options(Flags(cell.series.recipe(0))))[2])
        except GamutError as error:
            raise GamutError(f"{cell.distribution} at {cell.size}: {error}") from None
    size = suite.instances * sum(_bytes_each(cell, outputter) for cell in suite.cells)
    return f"{len(suite.cells) * suite.instances:,} games as {outputter.name}: up to about {bytes_text(size)} on disk"


def _merged_plan(folder: Path, suite: Suite, ending: str, entries: dict[str, Entry]) -> Plan:
    plan = manifest.read_plan(folder)
    for cell in suite.cells:
        new = {"ending": ending, "instances": suite.instances, "command": command_text(cell.series.recipe(0))}
        old = plan.get(_stem(cell), new)
        # The manifest is asked too, in case the plan was lost.
        made = (entries.get(manifest.file_name(_stem(cell), ending, index)) for index in range(suite.instances))
        first = next(filter(None, made), None) if entries else None
        require(
            old["ending"] == ending
            and _same_game(old["command"], new["command"])
            and (not first or _same_game(first["command"], command_text(cell.series.recipe(first.get("instance", 0))))),
            f"{folder} already holds {cell.distribution} at {cell.size} with another seed, format or parameters. "
            "Use the same settings, or another folder.",
        )
        plan[_stem(cell)] = old | {"instances": max(old["instances"], suite.instances)}
    return plan


def plan_to_verify(folder: Path, suite: Suite | None) -> Plan:
    """What the folder says belongs in it and, if a suite is named, all of that suite too."""
    plan = manifest.read_plan(folder)
    require(plan, f"{folder} holds no suite: it has no {manifest.PLAN}. Check the folder's name.")
    if suite is None:
        return plan
    return _merged_plan(
        folder, suite, choose_outputter("", suite.format).ending or ".game", manifest.read_manifest(folder)
    )


def _same_game(first: object, second: object) -> bool:
    return Flags(str(first).split()[1:]).in_order() == Flags(str(second).split()[1:]).in_order()


def _tasks(folder: Path, suite: Suite, outputter: Outputter, entries: dict[str, Entry]) -> Iterator[_Task]:
    for cell in suite.cells:
        for index in range(suite.instances):
            name = manifest.file_name(_stem(cell), outputter.ending or ".game", index)
            entry = entries.get(name) or {"file": name, "distribution": cell.distribution, "instance": index}
            yield _Task(folder, cell.series.recipe(index), outputter.name, entry)


def _write_one(task: _Task) -> tuple[Entry | None, list[str]] | str:
    """The game's entry, or None if its file was already right, and any warnings; or why it cannot be made."""
    path = task.folder / task.entry["file"]
    if "sha256" in task.entry and manifest.checksum(path) == task.entry["sha256"]:
        return None, []
    try:
        game, _, warnings = make(Options(Flags(task.recipe)))
        properties = classify(game)
    except GamutError as error:
        return f"{task.entry['file']}: {error}"
    write(game, path, task.outputter)
    details: Entry = {"generator": game.generator, "players": game.players, "actions": game.actions, "seed": game.seed}
    details |= {"command": game.command, "sha256": manifest.checksum(path), "properties": properties}
    return task.entry | details, warnings


def _job(task: _Task, worker: Worker) -> tuple[Entry | None, list[str]] | str:
    try:
        return worker.call(_write_one, task)
    except CallFailed as error:
        return f"{task.entry['file']}: {error}"


def write_suite(suite: Suite, folder: Path, jobs: int) -> Outcome:
    """A game that cannot be made is reported, and the rest go on; a file that cannot be written stops the work."""
    outputter = choose_outputter("", suite.format)
    with sole_writer(folder):
        entries = manifest.read_manifest(folder)
        plan = _merged_plan(folder, suite, outputter.ending or ".game", entries)
        _require_space(folder, suite, outputter, entries)
        for place in {folder, *(folder / cell.size for cell in suite.cells)}:
            make_folder(place)
            remove_leftovers(place)
        manifest.write_plan(folder, plan)
        manifest.write_manifest(folder, entries.values())
        written, kept, failures = 0, 0, []
        warnings: dict[str, None] = {}
        results = run_locally(_job, _tasks(folder, suite, outputter, entries), jobs)
        bar = progress_bar(len(suite.cells) * suite.instances, "games")
        with contextlib.closing(results), bar, open(folder / manifest.MANIFEST, "ab") as journal:
            for result in results:
                bar.update()
                if isinstance(result, str):
                    failures.append(result)
                    continue
                entry, messages = result
                warnings |= dict.fromkeys(messages)
                written, kept = written + bool(entry), kept + (not entry)
                if entry:
                    entries[entry["file"]] = entry
                    journal.write(manifest.manifest_line(entry))
                    journal.flush()
        manifest.write_manifest(folder, entries.values())
    return Outcome(written, kept, sorted(failures), list(warnings))


def _require_space(folder: Path, suite: Suite, outputter: Outputter, entries: dict[str, Entry]) -> None:
    done = collections.Counter(name.rpartition("-")[0] for name in entries)
    needed = sum(max(suite.instances - done[_stem(cell)], 0) * _bytes_each(cell, outputter) for cell in suite.cells)
    free = shutil.disk_usage(folder).free
    require(
        needed <= free or outputter.compact_for,
        f"The suite needs about {bytes_text(needed)}, and {folder} has {bytes_text(free)} free. "
        "Use fewer --instances, --format npz, or another disk.",
    )
