"""A checksum of a user's function, class or program, by which a run notices that it has been edited."""

import ast
import contextlib
import functools
import hashlib
import inspect
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_SCRIPTS = (".py", ".sh", ".r", ".jl", ".m", ".jar", ".js", ".rb", ".pl", ".lua")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def _bound_by(node: ast.AST) -> set[str]:
    """The module's names that a statement sets, or sets a part of."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
        return _names(node.value.func, ast.Load)  # As in SETTINGS.update(...).
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).partition(".")[0]}
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return _names(node, ast.expr_context)
    return set().union(*map(_bound_by, ast.iter_child_nodes(node)))


def _used_by(node: ast.stmt) -> set[str]:
    own = _names(node, ast.Store) | {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return _names(node, ast.Load) - (own if isinstance(node, ast.FunctionDef) else set())


def _reachable(source: str, name: str) -> str:
    """The statements of a module on which `name` depends. A second solver in the file leaves the first unchanged."""
    statements = ast.parse(source).body
    needed, before = {name}, set[str]()
    while needed != before:
        chosen, before = [each for each in statements if _bound_by(each) & needed], needed
        needed = needed.union(*map(_used_by, chosen))
    return "\n".join(map(ast.unparse, chosen))


def _digest(parts: Sequence[bytes]) -> str:
    return "sha256 " + hashlib.sha256(b"\n".join(parts)).hexdigest()[:16] if any(parts) else "no source"


def _is_plain(value: Any) -> bool:
    if isinstance(value, (tuple, list, dict)):
        return all(map(_is_plain, value.items() if isinstance(value, dict) else value))
    return value is None or isinstance(value, (int, float, str, bytes))


def _bound_values(thing: Any) -> list[Any]:
    """What a partial, a closure or a callable object carries besides its code."""
    if isinstance(thing, functools.partial):
        return [*thing.args, *sorted(thing.keywords.items())]
    values = [] if inspect.isclass(thing) else sorted(getattr(thing, "__dict__", {}).items())
    for cell in getattr(thing, "__closure__", None) or ():
        with contextlib.suppress(ValueError):
            values.append(cell.cell_contents)
    return [*values, getattr(thing, "__defaults__", None)]


def program_fingerprint(words: Sequence[str]) -> str:
    """It covers the executable and the scripts among the words. Any other file may be one that the program writes."""
    files = [shutil.which(words[0]) or "", *(word for word in words[1:] if word.lower().endswith(_SCRIPTS))]
    return _digest([Path(file).read_bytes() for file in files if os.path.isfile(file) and os.access(file, os.R_OK)])


def fingerprint(thing: Any, source: str = "", name: str = "") -> str:
    """It covers the helpers and constants that `thing` uses in its own file, but no other file."""
    texts = [_reachable(source, name.partition(".")[0])] if source else []
    bound = [repr(each) for each in _bound_values(thing) if each is not None and _is_plain(each)]
    if isinstance(thing, functools.partial) or not hasattr(thing, "__name__"):
        inner = thing.func if isinstance(thing, functools.partial) else type(thing)
        return _digest([text.encode() for text in (*texts, *bound, fingerprint(inner))])
    try:
        texts.append(_reachable(inspect.getsource(inspect.getmodule(thing) or thing), thing.__name__))
        texts[-1] = texts[-1] or inspect.getsource(thing)
    except (OSError, TypeError, AttributeError, SyntaxError):
        # A function from a notebook or a prompt has no file, but it has its code.
        code = getattr(thing, "__code__", None)
        texts += [repr((code.co_code, [c for c in code.co_consts if not inspect.iscode(c)]))] if code else []
    return _digest([text.encode() for text in texts + bound])
