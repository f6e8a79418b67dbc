"""Random command lines, run here and by GAMUT 1.0.1. GAMUT_JAR_CASES and GAMUT_JAR_SEED choose how many and which."""

import collections
import os
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pytest

from gamut.functions import closed_forms, polynomials
from tests.parity.command_lines import CommandWriter

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:E-?\d+)?")

# What 1.0.1 says when it refuses a command that we have repaired.
REPAIRED_REFUSALS = {
    "constant game": "oldMax = oldMin",
    "ranges narrowed by earlier draws": "Out of range: (min|max|reward)=",
    "graph of one node": "/ by zero",
}


class GameFile(NamedTuple):
    name: str
    text: str


def run_java(java, tokens, folder):
    """The file that 1.0.1 writes, or None if it refuses; and what it prints."""
    folder.mkdir()
    done = subprocess.run([*java, *tokens], cwd=folder, capture_output=True, text=True, timeout=300)
    printed = done.stderr + done.stdout
    if done.returncode != 0:
        return None, printed
    file = next(folder.iterdir())
    if "-int_payoffs" in tokens:
        # 1.0.1 rounds NaN to 0, so look at the payoffs before rounding too.
        unrounded, _ = run_java(java, [token for token in tokens if token != "-int_payoffs"], folder / "unrounded")
        if unrounded and "NaN" in unrounded.text:
            return unrounded, ""
    return GameFile(file.name, file.read_text()), printed


@pytest.fixture
def repairs(monkeypatch):
    """Notes the two repairs that change a game which 1.0.1 does write."""
    seen = set()
    candidates = polynomials._candidate_minima
    exp = closed_forms._exp

    def watched_candidates(coefs, domain):
        points = candidates(coefs, domain)
        if len(points) > 2:
            seen.add("exact minimum")
        return points

    def watched_exp(x):
        if exp(x) == np.inf:
            seen.add("exponential overflow")
        return exp(x)

    monkeypatch.setattr(polynomials, "_candidate_minima", watched_candidates)
    monkeypatch.setattr(closed_forms, "_exp", watched_exp)
    return seen


def numbers_in(text):
    """All the numbers but the seed and those of the command line."""
    return np.array(NUMBER.findall(re.sub(r"(seed|Line):.*", "", text)), dtype=float)


def agree(ours, theirs, tolerance, integers):
    if NUMBER.sub("#", ours) != NUMBER.sub("#", theirs):
        return False
    expected = numbers_in(theirs)
    margin = tolerance * np.abs(expected).max()
    if integers:
        # A payoff that differs in its last digits may round the other way.
        margin = max(margin, 1)
    return np.allclose(numbers_in(ours), expected, rtol=tolerance, atol=margin)


def is_not_finite(file):
    return file is not None and re.search("NaN|Infinity", file.text) is not None


def without_coefs(file):
    return re.sub(r"coefs:\t\[.*?\]", "", file.text)


def verdict(tokens, ours, theirs, complaint, repairs):
    if is_not_finite(theirs):
        return "WRONG" if is_not_finite(ours) else "repaired: NaN or infinity"
    if ours == theirs:
        return "identical" if ours else "both refuse"
    if not ours:
        return "WRONG"
    if not theirs:
        for name, pattern in REPAIRED_REFUSALS.items():
            if re.search(pattern, complaint):
                return f"repaired: {name}"
    elif ours.name == theirs.name:
        integers = "-int_payoffs" in tokens
        if agree(ours.text, theirs.text, 1e-9, integers):
            return "last digits differ"
        # On a wide domain 1.0.1's search misses narrow minima, so a header's low-order coefficients may differ freely.
        if "exact minimum" in repairs and agree(without_coefs(ours), without_coefs(theirs), 1e-4, integers):
            return "repaired: exact minimum"
    return "repaired: exponential overflow" if "exponential overflow" in repairs else "WRONG"


def test_random_command_lines_give_the_files_of_the_java_program(java, cli, repairs, tmp_path, monkeypatch):
    if not java:
        pytest.skip("set GAMUT_JAR to the original gamut.jar, and install Java")
    rng = random.Random(int(os.environ.get("GAMUT_JAR_SEED", 0)))
    lines = [CommandWriter(rng).command_line() for _ in range(int(os.environ.get("GAMUT_JAR_CASES", 200)))]
    verdicts = collections.Counter()
    wrong = []
    (tmp_path / "ours").mkdir()
    monkeypatch.chdir(tmp_path / "ours")
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = threads.map(lambda number: run_java(java, lines[number], tmp_path / str(number)), range(len(lines)))
        for tokens, (theirs, complaint) in zip(lines, results, strict=True):
            repairs.clear()
            _, _, said = cli("", *tokens)
            ours = None
            for file in (tmp_path / "ours").iterdir():
                ours = GameFile(file.name, file.read_text())
                file.unlink()
            outcome = verdict(tokens, ours, theirs, complaint, repairs)
            verdicts[outcome] += 1
            if outcome == "WRONG":
                wrong.append(f"{' '.join(tokens)}\n  ours: {said[-200:]!r}\n  Java: {complaint[:300]!r}")
    print(dict(verdicts))
    assert not wrong, "\n".join(wrong)
    assert verdicts["identical"] > len(lines) / 2
