"""One declaration serves an experiment's command, function, folder and report, and lets its runs migrate."""

import dataclasses
import inspect
import shutil
import sys
from pathlib import Path

import pytest

import gamut
from gamut import benchmarks
from gamut.benchmarks.experiments import experiments
from gamut.benchmarks.runs.layout import Column
from gamut.benchmarks.runs.running import run_experiment
from gamut.core.options import count_field, declared_options

BUILT_IN = ["learning", "solvers", "taikun", "turing"]


@pytest.fixture
def fifth(tmp_path, monkeypatch):
    """The experiment of one new folder among the benchmarks."""
    folder = tmp_path / "more" / "squares"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("squares_experiment.py"), folder / "experiment.py")
    monkeypatch.setattr(benchmarks, "__path__", [*benchmarks.__path__, str(folder.parent)])
    experiments.cache_clear()
    yield experiments()["squares"]
    experiments.cache_clear()
    del sys.modules["gamut.benchmarks.squares"], sys.modules["gamut.benchmarks.squares.experiment"]


@pytest.fixture
def next_release(fifth, monkeypatch):
    """Call it to give the fifth experiment a new column and a new fixed option."""

    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Later(fifth.configuration):
        base: int = count_field(10, "of the digits", fixed=True)

    columns = {**fifth.layout.columns, "unit": Column("TEXT", default="none")}
    later = dataclasses.replace(fifth, configuration=Later, layout=fifth.layout._replace(version=2, columns=columns))

    def upgrade():
        monkeypatch.setitem(experiments(), "squares", later)
        return later

    return upgrade


def test_the_experiments_are_found_by_their_folders():
    assert sorted(experiments()) == BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_public_function_has_a_keyword_for_every_option_with_the_same_default(name):
    experiment = experiments()[name]
    assert getattr(gamut, experiment.function.__name__) is experiment.function
    parameters = inspect.signature(experiment.function).parameters.values()
    keywords = {keyword.name: None if keyword.default is keyword.empty else keyword.default for keyword in parameters}
    assert keywords == {option.name: option.default for option in declared_options(experiment.configuration)}


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_public_function_passes_on_every_keyword(name, monkeypatch):
    experiment = experiments()[name]
    module = sys.modules[experiment.function.__module__]
    monkeypatch.setattr(module, experiment.configuration.__name__, dict)
    monkeypatch.setattr(module, "run_experiment", lambda _, configuration: configuration)
    keywords = {option.name: object() for option in declared_options(experiment.configuration)}
    assert experiment.function(**keywords) == keywords


def test_the_command_calls_the_function_with_its_flags_as_keywords(cli, monkeypatch):
    calls = []
    spy = dataclasses.replace(experiments()["turing"], function=lambda **given: calls.append(given), announce=None)
    monkeypatch.setitem(experiments(), "turing", spy)
    assert cli("turing run --data a b --data c --no-early-stop --cap 2 --out run")[0] == 0
    (keywords,) = calls
    assert keywords["data"] == ["a", "b", "c"]
    assert keywords["stop_early"] is False
    assert keywords["cap"] == 2
    assert keywords["iterations"] == 1000


@pytest.mark.parametrize(
    ("function", "keywords", "command", "name"),
    [
        ("bench_solvers", {"suite": "quick", "cap": 0}, "bench solvers --suite quick --cap 0", "cap"),
        ("bench_solvers", {"suite": "quick", "size": "2x2"}, "bench solvers --suite quick --size 2x2", "size"),
        ("bench_learning", {"rounds": 5, "scored": 6}, "bench learning --rounds 5 --scored 6", "scored"),
        ("bench_learning", {"jobs": 1, "scheduler": "x"}, "bench learning --jobs 1 --scheduler x", "scheduler"),
        ("taikun_table", {"step_size": 2}, "taikun table --step-size 2", "step_size"),
        ("turing_tournament", {"data": "x", "pairs": 2}, "turing run --data x --pairs 2", "stand_in"),
    ],
)
def test_an_error_names_a_keyword_in_python_and_a_flag_in_a_shell(function, keywords, command, name, cli):
    with pytest.raises(gamut.GamutError, match=f"{name}=") as refusal:
        getattr(gamut, function)(**keywords)
    assert "--" not in str(refusal.value)
    status, _, said = cli(command, "--out", "run")
    assert status == 1
    assert f"--{name.replace('_', '-')}" in said
    assert not Path("run").exists()


def test_a_fifth_experiment_is_one_folder(fifth, cli):
    assert "Computed 2 new rows" in cli("bench squares --count 2 --jobs 1 --out run")[2]
    assert "Computed 1 new rows" in cli("bench squares --jobs 1 --out run")[2]
    assert gamut.results("run")["square"].tolist() == [0, 1, 4]
    assert cli("export run")[1].splitlines() == ["number,square", "0,0", "1,1", "2,4"]
    assert "Squares grow." in gamut.report("run").read_text()
    assert "experiment = squares, not taikun" in cli("taikun table --out run")[2]


def test_old_rows_get_a_new_columns_default_and_a_new_options_default(fifth, next_release, tmp_path):
    run = tmp_path / "run"
    fifth.function(count=2, jobs=1, out=run)
    later = next_release()
    assert gamut.results(run)["unit"].tolist() == ["none", "none"]
    assert gamut.results(run).attrs["base"] == 10

    with pytest.raises(gamut.GamutError, match="base = 10, not 2"):
        run_experiment(later, later.configuration(base=2, jobs=1, out=run))
    resumed = run_experiment(later, later.configuration(jobs=1, out=run))
    assert resumed.values.tolist() == [[0, 0, "none"], [1, 1, "none"], [2, 4, "none"]]


def test_a_run_with_a_later_layout_is_refused(fifth, next_release, tmp_path):
    later = next_release()
    run_experiment(later, later.configuration(jobs=1, out=tmp_path))
    with pytest.raises(gamut.GamutError, match="later version"):
        fifth.function(count=5, jobs=1, out=tmp_path)
