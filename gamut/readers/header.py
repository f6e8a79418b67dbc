"""What a file's header says of where its game came from."""

import re

from gamut.core.errors import GamutError
from gamut.core.parameters import number_or_text
from gamut.games.contents import Contents
from gamut.games.labels import Labels
from gamut.games.models import Model
from gamut.games.origin import Origin
from gamut.generation.arguments import Arguments, is_flag
from gamut.generation.declarations import GeneratorDeclaration
from gamut.generation.global_flags import BATCH_FLAGS, FILE_FLAGS, GLOBAL_FLAGS, HELP_FLAGS
from gamut.generation.tracking import TrackedArguments, as_keyword
from gamut.generators import GAMES

# "#AGG" looks like a comment, but it is the first word of an action-graph game.
SPACE_AND_COMMENTS = re.compile(rb"\s*+(?:(?:#(?!AGG\s)|//)[^\r\n]*+\s*+)*+")

_NO_BREAK_SPACE = "\xa0"
"""Text that was copied from a web page has these for spaces."""
_COMMENT_MARK = re.compile(rf"\A(#|//)[ \t{_NO_BREAK_SPACE}]?")
_BANNER = re.compile(r"\AGenerated\sby\s(GAMUT|gamut-games)\s\S+[ \t]*(\n|\Z)")
_ACTIONS_LINE = re.compile(r"^Actions:(?P<counts>(?:[ \t]+[1-9][0-9]{0,9})+)[ \t]*$", re.MULTILINE)
_RECIPE = re.compile(
    r"""
    ^[ \t]* Random\sseed: [ \t]* (?P<seed>[0-9]{1,19}) \s*
            Cmd\sLine:    [ \t]* (?P<command_line>.*?) \s*
    ^[ \t]* Players:      .*?
    ^[ \t]* Actions:      [^\n]*
    (?P<parameters>.*)
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_SEED_FLAG = re.compile(r"(?<!\S)--?random_seed\s+\+?(?P<seed>[0-9]{1,19})(?!\S)")
_PARAMETER_LINE = re.compile(r"^[ \t]*(?P<name>\w+):[ \t]+(?P<value>.*?)[ \t]*$", re.MULTILINE)
_END_OF_OWN_PARAMETERS = re.compile(r"^(?:Graph\sParams|Demand\sFunc):", re.MULTILINE)
_TITLE_PLACEHOLDER = re.compile(r"\{\w+\}")

_DROPPED_FLAGS = (*FILE_FLAGS, *BATCH_FLAGS, *HELP_FLAGS, "random_seed")
_PATH_FLAGS = ("f", "dir")


def uncommented(comments: str) -> str:
    """The text of a block of comments, without their marks and without blank lines."""
    lines = [line.lstrip() for line in comments.split("\n") if line.strip()]
    return "\n".join(_COMMENT_MARK.sub("", line) for line in lines)


def stated_actions(header: str) -> tuple[int, ...] | None:
    """Each player's number of actions, if the header gives them."""
    match = _ACTIONS_LINE.search(header)
    if not match:
        return None
    return tuple(int(count) for count in match["counts"].split())


def described(model: Model, header: str, integer: bool, size_limit: int, labels: Labels | None = None) -> Contents:
    """The game, with the origin that `header` records or, if it records none, with the header as its title."""
    below_banner = _BANNER.sub("", header)
    with_plain_spaces = below_banner.replace(_NO_BREAK_SPACE, " ")
    recipe = _RECIPE.search(with_plain_spaces) if _BANNER.match(header) else None
    if not recipe:
        return Contents(model, integer=integer, title=below_banner, origin=None, labels=labels, size_limit=size_limit)

    above_recipe = below_banner[: recipe.start()]
    title = " ".join(above_recipe.split()).removesuffix("Game Parameter Values:").strip()
    generator = _generator_with_title(title)
    origin = Origin(
        generator=generator.name if generator else None,
        params=_parameters(recipe["parameters"], model),
        seed=int(recipe["seed"]),
        tokens=(*_recipe_tokens(recipe["command_line"]), "-random_seed", recipe["seed"]),
        header=header,
    )
    return Contents(model, integer=integer, title=title, origin=origin, labels=labels, size_limit=size_limit)


def seed_in_command(header: str) -> int | None:
    """The seed that the header's command line gives. The header also has a line for the seed that was used."""
    recipe = _RECIPE.search(header.replace(_NO_BREAK_SPACE, " "))
    flag = _SEED_FLAG.search(recipe["command_line"]) if recipe else None
    return int(flag["seed"]) if flag else None


def _generator_with_title(title: str) -> GeneratorDeclaration | None:
    # The generators that are already known come first, since listing them all loads the installed plugins.
    for list_generators in (GAMES.known_entries, GAMES.entries):
        for generator in list_generators().values():
            if _has_title(generator, title):
                return generator
    return None


def _has_title(generator: GeneratorDeclaration, title: str) -> bool:
    """A declared title may have placeholders such as `{players}`, each of which stands for one word."""
    fixed_parts = _TITLE_PLACEHOLDER.split(generator.title.strip())
    pattern = r"\S+".join(re.escape(part) for part in fixed_parts)
    return re.fullmatch(pattern, title) is not None


def _parameters(lines: str, model: Model) -> dict[str, object]:
    """The generator's own parameters. Those of its graph or its demand function follow them, and are left out."""
    own_lines, *_ = _END_OF_OWN_PARAMETERS.split(lines)
    parameters: dict[str, object] = {}
    for name, text in _PARAMETER_LINE.findall(own_lines):
        if name == "actions":
            parameters[name] = model.actions
        elif text != "null":
            parameters[name] = _parameter_value(text)
    return parameters


def _parameter_value(text: str) -> object:
    """A header writes a group of flags as `[ -nodes 3 ]`, and a list as `[1, 2]`."""
    if text in ("true", "false"):
        return text == "true"
    if not text.startswith("["):
        return number_or_text(text)
    inside_brackets = text[1:-1]
    if not text.startswith("[ "):
        return tuple(number_or_text(item) for item in inside_brackets.split(", "))
    try:
        return as_keyword(TrackedArguments(Arguments(inside_brackets.split())), unread_too=True)
    except (GamutError, RecursionError):
        return text


def _recipe_tokens(command_line: str) -> list[str]:
    """The flags that decide the game. Whatever names a file is dropped, so nothing can be written where it says."""
    known_flags = set(GLOBAL_FLAGS)
    for generator in GAMES.known_entries().values():
        known_flags.update(generator.params)

    tokens = []
    current_flag = None
    for token in command_line.split():
        name = token.lstrip("-")
        # A header joins its tokens with spaces, so a path may have fallen into pieces, some of which look like flags.
        is_piece_of_path = current_flag in _PATH_FLAGS and name not in known_flags and not name.isidentifier()
        if is_flag(token) and not is_piece_of_path:
            current_flag = name
        if current_flag not in _DROPPED_FLAGS:
            tokens.append(token)
    try:
        return list(Arguments(tokens).without(()).tokens)
    except GamutError:
        return tokens  # The payoffs can still be read; only remaking them will fail.
