"""Rows with known results, and reading what a report made of them."""

import csv
import html
import re

import numpy as np
import pandas

from gamut.benchmarks.runs.folder import open_for_writing
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord, SourceRecord
from gamut.benchmarks.solvers.experiment import EXPERIMENT

DISTRIBUTIONS = ("Easy", "Middling", "Hard")


def solver_rows(factors, instances=10, distributions=DISTRIBUTIONS, cap=10.0, first_seed=0):
    """Each solver takes its factor times the game's own time, give or take 5%."""
    rng = np.random.default_rng(first_seed)
    rows = []
    for place, distribution in enumerate(distributions):
        for instance in range(instances):
            game = {"distribution": distribution, "source": f"{distribution} 2x3", "players": 2, "actions": "3"}
            game |= {"instance": instance, "seed": first_seed + 1000 * place + instance, "cap": cap}
            seconds = 0.001 * rng.lognormal()
            for solver, factor in factors.items():
                own = seconds * factor * rng.lognormal(0, 0.05)
                rows.append(game | {"solver": solver, "status": "solved", "cpu_seconds": own})
    return pandas.DataFrame(rows)


def learning_rows(skills, instances=10, distributions=DISTRIBUTIONS):
    """Each agent scores the game's own level plus its skill, give or take a little."""
    rng = np.random.default_rng(0)
    largest = max(1.0, 0.8 + max(skills.values()))
    rows = []
    for distribution in distributions:
        for instance in range(instances):
            game = {"distribution": distribution, "actions": "2", "instance": instance, "run": 0, "status": "played"}
            game |= {"payoff_min": -largest, "payoff_max": largest}
            level = rng.uniform(-0.7, 0.7)
            for row_agent in skills:
                for col_agent in skills:
                    seats = {"row": row_agent, "col": col_agent}
                    match = {f"{seat}_agent": agent for seat, agent in seats.items()}
                    match |= {
                        f"{seat}_payoff": rng.normal(level + skills[agent], 0.02) for seat, agent in seats.items()
                    }
                    rows.append(game | match)
    return pandas.DataFrame(rows)


def tournament_rows(ratings, sessions):
    """`ratings` is by detector and then by emulator: one number, or one a data set. The reference is rated 0.9."""
    datasets = pandas.DataFrame({"dataset": range(len(sessions)), "session": sessions, "game": "pd", "iteration": 1})
    return pandas.concat(
        datasets.assign(detector=detector, source=source, p_human=rating)
        for detector, by_emulator in ratings.items()
        for source, rating in {"simulated (no people)": 0.9, **by_emulator}.items()
    )


def stored_run(folder, rows, host="here", code="sha256 0", flags="-g Any", **settings):
    """A solver run with these rows. `code` is the checksum of every solver."""
    sources = [SourceRecord("series", name, f"{flags} {name}") for name in rows["source"].unique()]
    entrants = [EntrantRecord("solver", label, checksum=code) for label in rows["solver"].unique()]
    record = RunRecord({"cap": float(rows["cap"].max()), **settings}, sources, entrants)
    with open_for_writing(folder, EXPERIMENT, record) as store:
        store.begin_launch({"host": host, "CPU": "an abacus"}, planned=len(rows))
        store.add(rows.assign(host=host).to_dict("records"))
        store.end_launch()
    return folder


def paragraphs(page, kind):
    """The text of all the page's answers, or of all its notes."""
    return html.unescape(" ".join(re.findall(rf'<p class="{kind}">(.*?)</p>', page.read_text())))


def csv_rows(page, name):
    with open(page.with_name(f"{name}.csv"), newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
