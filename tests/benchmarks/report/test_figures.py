"""The functions of `gamut.plots`, on users' own axes."""

import io
import json
import pickle

import matplotlib
import pandas
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import gamut
from gamut import plots
from gamut.benchmarks.report import document
from tests.benchmarks.report.support import learning_rows, solver_rows, stored_run
from tests.promises.test_promises import STORED

ROWS = solver_rows({"mine": 1, "govindan-wilson": 2, "lemke-howson:restart=20": 3})
ARGUMENTS = {
    "solvers": dict.fromkeys(
        ["every_run", "growth_with_size", "performance_profile", "runtime_quartiles", "solved_within_time"], ()
    ),
    "learning": {
        **dict.fromkeys(["agent_against_agent", "head_to_head", "learning_curves", "payoff_quartiles"], ()),
        **dict.fromkeys(["mean_ranks", "pairwise_differences", "ranks_by_method"], ()),
        "pairwise_wins": ("q", "wolf"),
    },
    "turing": dict.fromkeys(
        ["calibration", "detector_by_emulator", "detector_leaderboard", "emulator_leaderboard"], ()
    ),
    "taikun": dict.fromkeys(["training_curves", "win_rates"], ()),
}


def drawn(plot, *arguments, **keywords):
    axes = Figure().add_subplot()
    plot(axes, *arguments, **keywords)
    return axes


def looks(axes):
    """Each labelled series' colour and marker."""
    return {line.get_label(): (to_hex(line.get_color()), line.get_marker()) for line in axes.lines}


def with_explanations(table):
    """A stored tournament, with made-up facts of the kinds that are newer than it."""
    facts = json.loads(table.attrs["facts"])
    for sample in facts["behaviour"]["games"].values():
        sample["actions"] = [21] * 3
        sample["contributions"] = [[[9, 5, 2]] * len(sample["datasets"])] * len(facts["roster"]["sources"])
        sample["separating"] = [[["decline", "A meaning.", 0.5, [0, 1], [0.2, 0.7], [[0.8, 0.2], [0.3, 0.7]]]]]
    table = table.copy()
    table.attrs["facts"] = json.dumps(facts)
    return table


def test_every_function_gives_the_reports_style_and_leaves_the_users_settings_alone():
    tables = {kind: gamut.results(STORED / kind) for kind in ARGUMENTS}
    calls = {name: (tables[kind], *more) for kind, own in ARGUMENTS.items() for name, more in own.items()}
    calls["solver_against_solver"] = ROWS, "mine", "govindan-wilson"
    calls["regret_against_time"] = (ROWS.assign(trace="[[0.001, 0.5], [0.1, 0.01]]", tolerance=1e-6),)
    calls["time_against"] = ROWS, "instance"
    calls["play_side_by_side"] = tables["turing"], tables["turing"]["game"].iloc[0]
    with_goods = with_explanations(tables["turing"])
    calls["contributions_by_round"] = with_goods, with_goods["game"].iloc[0]
    calls["separating_features"] = with_goods, "ewa"
    calls["convergence_curves"] = (tables["learning"].assign(cce_gap_curve=tables["learning"]["row_curve"]),)
    calls["policy_paths"] = (gamut.play(gamut.generate("MatchingPennies"), "wolf", "q", rounds=50),)
    assert sorted(calls) == sorted(plots.__all__)
    with matplotlib.rc_context({"font.size": 20, "font.family": "serif", "pdf.fonttype": 3}):
        for name, arguments in calls.items():
            axes = drawn(getattr(plots, name), *arguments)
            texts = [axes.xaxis.label, *axes.get_xticklabels(), *axes.get_yticklabels()]
            assert {(text.get_fontsize(), text.get_fontname()) for text in texts} == {(7, "DejaVu Sans")}, name
            assert not axes.spines["top"].get_visible(), name
        assert (matplotlib.rcParams["font.size"], matplotlib.rcParams["pdf.fonttype"]) == (20, 3)


def test_the_users_own_savefig_embeds_true_type_fonts_even_after_pickling():
    figure = Figure()
    plots.every_run(axes=figure.subfigures(1, 2)[0].add_subplot(), table=ROWS)
    for own in (figure, pickle.loads(pickle.dumps(figure))):
        file = io.BytesIO()
        own.savefig(file, format="pdf")
        assert b"/FontFile2" in file.getvalue()
        assert b"/Type3" not in file.getvalue()


def test_a_solver_keeps_its_colour_and_marker_across_figures_and_when_another_is_dropped():
    expected = looks(drawn(plots.runtime_quartiles, ROWS))
    assert len(set(expected.values())) == 3
    for plot in (plots.solved_within_time, plots.performance_profile, plots.growth_with_size, plots.mean_ranks):
        assert expected.items() <= looks(drawn(plot, ROWS)).items()
    for dropped in expected:
        others = looks(drawn(plots.runtime_quartiles, ROWS[ROWS["solver"] != dropped]))
        assert others == {solver: look for solver, look in expected.items() if solver != dropped}
    alone = looks(drawn(plots.runtime_quartiles, ROWS[ROWS["solver"] == "mine"]))
    assert alone == {"2x3": expected["mine"]}


