"""A folder of results from the first release can be graded into again, and loses nothing."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest

from .record import grade_the_class

pytest.importorskip("nbformat")
FILES = json.loads((Path(__file__).parent / "version_1/graded.json").read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sandbox")
def test_the_record_opens_and_the_grades_stay_the_same(tmp_path):
    from mlcourse.teaching.marking.batch import saved_result

    out = tmp_path / "out"
    (out / ".graded").mkdir(parents=True)
    for name, text in FILES.items():
        (out / name).write_bytes(text.encode())
    cy, ann, bo = (saved_result(path) for path in sorted(out.glob(".graded/*")))
    assert ann.verdicts["predict"].points == 1 and not bo.passed("predict")
    assert "exactly on the line" in bo.verdicts["predict"].details["Cause"]
    assert "ZeroDivisionError" in cy.remarks[0] and "found no check call" in cy.notes[0]

    grade_the_class(tmp_path)
    assert set(FILES.values()) <= {path.read_bytes().decode() for path in out.rglob("?*.*")}
    assert marks((out / "grades.csv").read_bytes().decode()) == marks(FILES["grades.csv"])


def marks(table):
    return [row[:-1] for row in csv.reader(io.StringIO(table))]
