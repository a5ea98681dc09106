import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlcourse.teaching import list_tasks, make_sheet
from mlcourse.teaching.sheets.course import is_untouched, write_exercises
from mlcourse.teaching.written import written_tasks

BOOK = Path(__file__).parents[3] / "book"
NAME = "01_perceptron.ipynb"


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def sources(*cells):
    sheet = make_sheet(new_notebook(cells=list(cells)))
    nbformat.validate(sheet)
    return [cell.source for cell in sheet.cells]


def test_a_blank_starter_keeps_only_what_is_checked():
    answer = 'def secret(): return 1\n@cache\ndef f(x, k=2):\n    "Use secret."\n    return 1'
    calls = 'check("f", f)\nprint(check(name="g", answer=g))'
    assert sources(code(answer, "answer"), code("g, h = 61, 62", "Answer"), code(calls)) == [
        "def f(x, k=2):\n    # Your code goes here.\n    ...\n\n\ng = ...",
        calls,
    ]


def test_a_blank_class_keeps_its_public_methods():
    answer = "class Mean(Base):\n  k = 7\n  def fit(self, X): self._add()\n  def _add(self): 1"
    blank = sources(code(answer, "answer"), code('check("mean", Mean)'))[0]
    assert blank.splitlines() == [
        "class Mean(Base):",
        "    def fit(self, X):",
        "        # Your code goes here.",
        "        ...",
    ]


@pytest.mark.parametrize(
    "cell",
    [
        *(code("1", tag) for tag in ("answers", "Solution", "solutions", "anwser", "model-answer")),
        code("1", "answer points=3"),
        code("1", "keys"),
        code("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"),
        code("# BEGIN SOLUTION\n1", "starter"),
        code("x = 1  # SOLUTION"),
        new_markdown_cell("=== BEGIN MARK SCHEME ==="),
        new_markdown_cell("Because.", metadata={"nbgrader": {"solution": True}}),
    ],
)
def test_an_answer_that_is_marked_in_another_way_is_refused(cell):
    with pytest.raises(ValueError, match="Cell 2 of the master .* students would get all of it"):
        sources(code("1", "hide-input", "slide"), cell)


def test_a_marked_answer_with_our_tag_is_simply_left_out():
    assert sources(code("### BEGIN SOLUTION\n1", "answer", "solution")) == [
        "# Your code goes here."
    ]


@pytest.mark.parametrize("tag", ["points:3", "points=three", "3 points", "point=3", "points=-1"])
def test_misspelled_points_are_refused(tag):
    with pytest.raises(ValueError, match="such as points=3"):
        sources(code("1", "answer", tag))


@pytest.mark.parametrize("starters", [[], [code("x = 1", "starter")]])
def test_the_points_of_an_answer_reach_the_sheet(starters):
    cells = [*starters, code("1", "answer", "points=2"), code("2", "answer", "Points = 0.5")]
    [task] = written_tasks(make_sheet(new_notebook(cells=cells)))
    assert task.points == 2.5


@pytest.mark.parametrize("order", [1, -1])
def test_a_starter_on_either_side_stands_for_the_answer(order):
    assert sources(*[code("bug", "starter"), code("mended", "answer")][::order]) == ["bug"]


def test_open_answers_leave_room_and_private_cells_leave_nothing():
    words = new_markdown_cell("Because.", metadata={"tags": ["answer"]})
    private = [code("1", "key"), code("2", "explanation"), code("3", "starter", "key")]
    assert sources(code("x = 1", "answer"), words, *private[:2]) == [
        "# Your code goes here.",
        "*Your answer goes here.*",
    ]
    assert "3" not in sources(private[2])


def test_no_trace_of_a_run_reaches_the_sheet_and_the_master_stays_as_it_was():
    shown = new_code_cell("f(1)", execution_count=3, outputs=[new_output("stream", text="SECRET")])
    shown.metadata.outputId = "SECRET"
    master = new_notebook(cells=[shown], metadata={"widgets": {"state": "SECRET"}})
    before = deepcopy(master)
    assert "SECRET" not in nbformat.writes(make_sheet(master))
    assert master == before


def test_tasks_come_with_their_starters():
    sheet = make_sheet(nbformat.read(BOOK / "solutions" / NAME, 4))
    assert [(t.name, t.answer, t.starter.source.split("\n")[0]) for t in list_tasks(sheet)] == [
        ("two_rows", "prediction", "prediction = ..."),
        ("perceptron", "my_perceptron", "def my_perceptron(X, y, epochs):"),
        ("predict", "predict", "def predict(X, w, b):"),
    ]


def test_checks_are_found_beside_magics_and_not_in_comments():
    cells = [code('%matplotlib inline\ncheck("a", f)  # check("b", g)'), code("def (")]
    assert [task.name for task in list_tasks(new_notebook(cells=cells))] == ["a"]


@pytest.fixture
def book(tmp_path):
    for folder in ("solutions", "exercises"):
        (tmp_path / folder).mkdir()
    shutil.copy(BOOK / "solutions" / NAME, tmp_path / "solutions")
    write_exercises(tmp_path)
    return tmp_path


def change(path, **fields):
    notebook = nbformat.read(path, 4)
    notebook.cells[1].update(fields)
    nbformat.write(notebook, path)


def test_an_untouched_sheet_follows_its_solutions(book):
    assert write_exercises(book) == {}
    for source in ("import os", "import sys"):
        change(book / "solutions" / NAME, source=source)
        write_exercises(book)
        assert nbformat.read(book / "exercises" / NAME, 4).cells[1].source == source
        assert is_untouched(book / "exercises" / NAME)


@pytest.mark.parametrize(
    "work",
    [
        lambda path: change(path, source="1 / 0"),
        lambda path: change(path, outputs=[new_output("stream", text="ran")]),
        lambda path: path.write_text("{ half saved", encoding="utf-8"),
    ],
)
def test_a_students_work_is_never_overwritten(book, work):
    path = book / "exercises" / NAME
    work(path)
    before = path.read_bytes()
    change(book / "solutions" / NAME, source="import os")
    assert "kept" in write_exercises(book)[path]
    assert path.read_bytes() == before
    assert not is_untouched(path)
