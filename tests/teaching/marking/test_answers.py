"""A written answer is found however the student has treated the notebook."""

import base64
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlcourse.teaching.marking.answers import Piece, answer_cells, pieces_of
from mlcourse.teaching.written import written_tasks

BLANK = "*Your answer goes here.*"
SHEET = new_notebook(
    cells=[
        new_markdown_cell("## 1. Write it"),
        new_code_cell("f = ...", metadata={"tags": ["starter"]}),
        new_code_cell('check("f", f)'),
        new_markdown_cell("## 2. Explain: margins\n\n```python\n# no heading\n```"),
        new_markdown_cell(BLANK, metadata={"tags": ["starter", "points=2"]}),
        new_markdown_cell("And why not?"),
        new_markdown_cell(BLANK, metadata={"tags": ["starter", "points=0.5"]}),
        new_markdown_cell("## 3. Investigate\n\nDraw it."),
        new_code_cell("X = data()", metadata={"tags": ["starter"]}),
    ]
)
TASKS = written_tasks(SHEET)


def answers(notebook):
    found = answer_cells(notebook, SHEET, TASKS).values()
    return [[notebook.cells[number - 1].source for number in numbers] for numbers in found]


def test_tasks_without_a_check_get_names_and_points():
    assert [(task.name, task.points) for task in TASKS] == [
        ("2. Explain", 2),
        ("2. Explain (2)", 0.5),
        ("3. Investigate", 0),
    ]


def test_a_task_that_was_left_as_it_was_has_no_answer():
    notebook = deepcopy(SHEET)
    notebook.cells[1].source = "f = 1"
    notebook.cells.append(new_code_cell(""))
    assert answers(notebook) == [[], [], []]


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_new_cells_go_with_the_task_above_them(keeps_ids):
    notebook = deepcopy(SHEET)
    notebook.cells[3].source += "\n\nTyped into the question."
    notebook.cells[6] = new_markdown_cell("In a new cell.")
    notebook.cells += [new_code_cell("plot(X)"), new_markdown_cell("## My finding")]
    for cell in notebook.cells:
        cell.metadata = {}
        if not keeps_ids:
            del cell["id"]
    assert answers(notebook) == [
        [notebook.cells[3].source],
        ["In a new cell."],
        ["X = data()", "plot(X)", "## My finding"],
    ]


def test_outputs_become_text_and_pictures_and_never_html():
    svg = "<svg><script>1</script></svg>"
    cell = new_code_cell("show()")
    cell.outputs = [
        new_output("display_data", {"text/html": "<script>1</script>", "text/plain": "a table"}),
        new_output("display_data", {"image/png": 'QUJD" onerror="AAAAA'}),
        new_output("display_data", {"image/svg+xml": svg}),
    ]
    pasted = new_markdown_cell("![](data:image/png;base64,QUJD)")
    pasted.attachments = {"a.png": {"image/jpeg": "REVG"}}
    pieces = pieces_of(new_notebook(cells=[cell, pasted]), [1, 2], {})
    assert pieces[:2] == [Piece("code", "show()"), Piece("output", "a table")]
    assert '"' not in pieces[2].content
    assert [piece.content for piece in pieces[3:]] == [
        f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}",
        "![](see below)",
        "data:image/png;base64,QUJD",
        "data:image/jpeg;base64,REVG",
    ]


@pytest.mark.parametrize("outputs", [7, [7], [{}], [{"output_type": "stream", "text": 7}]])
def test_damaged_outputs_do_not_stop_the_page(outputs):
    notebook = new_notebook(cells=[new_code_cell("1")])
    notebook.cells[0].outputs = outputs
    assert "damaged" in pieces_of(notebook, [1], {})[-1].content
