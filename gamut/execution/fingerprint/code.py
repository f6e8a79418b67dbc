"""In a new worker: the checksum of a user's function or class, as workers will run it.

Code in the user's files counts by the statements that it needs. Whatever came by pickle counts by its value.
"""

import ast
import sys
from types import ModuleType

from gamut.execution.fingerprint import released
from gamut.execution.fingerprint.checksum import Checksum, Variable, WatchedFile, checksum_text
from gamut.execution.fingerprint.files_read import files_read_by
from gamut.execution.fingerprint.live_values import variable_of
from gamut.execution.fingerprint.reach import Reach
from gamut.execution.fingerprint.statements import Statement
from gamut.execution.fingerprint.values import Digester, is_cache
from gamut.execution.own_modules import OwnModules


def code_checksum(entrant: object, own_modules: OwnModules, module: str, attribute: str, folder: str) -> Checksum:
    """`attribute` is the name by which it was found in `module`, or "" if it came by pickle."""
    reach = Reach(own_modules)
    digester = Digester(reach, module, folder, made_by_import=False)
    root = digester.member(module, attribute) if attribute else digester.digest(entrant)
    inputs = _follow_values(reach, module, folder)

    texts = {}
    for name in {statement.module for statement in reach.statements}:
        text = reach.text_of(name)
        assert text is not None
        texts["" if name == module else name] = text.plain_texts(reach.statements)
    compiled = [WatchedFile.at(own_modules.compiled[name]) for name in sorted(reach.compiled)]

    readers = {statement.module for statement in reach.statements if reach.reads_input(statement)}
    data_files = [WatchedFile.at(path) for path in files_read_by(readers)]

    name = attribute or str(getattr(entrant, "__qualname__", ""))
    is_named = bool(attribute) or root == _digest_by_name(own_modules, module, name, folder)
    released_gaps = _unseen_by_release(reach, own_modules, module, name) if is_named else ["all that it uses and holds"]
    if inputs and is_named:
        released_gaps.append("what it reads when it is imported")
    return Checksum(
        checksum_text(root, sorted(texts.items()), sorted(inputs), [file.digest for file in compiled]),
        gaps=tuple(sorted(reach.gaps | digester.gaps)),
        released_gaps=tuple(released_gaps),
        watched=(*compiled, *data_files),
        variables=() if attribute else _variables_used(reach),
    )


def _digest_by_name(own_modules: OwnModules, module: str, name: str, folder: str) -> str:
    """An entrant that came by pickle has this digest too, if importing that name gives it."""
    return Digester(Reach(own_modules), module, folder, made_by_import=False).member(module, name)


def _follow_values(reach: Reach, home: str, folder: str) -> list[tuple[str, str]]:
    """Look into the variables that the statements set, for code that no statement names, as in a registry.

    Returns the names and digests of those that come from a file or the environment. Any other follows from its
    statements, or else from chance or the clock, and then it must not count.
    """
    inputs = []
    followed: set[Statement] = set()
    reach.add_changers()
    while waiting := reach.statements - followed:
        followed |= waiting
        for statement in waiting:
            for name, value in _variables_set_by(statement).items():
                digester = Digester(reach, home, folder, made_by_import=True)
                digest = digester.contents(value) if statement.is_definition else digester.variable(name, value)
                if reach.reads_input(statement):
                    inputs.append((name, digest))
                    reach.gaps |= digester.gaps
        reach.add_changers()
    return inputs


def _variables_set_by(statement: Statement) -> dict[str, object]:
    if statement.is_import or statement.module not in sys.modules:
        return {}
    variables = vars(sys.modules[statement.module])
    names = (statement.binds | statement.changes) & variables.keys()
    return {name: variables[name] for name in names if not isinstance(variables[name], ModuleType)}


def _variables_used(reach: Reach) -> tuple[Variable, ...]:
    names = {
        (statement.module, name)
        for statement in reach.statements
        for name, value in _variables_set_by(statement).items()
        if not is_cache(name, value)
    }
    return tuple(variable_of(module, name) for module, name in sorted(names))


def _unseen_by_release(reach: Reach, own_modules: OwnModules, module: str, name: str) -> list[str]:
    others = ({statement.module for statement in reach.statements} | reach.compiled) - {module}
    unseen = [f"the module {other}" for other in sorted(others)]
    if module in own_modules.sources:
        top_name, _, _ = name.partition(".")
        seen = released.statements_behind(top_name, own_modules.sources[module].text)
        own = [statement for statement in reach.statements if statement.module == module and not statement.is_import]
        if not all(ast.unparse(statement.node) in seen for statement in own):
            unseen.append("some statements of its file")
    return unseen
