"""The notebook that students copy opens no seal unasked, and keeps no stale conclusion."""

from pathlib import Path

import nbformat
import pytest
from sklearn.naive_bayes import GaussianNB

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "book" / "your_own_table.ipynb", 4)


@pytest.fixture
def run_all(monkeypatch, tmp_path, capsys):
    """Run every cell after some edits, on past a refusal as a reader can. Return what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mlcourse.study.workflow.usual_models", lambda n: {"Quick": GaussianNB()})
    monkeypatch.setattr("mlcourse.study.result.report_page", repr)

    def run_all(names, edits):
        for cell in NOTEBOOK.cells:
            source = cell.source if cell.cell_type == "code" else ""
            for old, new in edits.items():
                source = source.replace(old, new)
            try:
                exec(source, names)
            except ValueError as error:
                print("Refused:", error)
        return capsys.readouterr().out

    return run_all


def test_the_seal_opens_only_for_the_study_whose_code_was_typed(run_all, tmp_path):
    names = {}
    assert "still sealed" in run_all(names, {}) and not list(tmp_path.iterdir())
    typed = {'code = ""': f'code = "{names["study"].code}"'}
    assert "To predict 'species'" in run_all(names, typed)
    [report] = tmp_path.glob("report-*.html")
    report.write_text("with my notes")
    again = run_all(names, typed)
    assert f"{report.name} is already there" in again and "not the first" not in again
    assert report.read_text() == "with my notes"

    refused = run_all(names, typed | {'label="species"': 'label="kind"'})
    assert "Refused:" in refused and "'kind'" in refused and names["result"] is None
    assert "Quick" not in refused

    other = run_all(names, typed | {'label="species"': 'label="species", categories=["island"]'})
    assert "still sealed" in other and "To predict" not in other