def test_twelve_entrants_look_different_and_keep_their_looks_under_only_and_rename(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "write_report", lambda *arguments: arguments)

    def looks_in_report(rows, **keywords):
        _, _, contents = gamut.report(rows, **keywords)
        all_on_one_axis = contents.sections[0].items[0]
        return looks(drawn(all_on_one_axis.draw))

    rows = solver_rows({f"solver {number}": 1 for number in range(12)}, instances=1)
    for source in (rows, stored_run(tmp_path, rows)):
        everyone = looks_in_report(source)
        assert (
            len({colour for colour, _ in everyone.values()}) == len({marker for _, marker in everyone.values()}) == 12
        )
        chosen = looks_in_report(source, only=["solver 9", "solver 8"], rename={"solver 9": "Nine"})
        assert list(chosen.items()) == [("Nine", everyone["solver 9"]), ("solver 8", everyone["solver 8"])]


def test_panels_can_share_one_axis():
    panels = [drawn(plots.every_run, own, axis_of=ROWS) for _, own in ROWS.groupby("solver")]
    assert len({axes.get_xlim() for axes in panels}) == 1


def test_only_the_same_game_is_paired():
    other_seeds = ROWS.assign(seed=ROWS["seed"].where(ROWS["solver"] == "mine", ROWS["seed"] + 1))
    with pytest.raises(gamut.GamutError, match="no game in common"):
        drawn(plots.solver_against_solver, other_seeds, "mine", "govindan-wilson")
    with pytest.raises(gamut.GamutError, match="No game was attempted by all"):
        drawn(plots.performance_profile, other_seeds)
    axes = drawn(plots.solver_against_solver, ROWS.sample(frac=1, random_state=0), "mine", "lemke-howson:restart=20")
    assert axes.get_title() == "30 games; rank correlation 1.00"
    assert axes.get_ylabel() == "CPU seconds of lemke-howson:restart=20\nwins 0 (0%), times out 0 (0%)"


@pytest.mark.parametrize(
    ("plot", "rows", "message"),
    [
        (plots.solved_within_time, pandas.concat([ROWS, ROWS[:1]]), "repeats 1 row"),
        (plots.mean_ranks, pandas.concat([learning_rows({"a": 0})] * 2), "repeats 30 rows"),
        (plots.calibration, pandas.concat([pandas.read_csv(STORED / "turing.csv")] * 2), "some ratings twice"),
    ],
)
@pytest.mark.filterwarnings("ignore:The table repeats")
def test_rows_that_cannot_be_paired_are_refused(plot, rows, message):
    with pytest.raises(gamut.GamutError, match=message):
        drawn(plot, rows)


@pytest.mark.parametrize(
    ("plot", "rows", "message"),
    [
        (plots.every_run, ROWS.assign(cap=ROWS["instance"] % 2 + 5.0), "caps of 5 and 6 s"),
        (plots.growth_with_size, ROWS.assign(tolerance=ROWS["instance"] % 2 + 0.5), "tolerances 0.5 and 1.5"),
        (plots.runtime_quartiles, pandas.concat([ROWS, ROWS[:1]]), "repeats 1 row"),
        (plots.payoff_quartiles, pandas.concat([learning_rows({"a": 0})] * 2), "repeats 30 rows"),
        (plots.win_rates, pandas.concat([pandas.read_csv(STORED / "taikun.csv")] * 2), "repeats 17 rows"),
    ],
)
def test_a_figure_that_pools_doubtful_rows_is_drawn_with_a_warning(plot, rows, message):
    with pytest.warns(gamut.GamutWarning, match=message):
        axes = drawn(plot, rows)
    assert axes.get_legend() is not None


def test_counts_stand_beside_shares():
    ticks = drawn(plots.solved_within_time, ROWS).get_yticklabels()
    assert [ticks[0].get_text(), ticks[-1].get_text()] == ["0 (0%)", "30 (100%)"]
    rows = learning_rows({"a": 0.2, "b": 0})
    assert [text.get_text() for text in drawn(plots.pairwise_wins, rows, "a", "b").texts] == ["10 : 0 : 0"] * 3
    assert [text.get_text() for text in drawn(plots.head_to_head, rows).texts] == ["100%", "30:0", "0%", "0:30"]


def test_a_line_joins_only_those_that_cannot_be_told_apart():
    axes = drawn(plots.mean_ranks, solver_rows({"quick": 1, "twin a": 3, "twin b": 3}))
    names = [label.get_text() for label in axes.get_yticklabels()]
    (group,) = (line for line in axes.lines if len(line.get_ydata()) > 1)
    assert sorted(names[row] for row in group.get_ydata()) == ["twin a", "twin b"]
