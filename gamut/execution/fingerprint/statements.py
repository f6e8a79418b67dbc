"""A module's text as its top-level statements, each with the names that it sets and uses."""

import __future__

import ast
import collections
import functools
from collections.abc import Iterable, Iterator, Sequence

from gamut.execution.fingerprint.bytecode import References, references

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")
_MAKERS_OF_CONTAINERS = {"dict", "list", "set", "defaultdict", "collections", "np", "numpy"}
_MAKERS_OF_MUTABLES = (ast.Call, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp)


class Statement:
    """One statement at the top level of a module. An import of several names is a statement for each."""

    def __init__(self, node: ast.stmt, module: str, package: str) -> None:
        self.node = node
        self.module = module
        self._package = package
        first_line = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        self.lines = range(first_line, (node.end_lineno or node.lineno) + 1)

        self.binds = set(_bound_names(node))
        self.changes = set(_changed_names(node))
        """The names whose objects it may change, as in `TABLE[key] = 1`, `TABLE.update(...)` or `configure()`."""

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, _IMPORTS)

    @functools.cached_property
    def calls_at_import(self) -> bool:
        """A decorator is a call too."""
        nodes = _run_at_import(self.node, into_classes=True)
        return any(isinstance(node, ast.Call) or getattr(node, "decorator_list", None) for node in nodes)

    @functools.cached_property
    def makes_a_mutable(self) -> bool:
        """Whether it sets a variable whose object a call might change, unlike a number or a function."""
        if self.is_definition or not self.binds:
            return False
        return any(isinstance(node, _MAKERS_OF_MUTABLES) for node in _run_at_import(self.node))

    @functools.cached_property
    def references(self) -> References:
        tree = ast.Module([self.node], type_ignores=[])
        flags = __future__.annotations.compiler_flag  # So that an annotation is no use of a name.
        return references(compile(tree, self.module, "exec", flags, dont_inherit=True), self._package)

    @functools.cached_property
    def words_at_import(self) -> set[str]:
        """The names and attributes in the parts that run when the module is imported."""
        nodes = list(_run_at_import(self.node, into_classes=True))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


class ModuleText:
    """What runs when the module is imported, which leaves out a block under `if __name__ == "__main__"`."""

    def __init__(self, text: str, name: str, package: str) -> None:
        self.statements = [Statement(node, name, package) for node in _top_level(ast.parse(text).body)]
        self._binders: dict[str, list[Statement]] = collections.defaultdict(list)
        for statement in self.statements:
            for bound in statement.binds:
                self._binders[bound].append(statement)

    def setting(self, name: str) -> list[Statement]:
        """The statements that give the name its value, or change a part of that."""
        changers = [statement for statement in self.statements if name in statement.changes]
        return [*self._binders.get(name, ()), *changers]

    def at_line(self, line: int) -> list[Statement]:
        return [statement for statement in self.statements if line in statement.lines]

    @functools.cached_property
    def effects(self) -> list[Statement]:
        """The statements that might change anything at all, such as `configure(3)` or `helper.LIMIT = 3`."""
        return [
            statement
            for statement in self.statements
            if _calls_a_bare_name(statement.node) or not all(map(self._is_made_here, statement.changes))
        ]

    def sets_a_global_when_called(self, statement: Statement) -> bool:
        """Whether it defines code with `global LIMIT`, or with an assignment such as `Settings.limit = 3`."""
        if not statement.is_definition:
            return False
        for node in ast.walk(statement.node):
            if isinstance(node, ast.Global):
                return True
            is_assigned = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
            if is_assigned and _root_name(node) in ("cls", *self._binders):
                return True
        return False

    def _is_made_here(self, name: str) -> bool:
        """Whether it names a new object, so that changing it changes nothing that goes by another name."""
        binders = self._binders.get(name, ())
        return bool(binders) and all(binder.is_definition or _assigns_a_new_object(binder.node) for binder in binders)

    def plain_texts(self, chosen: Iterable[Statement]) -> list[str]:
        """The texts of some statements. Their order counts, but for that of imports and plain functions."""
        wanted = set(chosen)
        statements = [statement for statement in self.statements if statement in wanted]
        movable = [statement for statement in statements if self._can_move(statement)]
        fixed = [statement for statement in statements if not self._can_move(statement)]
        movable_texts = {plain_text(statement.node) for statement in movable}
        return [*sorted(movable_texts), *(plain_text(statement.node) for statement in fixed)]

    def _can_move(self, statement: Statement) -> bool:
        runs_nothing = statement.is_import or (isinstance(statement.node, _FUNCTIONS) and not statement.words_at_import)
        return runs_nothing and all(name != "*" and len(self._binders[name]) == 1 for name in statement.binds)


def plain_text(tree: ast.AST) -> str:
    """Code without its comments, docstrings and layout."""
    copy = ast.parse(ast.unparse(tree))
    for node in ast.walk(copy):
        if isinstance(node, (ast.Module, *_DEFINITIONS)) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(copy)


def _top_level(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_TESTS:
            yield from _top_level(node.orelse)
        elif isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node) for name in node.names)
        else:
            yield node


def _run_at_import(node: ast.AST, into_classes: bool = False) -> Iterator[ast.AST]:
    """The node and its parts, without the bodies of functions."""
    yield node
    parts: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, (*_FUNCTIONS, ast.Lambda)):
        defaults = [default for default in (*node.args.defaults, *node.args.kw_defaults) if default]
        parts = [*getattr(node, "decorator_list", ()), *defaults]
    elif isinstance(node, ast.ClassDef) and not into_classes:
        parts = [*node.decorator_list, *node.bases]
    elif isinstance(node, ast.comprehension):
        parts = [node.iter, *node.ifs]  # Its variable is its own.
    for part in parts:
        yield from _run_at_import(part, into_classes)


def _bound_names(statement: ast.stmt) -> Iterator[str]:
    for node in _run_at_import(statement):
        if isinstance(node, _DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            top_name, _, _ = (node.asname or node.name).partition(".")
            yield top_name
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id


def _changed_names(statement: ast.stmt) -> Iterator[str]:
    for node in _run_at_import(statement):
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            yield _root_name(node)
        elif isinstance(node, ast.AugAssign):
            yield _root_name(node.target)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and _root_name(node.value) != "print":
            yield _root_name(node.value)


def _calls_a_bare_name(statement: ast.stmt) -> bool:
    """As in `configure(3)`, whose result is not kept. So it is called for what it changes."""
    expressions = [node.value for node in _run_at_import(statement) if isinstance(node, ast.Expr)]
    called = [expression.func for expression in expressions if isinstance(expression, ast.Call)]
    return any(isinstance(function, ast.Name) and function.id != "print" for function in called)


def _assigns_a_new_object(statement: ast.stmt) -> bool:
    if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        return False
    if isinstance(statement.value, ast.Call):
        return _root_name(statement.value) in _MAKERS_OF_CONTAINERS
    return not isinstance(statement.value, (ast.Name, ast.Attribute, ast.Subscript, ast.IfExp, ast.BoolOp))


def _root_name(node: ast.AST) -> str:
    """The `a` of `a.b[c].d()`, or "" where there is none."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
