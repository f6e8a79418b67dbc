"""The checksum of a command: its executable, its scripts, and the user's files that those run or import.

Any other file that the command names may be one that the program writes, so it does not count.
"""

import ast
import contextlib
import importlib
import importlib.util
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from gamut.execution.fingerprint import released
from gamut.execution.fingerprint.bytecode import references
from gamut.execution.fingerprint.checksum import Checksum, WatchedFile, checksum_text, digest_of
from gamut.execution.fingerprint.statements import plain_text
from gamut.execution.own_modules import is_own

_SCRIPT_ENDING = r"\.(?:py|pyz|sh|bash|r|jl|m|jar|js|mjs|ts|rb|pl|lua|php|awk|java|go)"
_SCRIPT_NAME = re.compile(rf".+{_SCRIPT_ENDING}", re.IGNORECASE)
_MENTIONED_FILE = re.compile(rf"(?<![\w./-])(?:[\w./-]+{_SCRIPT_ENDING}\b|\./[\w./-]+)", re.IGNORECASE)
_PYTHON = re.compile(r"(python|pypy)[\d.]*(\.exe)?")
_INTERPRETER = re.compile(rf"{_PYTHON.pattern}|((ba|da|z)?sh|Rscript|julia|node|ruby|perl|lua|octave|php)(\.exe)?")
_FLAGS_WITH_A_VALUE = ("-W", "-X")
_LONGEST_SCRIPT = 10**6


def program_checksum(words: Sequence[str]) -> Checksum:
    importlib.invalidate_caches()
    program = _Program()
    executable = shutil.which(words[0])
    if executable:
        program.add_file(executable)
    else:
        program.gaps.add(f"the program {words[0]}, which is not on this machine")
    program.add_arguments(words)

    seen_by_release = set(map(os.path.abspath, released.program_files(words)))
    # An interpreter may differ between the machines of a cluster.
    watched = [file for file in program.files.values() if not _INTERPRETER.fullmatch(os.path.basename(file.path))]
    return Checksum(
        checksum_text(program.digests),
        gaps=tuple(sorted(program.gaps)),
        released=released.program_fingerprint(words),
        released_gaps=tuple(
            f"the file {os.path.basename(path)}" for path in program.files if path not in seen_by_release
        ),
        watched=tuple(watched),
    )


class _Program:
    def __init__(self) -> None:
        self.files: dict[str, WatchedFile] = {}
        self.digests: list[str] = []
        self.gaps: set[str] = set()

    def add_arguments(self, words: Sequence[str]) -> None:
        for position, word in enumerate(words):
            _, _, after_a_flag = word.rpartition("=")
            if position > 0:
                for path in (word, after_a_flag):
                    if _SCRIPT_NAME.fullmatch(path) or _starts_with_shebang(path):
                        self.add_file(path)
            if _INTERPRETER.fullmatch(name := os.path.basename(word)):
                self._add_interpreted(words[position + 1 :], is_python=bool(_PYTHON.fullmatch(name)))
            elif name == "java" and "-jar" not in words:
                self.gaps.add("its Java classes")

    def _add_interpreted(self, arguments: Sequence[str], is_python: bool) -> None:
        """What an interpreter is told to run: a module, a line of code, or a script with any name."""
        flag = ""
        for argument in arguments:
            if is_python and argument.startswith("-m") and argument != "-m":
                flag, argument = "-m", argument.removeprefix("-m")
            if argument.startswith("-") or flag in _FLAGS_WITH_A_VALUE:
                flag = argument
                continue
            if is_python and flag == "-m":
                if not self._add_module(f"{argument}.__main__", os.getcwd()):
                    self.gaps.add(f"the module {argument}, which was not found")
            elif is_python and flag == "-c":
                self._add_imports(argument, os.getcwd(), package="")
            elif flag == "-c" or (flag == "-e" and not os.path.isfile(argument)):
                self._add_mentioned(argument, os.getcwd())
            elif is_python and os.path.isdir(argument):
                self.add_file(os.path.join(argument, "__main__.py"))
            else:
                self.add_file(argument, is_python)
            return

    def add_file(self, path: str, is_python: bool = False, root: str = "", package: str = "") -> None:
        """`root` is the folder from which a Python file's imports start, if that is not its own."""
        path = os.path.abspath(path)
        if path in self.files or not os.path.isfile(path):
            return
        try:
            self.files[path] = WatchedFile.at(path)
            text = _script_text(path)
        except OSError:
            self.gaps.add(f"the file {os.path.basename(path)}, which cannot be read")
            return

        folder = os.path.dirname(os.path.realpath(path))
        first_line, _, _ = text.partition("\n")
        if text and (is_python or path.endswith(".py") or re.match("#!.*python", first_line)):
            with contextlib.suppress(SyntaxError):
                self.digests.append(digest_of(plain_text(ast.parse(text))))
                self._add_imports(text, root or folder, package)
                return
        self.digests.append(self.files[path].digest)
        self._add_mentioned(text, folder)

    def _add_mentioned(self, text: str, folder: str) -> None:
        """The scripts and programs that a script names, as in `source("helper.R")` or `exec ./solver`."""
        for name in _MENTIONED_FILE.findall(text):
            # A name that starts with / may follow a variable that holds the script's folder.
            for path in (name, os.path.join(folder, name.lstrip("/"))):
                if _SCRIPT_NAME.fullmatch(path) or os.access(path, os.X_OK):
                    self.add_file(path)
        for module in re.findall(r"\bpython[\d.]* +(?:-\w +)*-m +([\w.]+)", text):
            self._add_module(f"{module}.__main__", os.getcwd())

    def _add_imports(self, text: str, root: str, package: str) -> None:
        try:
            used = references(compile(text, "<program>", "exec", dont_inherit=True), package)
        except SyntaxError:
            return  # The program fails, and its rows say so.
        self.gaps |= used.gaps
        for imported in used.imports:
            _, names = imported.target
            self._add_module(".".join([imported.module, *names]), root)

    def _add_module(self, name: str, root: str) -> bool:
        """Add the module and its packages, as far as they exist. Returns whether the outermost does."""
        specs = list(_specs_along(name, root))
        for full_name, spec in specs:
            if spec.has_location and spec.origin and is_own(spec):
                package = full_name if spec.submodule_search_locations else full_name.rpartition(".")[0]
                self.add_file(spec.origin, root=root, package=package)
        return bool(specs)


def _specs_along(name: str, root: str) -> Iterator[tuple[str, ModuleSpec]]:
    """The modules a, a.b and a.b.c, found without importing any."""
    top_name, *inner_names = name.split(".")
    spec = PathFinder.find_spec(top_name, [root]) if top_name else None
    if spec is None or not spec.has_location:
        with contextlib.suppress(ImportError, ValueError):
            spec = importlib.util.find_spec(top_name) or spec
    full_name = top_name
    while spec is not None:
        yield full_name, spec
        if not (inner_names and spec.submodule_search_locations and is_own(spec)):
            return
        inner_name = inner_names.pop(0)
        full_name += f".{inner_name}"
        spec = PathFinder.find_spec(inner_name, list(spec.submodule_search_locations))


def _starts_with_shebang(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(2) == b"#!"


def _script_text(path: str) -> str:
    """Its text, or "" for a file that is compiled or too long to be a script."""
    if os.path.getsize(path) > _LONGEST_SCRIPT:
        return ""
    content = Path(path).read_bytes()
    if b"\0" in content:
        return ""
    try:
        return importlib.util.decode_source(content)
    except (SyntaxError, UnicodeDecodeError):
        return content.decode("latin-1")
