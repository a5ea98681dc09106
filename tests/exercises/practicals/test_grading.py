import csv
from pathlib import Path

import nbformat
import pytest

from mlcourse.__main__ import main
from mlcourse.teaching.sheets.course import course_sheet

SOLUTIONS = Path(__file__).parents[3] / "book" / "solutions"


@pytest.mark.parametrize(
    ("name", "handed_in", "earned"),
    [
        ("audit_it.ipynb", ["analyse_loans", "analyse_ward"], "audit_loans"),
        ("build_it.ipynb", ["NUMBERS =", "def make_model", "build_pipeline"], "build_pipeline"),
    ],
)
def test_grade_gives_a_point_for_a_mend_and_none_for_the_sound_audit(
    tmp_path, name, handed_in, earned
):
    notebook = nbformat.read(SOLUTIONS / name, 4)
    nbformat.write(course_sheet(notebook, name), tmp_path / name)
    wanted = ["import check", *handed_in]
    notebook.cells = [c for c in notebook.cells if any(words in c.source for words in wanted)]
    (tmp_path / "in").mkdir()
    nbformat.write(notebook, tmp_path / "in" / "student.ipynb")

    folder, sheet, out = (str(tmp_path / part) for part in ("in", name, "out"))
    assert not main(["grade", folder, "--sheet", sheet, "--out", out, "--no-sandbox"])
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row[earned] == row["total"] == "1"
