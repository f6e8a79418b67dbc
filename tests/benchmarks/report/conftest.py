import pytest

from gamut.benchmarks.report.page import PageFigure


@pytest.fixture
def undrawn_figures(tmp_path, monkeypatch):
    """For tests of a report's words and tables. They run in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def name_only(plot, folder):
        pdf, png = folder.new_files(plot.name, ".pdf", ".png")
        pdf.touch()
        return PageFigure(plot.caption, plot.terms, b"", 510, {"PDF": pdf.name, "PNG": png.name})

    monkeypatch.setattr("gamut.benchmarks.report.document._save_plot", name_only)
