"""The solver report, on rows whose statistics are known."""

import csv
import re

import numpy as np
import pytest
from matplotlib.figure import Figure

import gamut
import gamut.plots
from gamut.benchmarks.runs.folder import open_for_writing
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.solvers.censored import quartiles
from gamut.benchmarks.solvers.experiment import EXPERIMENT

ODD = r"=<script>a_b & $\frac$ 100%"
TIMES = {"fast": [1.0, 2.0, 3.0, "wrong"], ODD: [2.0, 1.0, "timeout", "timeout"]}
POINTS_PER_INCH = 72


def outcome(time):
    """The columns of an attempt, from its time or else the status that it failed with."""
    if isinstance(time, str):
        return {"status": time, "cpu_seconds": 0.001}
    return {"status": "solved", "cpu_seconds": time}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    game = {"distribution": ODD, "source": "s", "players": 2, "actions": "3", "cap": 10.0}
    record = RunRecord({"cap": 10.0}, entrants=[EntrantRecord("solver", ODD, checksum="<i>")])
    with open_for_writing(folder, EXPERIMENT, record) as store:
        store.begin_launch({"CPU": "an abacus"}, planned=20)
        for solver, times in TIMES.items():
            for instance, time in enumerate(times):
                store.add([game | {"instance": instance, "solver": solver} | outcome(time)])
    gamut.report(folder)
    return folder


def table(folder, name):
    with open(folder / "report" / f"{name}.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_unsolved_attempts_are_never_averaged_as_solved(folder):
    odd, fast = table(folder, "summary")
    assert (float(fast["Solved (%)"]), float(fast["PAR10"])) == (75, (1 + 2 + 3 + 100) / 4)
    assert (float(odd["Solved (%)"]), float(odd["PAR10"])) == (50, (2 + 1 + 100 + 100) / 4)
    assert float(fast["PAR10 low"]) < float(fast["PAR10"]) < float(fast["PAR10 high"])
    odd, fast = table(folder, "distributions")
    assert (fast["Median"], fast["Upper quartile"], odd["Median"]) == ("2.5", "> 10", "> 10")
    (duel,) = table(folder, "duels")
    assert [float(duel[f"{side} {what} (%)"]) for what in ("wins", "times out") for side in "AB"] == [25, 50, 50, 0]
    assert float(duel["Spearman"]) == pytest.approx(np.corrcoef([2, 1, 3.5, 3.5], [1, 2, 3, 4])[0, 1])


def test_quartiles_of_solved_attempts_are_numpys():
    for count in range(1, 9):
        seconds = np.random.default_rng(count).random(count)
        assert quartiles(seconds) == pytest.approx(np.quantile(seconds, [0.25, 0.5, 0.75]))


def test_the_page_stands_alone_and_keeps_text_as_text(folder):
    page = (folder / "report" / "index.html").read_text()
    assert "<script" not in page
    assert "<i>" not in page
    assert "&lt;script&gt;" in page
    assert "unfinished: it has 8 rows, of at least 20" in page
    assert "an abacus" in page
    assert re.findall(r'src="(.{5})', page) == ["data:"] * 10
    odd, _ = table(folder, "summary")
    assert odd["Solver"] == "'" + ODD


def test_the_page_links_to_every_file_and_section(folder):
    page = (folder / "report" / "index.html").read_text()
    links = set(re.findall(r'href="([^"]*)"', page))
    files = {file.name for file in (folder / "report").glob("[!.]*")} - {"index.html"}
    assert links == files | {f"#{section}" for section in re.findall(r'<h2 id="([^"]*)"', page)}
    assert page.index("fast comes first") < page.index("ranking.csv") < page.index("<nav") < page.index("<img")


def test_figures_fit_a_column_and_embed_their_fonts(folder):
    files = [file.read_bytes() for file in (folder / "report").glob("*.pdf")]
    assert len(files) == 10
    for content in files:
        assert b"/Type3" not in content
        assert b"/FontFile2" in content
        media_box = re.search(rb"/MediaBox \[ 0 0 (?P<width>[\d.]+)", content)
        assert float(media_box["width"]) <= 3.5 * POINTS_PER_INCH


def test_figures_draw_on_given_axes_with_the_unsolved_beyond_the_cap(folder):
    rows = gamut.results(folder)
    every, curve, profile = Figure().subplots(3)
    gamut.plots.every_run(every, rows)
    times = np.concatenate([points.get_offsets()[:, 0] for points in every.collections])
    assert sorted(times[times <= 10]) == [1, 1, 2, 2, 3]
    assert (times > 10).sum() == 3
    gamut.plots.solved_within_time(curve, rows)
    assert sorted(line.get_ydata()[-1] for line in curve.lines) == [0.5, 0.75]
    gamut.plots.performance_profile(profile, rows)
    fastest = [max(line.get_ydata()[line.get_xdata() <= 1]) for line in profile.lines]
    assert sorted(fastest) == [0.25, 0.5]
    with pytest.raises(gamut.GamutError, match="no runs to draw"):
        gamut.plots.runtime_quartiles(every, rows[:0])
