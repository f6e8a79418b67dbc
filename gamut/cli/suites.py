"""`gamut suite NAME|FILE.toml --out DIR`."""

from pathlib import Path

from gamut.cli.console import said_if_interrupted, say, warn
from gamut.cli.parser import Parser, positive_integer
from gamut.core.errors import GamutError, require
from gamut.core.files import path_text
from gamut.execution.pool import available_cores
from gamut.suites import manifest
from gamut.suites.definition import Suite, build_suite, suite_definition
from gamut.suites.writing import describe, plan_to_verify, write_suite

_MOST_FAULTS = 20


def run(arguments: list[str]) -> int:
    parser = Parser(
        "suite",
        "Write distributions x sizes x instances to a folder, with a manifest. Run it again to resume or repair.",
        "quick --out games",
    )
    parser.add_argument("suite", nargs="?", metavar="NAME|FILE.toml", help="see 'gamut list suites'")
    parser.add_argument("--out", metavar="DIR", help="the folder")
    parser.add_argument("--instances", type=positive_integer, metavar="N", help="games of each distribution and size")
    parser.add_argument("--seed", type=int, metavar="N", help="the base seed (default: the suite's, or 0)")
    parser.add_format("the suite's, or nfg")
    parser.add_jobs()
    parser.add_argument("--dry-run", action="store_true", help="only state the suite's size")
    parser.add_argument("--verify", action="store_true", help="only check the folder against its manifest")
    options = parser.parse_args(arguments)
    require(not (options.dry_run and options.verify), "Choose one of --dry-run and --verify.")
    require(options.out is not None or options.dry_run, "Name the folder with --out DIR.")
    require(options.suite or options.verify, "Name a suite, or a .toml file. 'gamut list suites' shows the names.")
    overrides = {"instances": options.instances, "seed": options.seed, "format": options.format}
    if not options.suite:
        require(set(overrides.values()) == {None}, "To verify against --instances, --seed or --format, name the suite.")
        return _verify(Path(path_text(options.out)), None)
    definition = suite_definition(options.suite)
    if options.verify:
        # The folder knows how many instances it was asked for.
        return _verify(Path(path_text(options.out)), build_suite({**definition, "instances": 1}, **overrides))
    suite = build_suite(definition, **overrides)
    (print if options.dry_run else say)(describe(suite))
    if options.dry_run:
        return 0
    with said_if_interrupted("The finished games are safe, and the same command resumes."):
        outcome = write_suite(suite, Path(path_text(options.out)), options.jobs or available_cores())
    for message in outcome.warnings:
        warn(message)
    say(
        f"Wrote {outcome.written:,} games to {options.out}"
        + f"; {outcome.kept:,} were there already" * bool(outcome.kept)
    )
    if outcome.failures:
        raise GamutError(f"{len(outcome.failures)} games could not be made. The first is {outcome.failures[0]}")
    return 0


def _verify(folder: Path, suite: Suite | None) -> int:
    checked = list(manifest.faults(folder, plan_to_verify(folder, suite)))
    if strays := manifest.strays(folder):
        warn(f"{len(strays):,} files are not in the manifest, such as {strays[0]}.")
    faults = list(filter(None, checked))
    for fault in faults[:_MOST_FAULTS] + ["..."] * (len(faults) > _MOST_FAULTS):
        print(fault)
    require(not faults, f"{len(faults):,} of {len(checked):,} games are not right. Run the suite again to repair them.")
    print(f"All {len(checked):,} games match the manifest.")
    return 0
