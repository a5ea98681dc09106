"""The commands and the code on the teachers' pages run exactly as printed."""

import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest

from mlcourse.teaching import list_tasks, make_sheet

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / f"book/teachers/{name}.md" for name in ("homework", "grading", "marking")]
PAGE = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


@pytest.fixture
def course(tmp_path):
    """Make a course's folder as it is after setting up, with fresh exercises."""
    (tmp_path / "mlcourse").symlink_to(ROOT / "mlcourse")
    for folder in ("book/exercises", ".venv/bin", "submissions"):
        (tmp_path / folder).mkdir(parents=True)
    sheet = make_sheet(nbformat.read(ROOT / "book/solutions/01_perceptron.ipynb", 4))
    nbformat.write(sheet, tmp_path / "book/exercises/01_perceptron.ipynb")
    program, installed = tmp_path / ".venv/bin/mlcourse", Path(sysconfig.get_path("scripts"))
    if (installed / "mlcourse").exists():
        program.symlink_to(installed / "mlcourse")
    else:  # The package is on the path without being installed: write the script as pip would.
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        module, name = project["scripts"]["mlcourse"].split(":")
        program.write_text(f"#!{sys.executable}\nimport {module}\nexit({module}.{name}())")
        program.chmod(0o755)
    return tmp_path


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are printed for a POSIX shell")
def test_the_commands_set_homework_and_grade_it(course, read_grades):
    def run(command):
        done = subprocess.run(command, shell=True, cwd=course, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    assign, grade, grade_homework, fill_in = [b for b in blocks("bash") if "bin/mlcourse" in b]
    solutions = (ROOT / "book/solutions/01_perceptron.ipynb").read_bytes()
    (course / "submissions/Ann.ipynb").write_bytes(solutions)
    run(grade)
    assert read_grades(course / "week1")["Ann"]["total"] == "3"
    assert (course / "week1/class.html").is_file()
    assert (course / "week1/feedback/Ann.html").is_file()

    run(assign)
    sheet = nbformat.read(course / "homework/student/homework.ipynb", 4)
    list_tasks(sheet)[0].starter.source = "prediction = 50, 1"
    with zipfile.ZipFile(course / "submissions.zip", "w") as archive:
        archive.writestr("bo_LATE_1_2_homework.ipynb", nbformat.writes(sheet))
        archive.writestr("Ann.ipynb", nbformat.writes(sheet))
        archive.writestr("Bo.ipynb", nbformat.writes(sheet))
    run(grade_homework)
    assert read_grades(course / "week2")["bo_1"]["total"] == "1"

    (course / "week2/marks.csv").write_text(*blocks("text"))
    (course / "gradebook.csv").write_text("Student,ID,Section,Homework (7)\nBo,1,A,\n")
    run(fill_in)
    assert [row["total"] for row in read_grades(course / "week2").values()] == ["6.5", "4", "1"]
    assert (course / "week2/upload/gradebook.csv").read_text().endswith("Bo,1,A,1\n")


def test_the_key_cell_can_be_recorded_and_names_its_mistake():
    (cell,) = [block for block in blocks("python") if "add_exercise" in block]
    use = """
from mlcourse.exercises import check
from mlcourse.teaching.checks import recorded, recording
add_exercise(recorded.rebuild(recorded.for_students(recording.record(added))))
print(check("share_wrong", lambda y, predicted: (y == predicted).mean()))"""
    program = cell.replace("add_exercise(", "added = (") + use
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "Cause: This is the accuracy." in said


def test_the_projects_marks_add_up():
    guide = PAGE.partition("## Mark the project")[2]
    total = sum(map(int, re.findall(r"(?m)^\| \w+ \| (\d+) \|", guide)))
    assert f"That makes {total}." in guide
