"""lrslib's program for enumerating equilibria."""

from fractions import Fraction
from pathlib import Path

from gamut.analysis.bimatrix.rational import as_integers
from gamut.core.arrays import Floats
from gamut.execution.programs import RunningProgram
from gamut.outputters.bimatrix import LARGEST_LRS_INTEGER
from gamut.solvers.algorithms import Answer, Loaded, Problem, Unsupported, solver

_MOST_ACTIONS = 200
_MOST_BITS = LARGEST_LRS_INTEGER.bit_length()


def input_text(payoffs: Floats) -> str:
    """The numbers that `gamut.equilibria` works on, with each player's scaled so that they fit."""
    _, rows, columns = payoffs.shape
    if max(rows, columns) > _MOST_ACTIONS:
        raise Unsupported(f"lrsnash takes {_MOST_ACTIONS} actions a player")
    lines = [f"{rows} {columns}"]
    for own_payoffs in payoffs:
        integers = as_integers(own_payoffs)
        fractions = integers * Fraction(1, 2 ** max(abs(integers).max().bit_length() - _MOST_BITS, 0))
        if any(part.bit_length() > _MOST_BITS for entry in fractions.flat for part in entry.as_integer_ratio()):
            raise Unsupported(f"lrsnash reads fractions of {_MOST_BITS} bits, and these payoffs need more")
        lines += [" ".join(map(str, row)) for row in fractions]
    return "\n".join(lines) + "\n"


def equilibria_in(output: str) -> list[list[list[Fraction]]]:
    """A line has a player's number, a strategy and a payoff. Each of the first player's comes after its partners."""
    found = []
    partners = []
    for line in output.splitlines():
        if line.startswith(("1 ", "2 ")):
            player, *probabilities, _payoff = line.split()
            strategy = [Fraction(probability) for probability in probabilities]
            if player == "2":
                partners.append(strategy)
            else:
                found += [[strategy, partner] for partner in partners]
                partners = []
    return found


@solver("lrsnash", "lrslib", two_players=True, concepts=["all-nash"], program="lrsnash")
def lrsnash(problem: Problem) -> Loaded:
    """lrslib's exact enumeration. Its time includes starting the program and reading the game."""
    path = Path(problem.folder, "game.txt")
    path.write_text(input_text(problem.original_payoffs))

    def solve() -> Answer:
        with RunningProgram(["lrsnash", str(path)]) as program:
            output = b"".join(program.output())
            status = program.wait()
        if status:
            raise program.failure(status)
        return Answer(equilibria_in(output.decode()))

    return Loaded(solve)
