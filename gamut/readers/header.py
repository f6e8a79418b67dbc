"""What a file's header says of where its game came from."""

import re
from typing import Any

from gamut.core.errors import GamutError
from gamut.core.parameters import number_or_text
from gamut.games.game import Contents, Origin
from gamut.games.labels import Labels
from gamut.games.models import Model
from gamut.generation.arguments import Arguments, is_flag
from gamut.generation.declarations import GeneratorDeclaration
from gamut.generation.global_flags import BATCH_FLAGS, FILE_FLAGS, GLOBAL_FLAGS, HELP_FLAGS
from gamut.generation.tracking import TrackedArguments, as_keyword
from gamut.generators import GAMES

_BANNER = re.compile(r"\AGenerated\sby\s(GAMUT|gamut-games)\s\S+[ \t]*(\n|\Z)")
_RECIPE = re.compile(
    r"^[ \t]*Random\sseed:[ \t]*([0-9]{1,19})\s*Cmd\sLine:[ \t]*(.*?)\s*^[ \t]*Players:.*?^[ \t]*Actions:[^\n]*(.*)",
    re.MULTILINE | re.DOTALL,
)
_LINE = re.compile(r"^[ \t]*(\w+):[ \t]+(.*?)[ \t]*$", re.MULTILINE)


def uncommented(comments: str) -> str:
    lines = (line.lstrip() for line in comments.split("\n") if line.strip())
    return "\n".join(re.sub(r"\A(#|//)[ \t]?", "", line) for line in lines)


def stated_actions(header: str) -> tuple[int, ...] | None:
    match = re.search(r"^Actions:((?:[ \t]+[1-9][0-9]{0,9})+)[ \t]*$", header, re.MULTILINE)
    return tuple(map(int, match[1].split())) if match else None


def described(model: Model, header: str, integer: bool, size_limit: int, labels: Labels | None = None) -> Contents:
    """The game, with the origin that `header` records or, if it records none, with the header as its title."""
    title, origin = _BANNER.sub("", header), None
    if _BANNER.match(header) and (recipe := _RECIPE.search(title)):
        title = " ".join(title[: recipe.start()].split()).removesuffix("Game Parameter Values:").strip()
        params = _LINE.findall(re.split(r"^(?:Graph\sParams|Demand\sFunc):", recipe[3], flags=re.MULTILINE)[0])
        declared = _generator(title)
        tokens = (*_recipe_tokens(recipe[2]), "-random_seed", recipe[1])
        origin = Origin(declared.name if declared else None, _values(params, model), int(recipe[1]), tokens, header)
    return Contents(model, integer=integer, title=title, origin=origin, labels=labels, size_limit=size_limit)


def _generator(title: str) -> GeneratorDeclaration | None:
    def titled(declared: GeneratorDeclaration) -> bool:
        return bool(re.fullmatch(re.sub(r"\\\{\w+\\\}", r"\\S+", re.escape(declared.title.strip())), title))

    return next(filter(titled, GAMES.known_entries().values()), None) or next(
        filter(titled, GAMES.entries().values()), None
    )


def _values(params: list[tuple[str, str]], model: Model) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, text in params:
        if name == "actions":
            values[name] = model.actions
        elif text.startswith("[ "):
            try:
                values[name] = as_keyword(TrackedArguments(Arguments(text[1:-1].split())), unread_too=True)
            except (GamutError, RecursionError):
                values[name] = text
        elif text.startswith("["):
            values[name] = tuple(map(number_or_text, text[1:-1].split(", ")))
        elif text != "null":
            values[name] = {"true": True, "false": False}.get(text, number_or_text(text))
    return values


def _recipe_tokens(command_line: str) -> list[str]:
    """The flags that decide the game. Whatever names a file is dropped, so nothing can be written where it says.

    A header joins its tokens with spaces, so a file's name may have fallen into pieces, some of which look like flags.
    """
    known = {*GLOBAL_FLAGS, *(name for declared in GAMES.known_entries().values() for name in declared.params)}
    tokens: list[str] = []
    dropping = None
    for token in command_line.split():
        name = token.lstrip("-")
        if is_flag(token) and (name in known or dropping not in ("f", "dir") or name.isidentifier()):
            dropping = name if name in (*FILE_FLAGS, *BATCH_FLAGS, *HELP_FLAGS, "random_seed") else None
        if not dropping:
            tokens.append(token)
    try:
        return list(Arguments(tokens).without(()).tokens)
    except GamutError:
        return tokens  # The payoffs can still be read; only remaking them will fail.
