"""Writes catalogue.md from the declarations: `python docs/make_catalogue.py`. A test fails if that page is stale."""

from collections.abc import Iterable
from pathlib import Path

from gamut.core.spelling import for_shell
from gamut.functions import FUNCTIONS
from gamut.generation.declarations import Declaration
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.taxonomy.verified import GUARANTEES, PREFIX


def _verified(name: str) -> str:
    """The verified properties of a generator or a preset, with commas between them."""
    return ", ".join(set_name.removeprefix(PREFIX) for set_name in GUARANTEES if name in GAMES.members(set_name))


def _section(declared: Declaration[object]) -> list[str]:
    lines = [f"### {declared.name}", "", declared.doc.replace("*", r"\*"), ""]
    if not declared.original:
        lines += ["Not in GAMUT 1.0.1.", ""]
    if declared.params:
        lines += ["| Flag | Takes | Default | Meaning |", "| --- | --- | --- | --- |"]
        for name, param in declared.params.items():
            default = "" if param.default is None else param.text(param.default)
            lines.append(f"| `-{name}` | {param.accepts} | {default} | {param.help} |")
        lines.append("")
    return lines


def _generators() -> list[str]:
    lines = ["## Generators", ""]
    for name, declared in GAMES.entries().items():
        lines += _section(declared)
        properties = _verified(name)
        if properties:
            lines += [f"Verified: {properties}.", ""]
    return lines


def _presets() -> list[str]:
    lines = ["## Presets", "", "| Preset | Generator and fixed flags | Verified |", "| --- | --- | --- |"]
    for name, preset in GAMES.presets().items():
        command = " ".join([preset.entry, *preset.tokens])
        lines.append(f"| {name} | `{command}` | {_verified(name)} |")
    return [*lines, ""]


def _chapter(heading: str, declarations: Iterable[Declaration[object]]) -> list[str]:
    lines = [f"## {heading}", ""]
    for declared in declarations:
        lines += _section(declared)
    return lines


@for_shell()
def catalogue() -> str:
    lines = ["# Catalogue", "", "Made by `python docs/make_catalogue.py`. Actions count from 1 here.", ""]
    lines += _generators()
    lines += _presets()
    lines += _chapter("Graphs", GRAPHS.entries().values())
    lines += _chapter("Functions", FUNCTIONS.entries().values())
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("catalogue.md").write_text(catalogue())
