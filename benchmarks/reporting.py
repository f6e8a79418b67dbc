"""`gamut.report`: from runs' folders, or from a table of rows, to a page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gamut.core.extras import require_installed
from gamut.core.files import PathLike, path_text

if TYPE_CHECKING:
    import pandas


def report(
    folder: "PathLike | Sequence[PathLike] | pandas.DataFrame",
    out: PathLike | None = None,
    *,
    only: str | Sequence[str] | None = None,
    rename: Mapping[str, str] | Sequence[str] | None = None,
    pairs: Sequence[Sequence[str]] | None = None,
) -> Path:
    """Write a page that says who won, with every figure as PDF and PNG, and every table as LaTeX and CSV.

    Parameters
    ----------
    folder : path, list of paths, or pandas.DataFrame
        A run's folder, the folders of several runs of one experiment, or rows like those of `results`.
    out : path, optional
        Where to write. The default is ``report`` in a single run's folder, and otherwise in the working folder.
    only : list of str, optional
        The entrants to show, in this order, by their old labels or their new ones.
    rename : dict, optional
        New names for entrants and distributions. The key ``"FOLDER/LABEL"`` renames an entrant in one run only.
        A list of ``"OLD=NEW"``, as the command takes, will do too.
    pairs : list of (str, str), optional
        The solvers or agents to draw against each other. The default is the best two.

    Returns
    -------
    pathlib.Path
        The page, ``index.html``.

    Examples
    --------
    >>> import tempfile, gamut
    >>> rows = gamut.bench_solvers(["lemke-howson", "auto"], games="RandomGame", size="2x3", instances=2, jobs=1)
    >>> with tempfile.TemporaryDirectory() as out:
    ...     "LH is the only solver" in gamut.report(rows, out, only="LH", rename={"lemke-howson": "LH"}).read_text()
    True
    """
    require_installed("A report", "matplotlib", "pandas", "jinja2")
    from gamut.benchmarks.report.document import write_report
    from gamut.benchmarks.report.merging import merged
    from gamut.benchmarks.report.parts import read_parts
    from gamut.benchmarks.report.provenance import provenance
    from gamut.benchmarks.report.selection import chosen_pairs, renamed, selected

    experiment, parts = read_parts(folder)
    declaration = experiment.report()
    if out is None:
        own_folder = parts[0].folder if len(parts) == 1 else None
        out = (own_folder or Path()) / "report"

    parts = selected(renamed(parts, rename, experiment), only, declaration)
    table, notes = merged(parts, declaration)
    contents = declaration.contents(table, chosen_pairs(table, pairs, declaration))
    sections = [*contents.sections, provenance(parts, declaration)]
    contents = contents._replace(notes=[*notes, *contents.notes], sections=sections)
    return write_report(Path(path_text(out)), experiment.title, contents)
