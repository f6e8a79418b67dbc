"""A checksum of a user's function or class, by which a run notices that it has been edited."""

import ast
import hashlib
import inspect
from typing import Any

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def _bound_by(node: ast.AST) -> set[str]:
    """The module's names that a statement sets, or sets a part of."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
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


def fingerprint(thing: Any, source: str = "", name: str = "") -> str:
    """It covers the helpers and constants that `thing` uses in its own file, but no other file."""
    texts = [_reachable(source, name.partition(".")[0])] if source else []
    try:
        texts.append(_reachable(inspect.getsource(inspect.getmodule(thing) or thing), thing.__name__))
        texts[-1] = texts[-1] or inspect.getsource(thing)
    except (OSError, TypeError, AttributeError, SyntaxError):
        # A function from a notebook or a prompt has no file, but it has its code.
        code = getattr(thing, "__code__", None)
        texts += [repr((code.co_code, [c for c in code.co_consts if not inspect.iscode(c)]))] if code else []
    return "sha256 " + hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16] if any(texts) else "no source"
