"""A fifth experiment, whole. The tests copy this file into a new folder as experiment.py."""

from dataclasses import dataclass

from gamut.benchmarks.report.contents import Answer, Contents, Section
from gamut.benchmarks.report.declaration import Report
from gamut.benchmarks.report.tables import ReportTable
from gamut.benchmarks.runs.declaration import Command, Configuration, Experiment
from gamut.benchmarks.runs.layout import INTEGER, Layout
from gamut.benchmarks.runs.plan import TaskPlan
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.running import run_experiment
from gamut.core.options import count_field
from gamut.execution.options import ExecutionOptions


@dataclass(frozen=True, kw_only=True)
class SquaresConfiguration(Configuration):
    count: int = count_field(3, "how many numbers")


class SquaresPlan(TaskPlan):
    def __init__(self, configuration):
        self.execution = configuration.part(ExecutionOptions)
        self.record = RunRecord(configuration.fixed_values())
        self.planned_rows = configuration.count

    def rows_done(self, store):
        return store.count(below={"number": self.planned_rows})

    def missing_tasks(self, store):
        return (number for number in range(self.planned_rows) if not store.count({"number": number}))

    @staticmethod
    def job(number, worker):
        return [{"number": number, "square": worker.call(pow, number, 2)}]


def squares(**keywords):
    return run_experiment(EXPERIMENT, SquaresConfiguration(**keywords))


def contents(table, pairs):
    everything = ReportTable("squares", "All of them.", list(table.columns), table.values.tolist())
    return Contents([Answer(["Squares grow."])], notes=[], sections=[Section("Squares", [everything])])


EXPERIMENT = Experiment(
    name="squares",
    title="The squares",
    configuration=SquaresConfiguration,
    function=squares,
    command=Command(words=("bench", "squares"), summary="square numbers", description="Square.", example="--out run"),
    layout=Layout(version=1, columns={"number": INTEGER, "square": INTEGER}, key=("number",), order=("number",)),
    plan=SquaresPlan,
    report=lambda: Report(contents=contents, columns={"square": "number"}, row_key=lambda table: table[["number"]]),
)
