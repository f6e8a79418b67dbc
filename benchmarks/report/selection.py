"""Renaming a report's entrants, and choosing among them."""

import dataclasses
import os
from collections.abc import Collection, Mapping, Sequence

import pandas

from gamut.benchmarks.report.declaration import EntrantPair, Report
from gamut.benchmarks.report.lineup import CHOSEN, FORMER_LABELS, entered, former_label
from gamut.benchmarks.report.parts import Part
from gamut.benchmarks.runs.declaration import Configuration, Experiment
from gamut.core.checks import as_list
from gamut.core.errors import GamutError, did_you_mean, require, short_listing
from gamut.core.spelling import either, option

_MOST_NAMES_LISTED = 12


def _unknown(name: object, known: Collection[str], flag: str) -> GamutError:
    hint = did_you_mean(str(name), known)
    if known and not hint:
        hint = f" Choose from {short_listing(list(known), _MOST_NAMES_LISTED)}."
    return GamutError(f"{option(flag)} names {name!r}, which is not among the entrants.{hint}")


def renamed(
    parts: Sequence[Part], rename: Mapping[str, str] | Sequence[str] | None, experiment: Experiment[Configuration]
) -> list[Part]:
    """The parts, with the new names in their rows, records and attrs."""
    if not rename:
        return list(parts)
    declaration = experiment.report()
    labels = [declaration.labels(part.table) for part in parts]
    # Only where a row is one entrant's own can two runs' namesakes be set side by side.
    is_by_run = bool(experiment.layout.entrant_columns)
    keys_by_part = [_keys(part, own, is_by_run) for part, own in zip(parts, labels, strict=True)]
    known = list(dict.fromkeys(key for keys in keys_by_part for key in keys))

    changes = rename.items() if isinstance(rename, Mapping) else [_split(text, known) for text in as_list(rename)]
    new_names = {str(old): new for old, new in changes}
    for old, new in new_names.items():
        if old not in known:
            raise _unknown(old, known, "rename")
        require(isinstance(new, str) and new.strip(), f"{option('rename')} gives {old} no name. Give it some text.")
        require(declaration.is_entrant(new), f"The name {new} is kept for the data. Give {old} another.")

    return [
        _renamed_part(part, {name: new_names[key] for key, name in keys.items() if key in new_names}, declaration)
        for part, keys in zip(parts, keys_by_part, strict=True)
    ]


def _keys(part: Part, labels: Sequence[str], is_by_run: bool) -> dict[str, str]:
    """Each way to name something in the part, with the name that it stands for. Later ones take precedence."""
    distributions = part.table["distribution"].unique() if "distribution" in part.table else ()
    keys = {name: name for name in [*labels, *map(str, distributions)]}
    if part.folder and is_by_run:
        keys |= {f"{os.path.normpath(part.folder)}/{label}": label for label in labels}
    return keys


def _split(text: object, known: Collection[str]) -> tuple[str, str]:
    """Both names may hold an equals sign, so the old one is the longest that is known."""
    if not (isinstance(text, str) and "=" in text):
        form = either(shell="OLD=NEW", python="a dict from old names to new")
        raise GamutError(f"{option('rename')} takes {form}, not {text!r}.")
    fitting = [old for old in known if text.startswith(f"{old}=")]
    old = max(fitting, key=len, default=text.rpartition("=")[0])
    return old, text.removeprefix(f"{old}=")


def _renamed_part(part: Part, new_names: Mapping[str, str], declaration: Report) -> Part:
    table = part.table.copy(deep=False)
    former_labels = {}
    new_titles: dict[str, str] = {}
    for role in declaration.roles:
        for label in dict.fromkeys([*entered(part.table, role), *declaration.labels(part.table, role)]):
            name = new_names.get(label, label)
            title = f"{role} {name}"
            require(title not in new_titles.values(), f"Two entrants would be called {name}. Give each its own name.")
            new_titles[f"{role} {label}"] = title
            if name != label:
                former_labels[name] = label

    label_columns = [column for columns in declaration.roles.values() for column in columns]
    for column in ["distribution", *label_columns]:
        if column in table:
            table[column] = table[column].map(lambda name: new_names.get(name, name))
    if "distribution" in table and declaration.row_key(table).duplicated().any():
        raise GamutError(
            f"{option('rename')} joins distributions whose games could then not be told apart. Give each its own name."
        )
    table.attrs = {new_titles.get(str(key), key): value for key, value in part.table.attrs.items()}
    table.attrs[FORMER_LABELS] = former_labels
    entrants = [
        dataclasses.replace(entrant, label=new_names.get(entrant.label, entrant.label))
        for entrant in part.record.entrants
    ]
    return part._replace(table=table, record=dataclasses.replace(part.record, entrants=entrants))


def _current_names(asked: object, tables: Sequence[pandas.DataFrame], declaration: Report, flag: str) -> list[str]:
    """What a label that the user gave is called now. An old label may have become several, one in each run."""
    former = {label: former_label(table, label) for table in tables for label in declaration.labels(table)}
    if str(asked) in former:
        return [str(asked)]
    if names := [name for name in former if former[name] == str(asked)]:
        return names
    raise _unknown(asked, former, flag)


def selected(parts: Sequence[Part], only: str | Sequence[str] | None, declaration: Report) -> list[Part]:
    """The parts with the rows of the chosen entrants. A role of which none is chosen keeps all of its own."""
    if only is None:
        return list(parts)
    tables = [part.table for part in parts]
    chosen = [name for asked in as_list(only) for name in _current_names(asked, tables, declaration, "only")]
    require(chosen, f"{option('only')} names no entrant. Name some, or leave it out.")
    roles = [
        role
        for role in declaration.roles
        if any(label in chosen for table in tables for label in declaration.labels(table, role))
    ]

    remaining = []
    for part in parts:
        table = part.table
        for role in roles:
            dropped = [label for label in declaration.labels(table, role) if label not in chosen]
            table = table[~table[list(declaration.roles[role])].isin(dropped).any(axis=1)]
        table.attrs = {**part.table.attrs, CHOSEN: list(dict.fromkeys(chosen))}
        if len(table):
            entrants = [own for own in part.record.entrants if own.role not in roles or own.label in chosen]
            remaining.append(part._replace(table=table, record=dataclasses.replace(part.record, entrants=entrants)))
    require(remaining, f"No row is of only those entrants. Give {option('only')} their opponents too.")
    return remaining


def chosen_pairs(
    table: pandas.DataFrame, pairs: Sequence[Sequence[str]] | None, declaration: Report
) -> list[EntrantPair]:
    """The pairs whose figures were asked for, under their current names."""
    flag = either(shell="pair", python="pairs")
    found = []
    for pair in as_list(pairs):
        require(declaration.draws_pairs, f"This experiment has no figure of a pair. Leave out {option(flag)}.")
        names = [name for asked in as_list(pair) for name in _current_names(asked, [table], declaration, flag)]
        example = either(shell="--pair q wolf", python='pairs=[("q", "wolf")]')
        require(len(names) == len(set(names)) == 2, f"A pair is two different entrants, as in {example}.")
        first, second = names
        found.append((first, second))
    return list(dict.fromkeys(found))
