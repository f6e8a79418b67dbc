"""Writes catalogue.md from the declarations: `python docs/make_catalogue.py`. A test fails if that page is stale."""

from pathlib import Path
from typing import Any

from gamut.core.spelling import for_shell
from gamut.functions import FUNCTIONS
from gamut.generation.declarations import Declaration
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.taxonomy.verified import GUARANTEES


def _verified(name: str) -> str:
    return ", ".join(each.removeprefix("Verified-") for each in GUARANTEES if name in GAMES.members(each))


def _section(declared: Declaration[Any]) -> list[str]:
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


@for_shell()
def catalogue() -> str:
    lines = ["# Catalogue", "", "Made by `python docs/make_catalogue.py`. Actions count from 1 here.", ""]
    lines += ["## Generators", ""]
    for name, declared in GAMES.entries().items():
        lines += _section(declared) + [f"Verified: {_verified(name)}.", ""] * bool(_verified(name))
    lines += ["## Presets", "", "| Preset | Generator and fixed flags | Verified |", "| --- | --- | --- |"]
    for name, preset in GAMES.presets().items():
        lines.append(f"| {name} | `{' '.join([preset.entry, *preset.tokens])}` | {_verified(name)} |")
    lines.append("")
    for heading, registry in (("Graphs", GRAPHS), ("Functions", FUNCTIONS)):
        lines += [f"## {heading}", "", *(line for each in registry.entries().values() for line in _section(each))]
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("catalogue.md").write_text(catalogue())
