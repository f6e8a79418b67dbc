"""Reading compiled code: what it does, whatever its file and lines, and the names and modules that it uses."""

import bisect
import contextlib
import dis
import importlib.util
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

Chain = tuple[str, ...]
"""A name and the attributes that are taken of it: `np.linalg.solve` is ("np", "linalg", "solve")."""

# Which of these are emitted depends on the layout of the lines, and on whether a notebook's cell also has the imports.
_INCIDENTAL = {"NOP", "EXTENDED_ARG", "PUSH_NULL", "PRECALL", "RESUME", "NOT_TAKEN"}
_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_GLOBAL_LOADS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}
_ATTRIBUTE_LOADS = {"LOAD_ATTR", "LOAD_METHOD"}
_IMPORTING_FUNCTIONS = {"import_module", "__import__"}
_COMPUTED_CODE = "the code that it evaluates or imports by a computed name"
_UNSEEN_CODE = {
    _COMPUTED_CODE: {"run_path", "run_module", "spec_from_file_location"},
    "the programs that it starts": {"subprocess", "Popen", "popen", "check_output"},
    "the libraries that it loads": {"CDLL", "cdll", "load_library", "dlopen"},
}


class Import(NamedTuple):
    """One name that an import statement binds."""

    module: str
    """The module that is run, by its full name."""
    alias: str
    """The name that is bound, or * for all."""
    target: tuple[str, Chain]
    """What the name then stands for: a module, and perhaps a name in it."""


class References(NamedTuple):
    """What a piece of code and all the code within it refer to."""

    global_chains: frozenset[Chain]
    local_chains: frozenset[Chain]
    imports: tuple[Import, ...]
    words: frozenset[str]
    """Every global name and attribute."""
    gaps: frozenset[str]
    """The code that it reaches in ways that cannot be followed."""


def operations(code: CodeType) -> list[tuple[str, object]]:
    """Each instruction's name and argument, and then the ranges that catch exceptions."""
    instructions = _instructions(code)
    offsets = [instruction.offset for instruction in instructions]

    def position(offset: int) -> int:
        return bisect.bisect_left(offsets, offset)

    found: list[tuple[str, object]] = []
    for instruction in instructions:
        if instruction.opcode in _JUMPS:
            found.append((instruction.opname, position(instruction.argval)))
        elif instruction.opname in _ATTRIBUTE_LOADS:
            found.append(("LOAD_ATTR", instruction.argval))
        elif instruction.opname == "KW_NAMES":  # `dis` does not look this constant up in Python 3.11.
            found.append((instruction.opname, code.co_consts[instruction.arg or 0]))
        elif instruction.opname == "STORE_NAME" and instruction.argval in ("__firstlineno__", "__doc__"):
            found.pop()  # The line or the docstring of a class within a function.
        else:
            found.append((instruction.opname, instruction.argval))
    for entry in getattr(dis.Bytecode(code), "exception_entries", ()):
        found.append(("except", (position(entry.start), position(entry.end), position(entry.target))))
    return found


def references(code: CodeType, package: str) -> References:
    """`package` is the one from which relative imports start."""
    global_chains, local_chains, imports = set[Chain](), set[Chain](), list[Import]()
    words, gaps = set[str](), set[str]()
    for block in _with_nested(code):
        words.update(block.co_names)
        instructions = _instructions(block)
        for position, instruction in enumerate(instructions):
            following = (instructions[later] for later in range(position + 1, len(instructions)))
            if instruction.opname in _GLOBAL_LOADS:
                global_chains.add(_chain(instruction.argval, following))
            elif "LOAD_FAST" in instruction.opname or "DEREF" in instruction.opname:
                local_chains.update(_local_chains(instruction, following))
            elif instruction.opname == "IMPORT_NAME":
                level, names = (argument.argval for argument in instructions[position - 2 : position])
                imports += _imports("." * level + instruction.argval, package, names, following)

            if instruction.opname in _GLOBAL_LOADS | _ATTRIBUTE_LOADS and instruction.argval in _IMPORTING_FUNCTIONS:
                if module := _literal_module(instructions[position + 1 : position + 3]):
                    imports.append(Import(module, "", (module, ())))
                else:
                    gaps.add(_COMPUTED_CODE)

    if global_chains & {("eval",), ("exec",)}:
        gaps.add(_COMPUTED_CODE)
    gaps.update(gap for gap, signs in _UNSEEN_CODE.items() if signs & words)
    return References(
        frozenset(global_chains), frozenset(local_chains), tuple(imports), frozenset(words), frozenset(gaps)
    )


def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [instruction for instruction in dis.get_instructions(code) if instruction.opname not in _INCIDENTAL]


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _chain(name: str, following: Iterator[dis.Instruction]) -> Chain:
    chain = [name]
    for instruction in following:
        if instruction.opname in _ATTRIBUTE_LOADS or instruction.opname == "STORE_ATTR":
            chain.append(instruction.argval)
        if instruction.opname not in _ATTRIBUTE_LOADS:
            break
    return tuple(chain)


def _local_chains(instruction: dis.Instruction, following: Iterator[dis.Instruction]) -> list[Chain]:
    if instruction.opname == "STORE_DEREF":
        return []
    if isinstance(instruction.argval, tuple):  # From Python 3.13, one instruction may handle two variables.
        first, second = instruction.argval
        return [(first,), _chain(second, following)]
    return [_chain(instruction.argval, following)]


def _imports(module: str, package: str, names: Chain | None, following: Iterator[dis.Instruction]) -> list[Import]:
    """`names` are those after `from module import`."""
    with contextlib.suppress(ImportError):
        module = importlib.util.resolve_name(module, package)
    if names == ("*",):
        return [Import(module, "*", (module, ()))]

    stores = (instruction.argval for instruction in following if instruction.opname.startswith("STORE_"))
    aliases = (stored[0] if isinstance(stored, tuple) else stored for stored in stores)
    if names:
        return [Import(module, alias, (module, (name,))) for name, alias in zip(names, aliases, strict=False)]
    alias = next(aliases)
    top_name, _, _ = module.partition(".")
    return [Import(module, alias, (top_name if alias == top_name else module, ()))]


def _literal_module(arguments: list[dis.Instruction]) -> str | None:
    """The name in a call such as `import_module("helper")`."""
    if len(arguments) < 2:
        return None
    name, call = arguments
    is_literal = name.opname == "LOAD_CONST" and isinstance(name.argval, str) and call.opname == "CALL"
    return name.argval if is_literal else None
