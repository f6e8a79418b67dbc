"""A family of features is a named tuple, each of whose fields is annotated with a line of meaning."""

from typing import get_args, get_type_hints


def meanings_in(family: type) -> dict[str, str]:
    """By the features' names, in order."""
    meanings = {}
    for name, annotation in get_type_hints(family, include_extras=True).items():
        _, meanings[name] = get_args(annotation)
    return meanings
