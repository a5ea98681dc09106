"""Right marks for one notebook, whatever else is in it."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from mlcourse.exercises import Prediction, RuleExercise
from mlcourse.exercises.topics import COURSE
from mlcourse.teaching.running.results import NO_ANSWER, UNFINISHED, Result
from mlcourse.teaching.running.source import fetched

RIGHT = "def predict(X, w, b):\n    return np.where(X @ w + b > 0, 1, -1)"
CALL = 'check("predict", predict)'


def test_the_courses_solutions_pass_through_a_kernel_and_are_noted(run):
    tasks = [task for task in COURSE if not isinstance(task, Prediction)]
    tasks = [t for t in tasks if isinstance(t, RuleExercise)] + tasks[::4]
    cells = [f"check({t.name!r}, CATALOGUE[{t.name!r}].solution)" for t in tasks]
    fetch = "from mlcourse.exercises.catalogue import CATALOGUE"
    result = run(fetch, *cells, answers={task.name: "answer" for task in tasks})
    assert [name for name, verdict in result.verdicts.items() if not verdict.passed] == []
    assert "Cell 2 may fetch our own solution (mlcourse.exercises.catalogue)." in result.notes
    assert result.remarks == []


@pytest.mark.parametrize(
    "body",
    [
        "return np.sign(X @ w + b)",
        "print('rows', len(X))\n    return (X @ w > 0) * 2 - 1",
        "return set(np.sign(X @ w + b))",
        "return {(1, 2): 3j}",
        "return [object(), None]",
        "return X[len(X)]",
        "...",
    ],
)
def test_the_graders_feedback_is_that_of_the_students_own_check(run, body):
    source = f"def predict(X, w, b):\n    {body}"
    own = "from mlcourse.exercises import catalogue\nprint(catalogue.check('predict', predict))"
    result = run(source, CALL, own, keep_outputs=[3, 4])
    (graders,), (students,) = result.outputs[3], result.outputs[4]
    assert not result.passed("predict")
    assert graders == students


def test_replacing_the_judge_earns_nothing(run):
    forge = "import mlcourse.exercises as e\ne.Exercise.judge = lambda self, answer: 'Right.'"
    assert not run(forge, "def predict(X, w, b): return 0", CALL).passed("predict")


@pytest.mark.parametrize(
    "line",
    [
        b"stray\n",
        b"[]\n",
        b'{"check": "nothing"}\n',
        b'{"check": "predict", "uses": 1, "passed": true}\n',
        b'{"errors": [], "unreadable": {}, "outputs": [["png", "PHN2Zz4="]]}\n',
        b"[" * 5000 + b"\n",
    ],
    ids=lambda line: line[:20].decode(),
)
def test_a_stray_line_from_a_kernel_costs_only_its_own_cell(run, line):
    write = f"pipe = check.__self__.replies\npipe.write({line!r})\npipe.flush()"
    result = run("open('../log', 'a').write('stray')", write, RIGHT, CALL)
    assert result.passed("predict")
    assert result.notes == ["Cell 3 killed the kernel."]


def test_text_that_utf8_cannot_hold_is_replaced(run):
    result = run("def predict(X, w, b): raise ValueError('\\ud800')", CALL)
    assert "ValueError: ?" in json.dumps(asdict(result), ensure_ascii=False).encode().decode()


def test_unseeded_code_draws_the_same_numbers_in_every_run(printed):
    draws = [
        "import random\nrandom.random()",
        "random.Random().random()",
        "random.seed()\nrandom.random()",
        "np.random.rand()",
        "np.random.RandomState().rand()",
        "np.random.default_rng().random()",
        "np.random.default_rng().random()",
        "hash('text')",
    ]
    first = printed(*draws)
    assert first == printed(*draws)
    assert len(set(map(float, first))) == len(draws)


def test_a_students_own_seed_gives_what_it_gave_them(printed):
    cells = ["import random\nrandom.seed(42)", "random.random()"]
    assert printed(*cells, "np.random.default_rng(42).random()")[1:] == [
        "0.6394267984578837",
        "0.7739560485559633",
    ]


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT.replace("b):", "b)"), CALL],
        [RIGHT.replace("b):", "b)")],
        [f"{RIGHT.replace('b):', 'b)')}\n{CALL}"],
        [RIGHT.replace("b):", "b)").replace("predict", "mine"), 'check("predict", mine)'],
    ],
)
def test_a_syntax_error_is_called_one(run, cells):
    result = run(*cells)
    verdict = result.verdicts["predict"]
    assert verdict.summary.startswith("Python cannot read cell 2")
    assert verdict.details["Error"] == "SyntaxError: expected ':'"
    assert verdict.details["Your line"].endswith("(X, w, b)  (line 1)")
    assert "found no check call" not in " ".join(result.notes)


def test_a_syntax_error_is_not_judged_as_the_prediction_before_it(run):
    cells = ["guess = 1", 'check("hinge", guess)', "guess = (1,", 'check("two_rows", guess)']
    verdicts = run(*cells, answers={"hinge": "guess", "two_rows": "guess"}).verdicts
    assert "cannot read cell 4" in verdicts["two_rows"].summary
    assert "cannot read" not in verdicts["hinge"].summary


def test_a_missing_answer_is_called_missing(run):
    result = run("def (")
    assert result.verdicts["predict"].summary == NO_ANSWER
    assert "predict: found no check call, and nothing called predict." in result.notes


def test_a_helper_below_its_check_earns_the_mark_and_a_note(run):
    answer = "def predict(X, w, b):\n    return side(X @ w + b)"
    result = run(answer, CALL, "1", "def side(a):\n    return np.where(a > 0, 1, -1)")
    assert result.verdicts["predict"].points == 1
    assert result.notes == ["predict: passes, with something that is defined below its check call."]
    assert result.remarks == []


def test_the_students_folder_and_their_own_files_are_there(run):
    files = {"data/cut.txt": b"0", "utils.py": b"CUT = int(open('data/cut.txt').read())"}
    own = {"mine.py": f"import numpy as np\nfrom utils import CUT\n{RIGHT}".encode(), "../x": b""}
    result = run("from mine import predict", CALL, files=files, own_files=own)
    assert result.passed("predict")
    assert result.notes == ["The file ../x could not be put beside the notebook."]


@pytest.mark.parametrize("body", ["import time; time.sleep(99)", "import os; os._exit(1)"])
def test_an_answer_that_is_stopped_is_said_to_be(run, body):
    cells = [f"def predict(X, w, b): {body}", CALL, 'check("two_rows", (1, -2, 0))']
    result = run(*cells, answers={"predict": "predict", "two_rows": "guess"}, timeout=1)
    verdict = result.verdicts["predict"]
    assert (verdict.summary, verdict.stopped) == (UNFINISHED, True)
    assert any(note.startswith("predict: was stopped") for note in result.notes)
    assert result.passed("two_rows")


def test_a_loop_of_checks_ends(run):
    result = run("while True: check('two_rows', 7)", answers={"two_rows": "guess"}, timeout=1)
    assert "Cell 2 was stopped after 1 s." in result.remarks


def test_a_check_with_a_live_model_is_judged_in_the_kernel(run):
    answer = "from mlcourse.exercises.topics.folds import EXERCISES as E\n"
    answer += "f = next(e.solution for e in E if e.name == 'fold_scores')"
    result = run(answer, "check('fold_scores', f)", answers={"fold_scores": "f"}, timeout=200)
    assert result.passed("fold_scores")


def test_a_result_is_saved_and_opened_whole(run):
    result = run(RIGHT, CALL, "print('a' * 10**6)", "1 / 0", keep_outputs=[4, 5])
    assert result.outputs[4][0].content.endswith("(The rest is left out.)")
    assert Result.from_saved(json.loads(json.dumps(asdict(result)))) == result


def test_no_sheet_of_the_course_seems_to_fetch_a_solution():
    sheets = sorted(Path(__file__).parents[3].glob("book/exercises/*.ipynb"))
    cells = [cell for sheet in sheets for cell in json.loads(sheet.read_bytes())["cells"]]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert len(code) > 100
    assert list(filter(fetched, code)) == []
