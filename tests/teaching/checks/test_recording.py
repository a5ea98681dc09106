import json

import numpy as np
import pandas as pd
import pytest

from mlcourse.exercises import Exercise, Mistake, NotYet
from mlcourse.teaching import load_checks
from mlcourse.teaching.checks import recording
from mlcourse.teaching.checks.recorded import for_students, rebuild
from mlcourse.teaching.checks.recording import record
from mlcourse.teaching.checks.stored import decode, encode, load

CASES = [(n,) for n in range(1, 9)]


@pytest.fixture(autouse=True)
def leave_the_catalogue_alone(monkeypatch):
    monkeypatch.setattr(recording, "add_exercise", lambda exercise: None)


def again(value):
    return decode(json.loads(json.dumps(encode(value))))


@pytest.mark.parametrize(
    "value",
    [
        (1, 2.5, None, True, "é", [float("nan"), float("inf")], range(3), {1, 2}),
        {("a", 1): {"tuple": []}, 2: np.float32(0.1)},
        np.arange(6, dtype=np.int8).reshape(2, 3),
        np.empty((0, 3)),
        np.array(["no", "yes"]),
        np.array([None, "a", [1]], dtype=object),
        np.array(["2020-01-31"], dtype="datetime64[ns]"),
    ],
)
def test_a_value_comes_back_with_its_types(value):
    assert repr(again(value)) == repr(value)


def test_a_table_comes_back_whole():
    columns = {"x": [0.5, np.nan], "name": ["a", None], "n": pd.array([1, None], "Int64")}
    columns |= {"kind": pd.Categorical(["b", "b"], ["b", "a"])}
    table = pd.DataFrame(columns | {"day": pd.to_datetime(["2020-01-31", None])}, index=[7, 3])
    pd.testing.assert_frame_equal(again(table), table)


def cause(exercise, answer):
    with pytest.raises(NotYet) as caught:
        exercise.judge(answer)
    return caught.value.details.get("Cause")


def test_students_get_the_cases_that_tell_the_causes_apart_and_no_more():
    late = Mistake("Late.", "", lambda n: 0 if n == 7 else n * n)
    twin = Mistake("Twin.", "", lambda n: 0 if n in (6, 7) else n * n)
    whole = record(Exercise("square", lambda n: n * n, CASES + CASES[:1], "", [late, twin]))
    sheet = rebuild(for_students(whole))
    assert sheet.cases == [(1,), (2,), (3,), (4,), (6,), (7,)]
    assert [cause(sheet, m.imitation) for m in (late, twin)] == ["Late.", "Twin."]
    assert rebuild(whole).cases == CASES


@pytest.mark.parametrize(
    ("exercise", "message"),
    [
        (Exercise("few", abs, [(1,), (1,)], ""), "Add more cases"),
        (Exercise("bare", abs, [1, 2], ""), "each a tuple"),
        (Exercise("code", abs, [(abs,), (min,)], ""), "cannot be recorded"),
        (Exercise("fails", lambda n: 1 / (n - 2), CASES, ""), "stops on case 2"),
        (Exercise("same", abs, CASES, "", [Mistake("No abs.", "", int)]), "would get the mark"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_cannot_be_recorded_is_refused(exercise, message):
    with pytest.raises(ValueError, match=message):
        record(exercise)


def test_a_file_of_the_first_format_opens(tmp_path):
    (tmp_path / "f").write_text(
        '{"format": 1, "exercises": [{"name": "twice", "hint": "h", "parameters": ["x"], '
        '"returns": [], "cases": [{"tuple": [{"array": ["<i8", [2], [1, 3]]}]}], "results": '
        '[[2, 6]], "mistakes": [{"cause": "c", "hint": "h", "results": [[1, 9]]}]}]}'
    )
    exercise = rebuild(load(tmp_path / "f")["exercises"][0])
    assert exercise.judge(lambda x: 2 * x)
    assert cause(exercise, lambda x: x**2) == "c"


@pytest.mark.parametrize(
    ("text", "message"), [(None, "one folder"), ("{", "damaged"), ('{"format": 99}', "newer")]
)
def test_a_student_is_told_what_is_wrong_with_the_file_of_checks(tmp_path, text, message):
    if text:
        (tmp_path / "f").write_text(text)
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        load_checks(tmp_path / "f")
