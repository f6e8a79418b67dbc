"""The statements of the user's own modules on which an entrant depends. A second solver in a file is not among them."""

import contextlib
import importlib
import re
import sys
from collections.abc import Iterable, Iterator

from gamut.execution.fingerprint.bytecode import Chain, Import, References
from gamut.execution.fingerprint.statements import ModuleText, Statement
from gamut.execution.own_modules import OwnModules

_LOOKS_UP_ANY_NAME = {("globals",), ("eval",), ("exec",), ("sys", "modules")}
_SEEDS_A_GLOBAL_GENERATOR = {"seed", "manual_seed", "set_seed"}
_READS_INPUT = re.compile(r"open|(safe_)?load(txt|mat|_\w+)?|read(lines?|_\w+)?|fromfile|genfromtxt|environ|getenv")


class Reach:
    """Collects statements. It imports the own modules that they name, so it is for a worker that is then ended."""

    def __init__(self, own_modules: OwnModules) -> None:
        self.statements: set[Statement] = set()
        self.gaps: set[str] = set()
        self.compiled: set[str] = set()
        """The names of the compiled modules that are used."""
        self._own = own_modules
        self._texts: dict[str, ModuleText | None] = {}
        self._entered: set[str] = set()
        self._dependencies: dict[Statement, list[Statement]] = {}

    def add_name(self, module: str, chain: Chain) -> None:
        """Add what a name in a module needs. With an empty chain, that is the whole module."""
        self._enter(module)
        self._add(self._behind(module, chain, set()))

    def add_line(self, module: str, line: int) -> None:
        self._enter(module)
        if text := self.text_of(module):
            self._add(text.at_line(line))

    def add_imports(self, references: References) -> None:
        """Add what a function takes from the modules that it imports itself."""
        self._run_imports(references, in_a_function=True)
        self._add(self._imported_by(references))

    def add_changers(self) -> None:
        """Add the calls at import that may change what has been collected, such as `loss = train(WEIGHTS)`."""
        while changers := [call for call in self._other_calls_at_import() if self._may_change_the_collected(call)]:
            self._add(changers)

    def reads_input(self, statement: Statement) -> bool:
        """Whether what it sets may come from a file or the environment, so that its text does not tell its value."""
        words = set(statement.words_at_import)
        if not statement.is_definition:
            for needed in self._with_dependencies([statement], known=set()):
                words |= needed.references.words
        return any(map(_READS_INPUT.fullmatch, words))

    def text_of(self, module: str) -> ModuleText | None:
        """None for a module that is not the user's, or that has no text."""
        if module not in self._texts:
            self._texts[module] = None
            if self.is_own(module):
                # If it fails, so does the entrant, and the rows say so. Its text is known by then.
                with contextlib.suppress(Exception, SystemExit):
                    importlib.import_module(module)
            if source := self._own.sources.get(module):
                package = module if source.is_package else module.rpartition(".")[0]
                try:
                    self._texts[module] = ModuleText(source.text, module, package)
                except SyntaxError:
                    self.gaps.add(f"the module {module}, which is not valid Python")
        return self._texts[module]

    def is_own(self, module: str) -> bool:
        top_name, _, _ = module.partition(".")
        if top_name in self._own.sources or top_name in self._own.compiled:
            return True
        if not top_name or getattr(sys.modules.get(top_name), "__file__", None):
            return False
        spec = self._own.spec_on_disk(top_name)
        return spec is not None and self._own.owns(spec)

    def _other_calls_at_import(self) -> list[Statement]:
        texts = filter(None, map(self.text_of, self._entered))
        calls = [statement for text in texts for statement in text.statements if statement.calls_at_import]
        return [statement for statement in calls if statement not in self.statements]

    def _may_change_the_collected(self, call: Statement) -> bool:
        if not call.is_definition and any(map(self._seeds_a_global_generator, self.statements)):
            return True  # Any call may draw from it, which changes all later draws.
        chains = [chain for chain in call.references.global_chains if chain[0] in call.words_at_import]
        used = [statement for chain in chains for statement in self._behind(call.module, chain, set())]
        for statement in self._with_dependencies(used, known=set()):
            text = self.text_of(statement.module)
            assert text is not None
            is_shared = statement.makes_a_mutable and statement in self.statements
            if is_shared or text.sets_a_global_when_called(statement):
                return True
        return False

    @staticmethod
    def _seeds_a_global_generator(statement: Statement) -> bool:
        return not statement.binds and not statement.words_at_import.isdisjoint(_SEEDS_A_GLOBAL_GENERATOR)

    def _add(self, statements: Iterable[Statement]) -> None:
        for statement in self._with_dependencies(statements, known=self.statements):
            self.gaps |= statement.references.gaps
            self._enter(statement.module)
            self._run_imports(statement.references, in_a_function=statement.is_definition)

    def _with_dependencies(self, statements: Iterable[Statement], known: set[Statement]) -> Iterator[Statement]:
        """Those that are not yet known, which they then become."""
        waiting = list(statements)
        while waiting:
            statement = waiting.pop()
            if statement not in known:
                known.add(statement)
                yield statement
                if statement not in self._dependencies:
                    self._dependencies[statement] = list(self._used_by(statement))
                waiting += self._dependencies[statement]

    def _enter(self, module: str) -> None:
        """Add what importing the module may do to anything else."""
        if not module or module in self._entered:
            return
        self._entered.add(module)
        package, _, _ = module.rpartition(".")
        self._enter(package)
        if text := self.text_of(module):
            self._add(text.effects)
            for statement in text.statements:
                if not statement.is_definition:
                    self._run_imports(statement.references, in_a_function=False)

    def _run_imports(self, references: References, in_a_function: bool) -> None:
        for imported in references.imports:
            self._enter(imported.module)
            target_module, names = imported.target
            if names and (submodule := self._submodule(target_module, names[0])):
                self._enter(submodule)
            top_name, _, _ = imported.module.partition(".")
            if in_a_function and top_name not in sys.modules and not (top_name and self._own.spec_on_disk(top_name)):
                self.gaps.add(f"the module {imported.module}, which was not found")

    def _used_by(self, statement: Statement) -> Iterator[Statement]:
        references = statement.references
        looks_up_any_name = any(chain[:2] in _LOOKS_UP_ANY_NAME for chain in references.global_chains)
        if looks_up_any_name or "__subclasses__" in references.words:
            yield from self._behind(statement.module, (), set())
        for chain in references.global_chains:
            yield from self._behind(statement.module, chain, set())
        yield from self._imported_by(references)

    def _imported_by(self, references: References) -> Iterator[Statement]:
        for imported in references.imports:
            if not imported.alias:  # It is a call of `import_module`, whose result may be used in any way.
                yield from self._behind(imported.module, (), set())
            for chain in references.local_chains | references.global_chains:
                yield from self._through(imported, chain, set())

    def _behind(self, module: str, chain: Chain, asked: set[tuple[str, Chain]]) -> Iterator[Statement]:
        """The statements that give a name its value, through any imports. `asked` stops those that go in a circle."""
        if (module, chain) in asked or not self.is_own(module):
            return
        asked.add((module, chain))
        text = self.text_of(module)
        if module in self._own.compiled:
            self.compiled.add(module)
        if not chain:
            yield from self._whole(module, asked)
            return

        name, *attributes = chain
        if submodule := self._submodule(module, name):
            yield from self._behind(submodule, tuple(attributes), asked)
        if text:
            setting = text.setting(name) or text.setting("__getattr__")
            for statement in setting + text.setting("*"):
                yield statement
                for imported in statement.references.imports:
                    yield from self._through(imported, chain, asked)

    def _whole(self, module: str, asked: set[tuple[str, Chain]]) -> Iterator[Statement]:
        text = self.text_of(module)
        for statement in text.statements if text else ():
            yield statement
            for imported in statement.references.imports:
                yield from self._behind(*imported.target, asked)
        for other in [*self._own.sources, *self._own.compiled]:
            if other.startswith(f"{module}."):
                yield from self._behind(other, (), asked)

    def _through(self, imported: Import, chain: Chain, asked: set[tuple[str, Chain]]) -> Iterator[Statement]:
        module, names = imported.target
        if imported.alias == "*":
            yield from self._behind(module, chain, asked)
        elif imported.alias == chain[0]:
            yield from self._behind(module, names + chain[1:], asked)

    def _submodule(self, package: str, name: str) -> str | None:
        """Its full name, if the name is that of a module in one of the user's packages."""
        self.text_of(package)
        members = getattr(sys.modules.get(package), "__dict__", {})
        if "__path__" not in members or not self.is_own(package):
            return None
        submodule = f"{package}.{name}"
        if submodule in sys.modules:
            return submodule
        return submodule if name not in members and self._own.spec_on_disk(submodule, members["__path__"]) else None
