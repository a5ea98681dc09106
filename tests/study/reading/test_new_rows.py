"""Rows to predict, and rows to test on, are read as the table was."""

import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading import Recipe, read_features, read_test_table

pytestmark = pytest.mark.filterwarnings("error")
GERMAN = "mass;bill;zone;y\n3.750;39,1;01;a\n950;-999;02;b\n"


@pytest.mark.parametrize(
    "text", ["mass;bill;zone\n4.100;-999;01\n", "Zone,BILL,mass,more\n01,-999.0,4100.0,x\n"]
)
def test_a_new_file_is_read_as_the_table_was_unless_it_clearly_differs(read, write, text):
    recipe = read(write(GERMAN), gaps=[-999]).recipe
    expected = pd.DataFrame({"mass": [4100.0], "bill": np.nan, "zone": "01"})
    found = read_features(write(text), recipe)
    pd.testing.assert_frame_equal(found, expected.astype({"zone": object}))


def test_a_file_of_one_column_is_read(read, write):
    recipe = read(write(GERMAN), numbers="bill").recipe
    assert read_features(write("bill\n39,5\n40\n"), recipe)["bill"].tolist() == [39.5, 40]


def test_every_missing_column_is_named(read, students):
    with pytest.raises(ValueError, match="(?s)No column 'hours'.*No column 'town'"):
        read_features(students[["y"]], read(students).recipe)


def test_another_unit_is_refused(read, file_with):
    recipe = read(file_with(["70 kg", "80 kg"])).recipe
    assert read_features(file_with(["75"]), recipe)["x"].tolist() == [75]
    with pytest.raises(ValueError, match="is in 'lb', but the training rows were in 'kg'"):
        read_features(file_with(["165 lb"]), recipe)


def test_a_model_of_version_1_keeps_the_question_mark_that_it_learned():
    found = read_features(pd.DataFrame({0: [1, 2], 1: ["?", "A"]}), Recipe.of_lists([0], [1], True))
    assert found.to_dict("list") == {"0": [1, 2], "1": ["?", "a"]}


def test_a_test_table_gets_the_tables_classes_and_spellings(read, write, students):
    table = read(students.assign(who=[f"P{row // 4}" for row in range(200)]), groups="who")
    test = read_test_table(
        write("y;town;hours;who\nPASS;ayr;1,5;p3\n;Ayr;2;Q\npass;Rome;;Q\n"), table
    )
    assert test.y.tolist() == [1, 1]
    assert test.class_names == ["fail", "pass"]
    assert test.features["town"].tolist() == ["Ayr", "Rome"]
    assert test.group_values.tolist() == ["P3", "Q"]
    assert test.positions.tolist() == [0, 2]


def test_an_unknown_class_is_refused(read, students):
    with pytest.raises(ValueError, match="test=.*'merit'.*only the classes 'fail', 'pass'"):
        read_test_table(students.assign(y="merit"), read(students))


def test_the_table_settles_the_test_tables_dates(read, write):
    table = read(write("t,x,y\n01/25/2024,1,a\n02/01/2024,2,b\n"), time="t")
    test = read_test_table(write("t,x,y\n03/04/2024,1,a\n"), table)
    assert test.time_values.tolist() == [pd.Timestamp("2024-03-04")]


@pytest.mark.parametrize("note", ["Source: the school", "Source: the school,,", "\n* estimated"])
@pytest.mark.parametrize("first", ["name", "town"])
def test_a_footnote_gets_no_prediction(read, write, students, first, note):
    rows = students[:3].assign(name=["Ann", "Bo", "Cy"])[["name", "town", "hours"]]
    text = rows.set_index(first).to_csv()
    recipe = read(students).recipe
    with pytest.raises(ValueError, match="last row.*If that is a note, delete it"):
        read_features(write(f"{text}{note}\n"), recipe)


@pytest.mark.parametrize("last_row", ["Ayr,", ",7"])
def test_a_last_row_with_one_value_is_no_footnote(read, write, students, last_row):
    path = write(f"town,hours\nAyr,9\n{last_row}\n")
    assert len(read_features(path, read(students).recipe)) == 2


@pytest.mark.parametrize("cell", ["lots", "2024-12-31", "inf", "4 h"])
def test_rows_to_predict_get_no_advice_that_only_a_study_can_take(read, students, cell):
    rows = pd.DataFrame({"hours": ["3", cell], "town": "Ayr"})
    with pytest.raises(ValueError, match="'hours'.*empty") as refusal:
        read_features(rows, read(students).recipe)
    assert "=" not in str(refusal.value) and "categories" not in str(refusal.value)
