"""Random command lines, run here and by GAMUT 1.0.1. GAMUT_JAR_CASES and GAMUT_JAR_SEED choose how many and which."""

import collections
import os
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gamut.functions import closed_forms, polynomials
from tests.parity.command_lines import Writer

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:E-?\d+)?")

# What 1.0.1 says when it refuses a command that we have repaired.
REPAIRED_REFUSALS = {
    "constant game": "oldMax = oldMin",
    "ranges narrowed by earlier draws": "Out of range: (min|max|reward)=",
    "graph of one node": "/ by zero",
}


def run_java(java, tokens, folder):
    folder.mkdir()
    done = subprocess.run([*java, *tokens], cwd=folder, capture_output=True, text=True, timeout=300)
    files = list(folder.iterdir())
    if done.returncode == 0 and "-int_payoffs" in tokens:
        # 1.0.1 rounds NaN to 0, so look at the payoffs before rounding too.
        unrounded, _ = run_java(java, [token for token in tokens if token != "-int_payoffs"], folder / "unrounded")
        if unrounded and "NaN" in unrounded[1]:
            return unrounded, ""
    return (files[0].name, files[0].read_text()) if done.returncode == 0 else None, done.stderr + done.stdout


@pytest.fixture
def repairs(monkeypatch):
    """Notes the two repairs that change a game which 1.0.1 does write."""
    seen = set()
    candidates, exp = polynomials._candidate_minima, closed_forms._exp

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


def agree(ours, theirs, tolerance, integers):
    if NUMBER.sub("#", ours) != NUMBER.sub("#", theirs):
        return False
    body = [np.array(NUMBER.findall(re.sub(r"(seed|Line):.*", "", text)), dtype=float) for text in (ours, theirs)]
    # A payoff that differs in its last digits may round the other way.
    return np.allclose(*body, rtol=tolerance, atol=max(tolerance * np.abs(body[1]).max(), integers))


def verdict(tokens, ours, theirs, complaint, repairs):
    if theirs and re.search("NaN|Infinity", theirs[1]):
        return "repaired: NaN or infinity" if not (ours and re.search("NaN|Infinity", ours[1])) else "WRONG"
    if ours == theirs:
        return "identical" if ours else "both refuse"
    if ours and not theirs:
        for name, pattern in REPAIRED_REFUSALS.items():
            if re.search(pattern, complaint):
                return f"repaired: {name}"
    elif ours and ours[0] == theirs[0]:
        if agree(ours[1], theirs[1], 1e-9, "-int_payoffs" in tokens):
            return "last digits differ"
        # On a wide domain 1.0.1's search misses narrow minima, so a header's low-order coefficients may differ freely.
        payoffs = [re.sub(r"coefs:\t\[.*?\]", "", text) for _, text in (ours, theirs)]
        if "exact minimum" in repairs and agree(*payoffs, 1e-4, "-int_payoffs" in tokens):
            return "repaired: exact minimum"
    return "repaired: exponential overflow" if ours and "exponential overflow" in repairs else "WRONG"


def test_random_command_lines_give_the_files_of_the_java_program(java, cli, repairs, tmp_path, monkeypatch):
    if not java:
        pytest.skip("set GAMUT_JAR to the original gamut.jar, and install Java")
    rng = random.Random(int(os.environ.get("GAMUT_JAR_SEED", 0)))
    lines = [Writer(rng).command_line() for _ in range(int(os.environ.get("GAMUT_JAR_CASES", 200)))]
    verdicts, wrong = collections.Counter(), []
    (tmp_path / "ours").mkdir()
    monkeypatch.chdir(tmp_path / "ours")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda number: run_java(java, lines[number], tmp_path / str(number)), range(len(lines)))
        for tokens, (theirs, complaint) in zip(lines, results, strict=True):
            repairs.clear()
            _, _, said = cli("", *tokens)
            ours = None
            for file in (tmp_path / "ours").iterdir():
                ours = file.name, file.read_text()
                file.unlink()
            outcome = verdict(tokens, ours, theirs, complaint, repairs)
            verdicts[outcome] += 1
            if outcome == "WRONG":
                wrong.append(f"{' '.join(tokens)}\n  ours: {said[-200:]!r}\n  Java: {complaint[:300]!r}")
    print(dict(verdicts))
    assert not wrong, "\n".join(wrong)
    assert verdicts["identical"] > len(lines) / 2
