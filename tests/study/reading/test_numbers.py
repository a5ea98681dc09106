"""What a column of numbers means, and why one is refused."""

import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading.text_files import FIRST_ROWS

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.250", "0.5"], [1.25, 0.5]),
        (["1.250", "0,5"], [1250, 0.5]),
        (["1,250", "0.5"], [1250, 0.5]),
        (["1.250", "1.250.000"], [1250, 1_250_000]),
        (["1.2500", "2.750"], [1.25, 2.75]),
        (["1'250.5", "1,25,000", "−3", "+.5", "1E3"], [1250.5, 125_000, -3, 0.5, 1000]),
        (["12.6%", "3 %"], [12.6, 3]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["4,5 kg", "7 kg"], [4.5, 7]),
        (["TRUE", "false"], [1, 0]),
        (["1", " ", "?", "NA", "n/a", "-", ".", "None", "#DIV/0!"], [1] + [np.nan] * 8),
    ],
)
def test_cells_give_these_numbers(read, file_with, cells, expected):
    np.testing.assert_array_equal(read(file_with(cells), numbers="x").features["x"], expected)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1.250", "2.750"], "'x' holds '1.250'.*whether that is 1250.*1.2500"),
        (["1,250", "950"], "'x' holds '1,250'.*whether that is 1250"),
        (["1.5", "2,5"], "mixes decimal points, as in '1.5', with decimal commas, as in '2,5'"),
        (["1.658", "2.750", "", "lost"], r"such as 'lost', where.*gaps=\{'x': \['lost'\]\}"),
        (["3750", "4 kg"], "a unit in some cells, such as '4 kg'"),
        (["04.12.2024", "05.12.2024"], "holds dates.*time='x'"),
        (["Ayr", "Bath", "Cork", "Derry"], "holds text, such as 'Ayr'. List it under categories"),
        (["1", "inf"], "infinite value"),
        (["", "?"], "'x' is empty"),
    ],
)
def test_a_refusal_names_the_true_cause(read, file_with, cells, cause):
    with pytest.raises(ValueError, match=cause):
        read(file_with(cells), numbers="x")


def test_commas_between_cells_mean_decimal_points(read, file_with):
    assert read(file_with(["1.251", "2.750"], ",")).features["x"].tolist() == [1.251, 2.75]
    assert read(file_with(["1,251", "950"], ",")).features["x"].tolist() == [1251, 950]


@pytest.mark.parametrize("n_small", [2, FIRST_ROWS + 10])
def test_thousands_among_hundreds_are_never_taken_for_decimals(read, file_with, n_small):
    with pytest.raises(ValueError, match="holds '1.250'"):
        read(file_with(["870", "950"] * n_small + ["1.250"], ","))


def test_a_category_does_not_show_the_decimal_mark(read, write):
    with pytest.raises(ValueError, match="holds '3.750'"):
        read(write("v;x;y\n1.10;3.750;a\n1.2;4.100;b\n"), numbers="x", categories="v")


@pytest.mark.parametrize(("last", "value"), [("n/a", np.nan), ("1,250.5", 1250.5), ("2.5", 2.5)])
def test_a_surprise_far_down_a_file_is_read(read, file_with, last, value):
    table = read(file_with(["1", "2"] * FIRST_ROWS + [last], ","))
    np.testing.assert_array_equal(table.features["x"][-2:], [2, value])


@pytest.mark.parametrize("n_rows", [50, FIRST_ROWS + 50])
@pytest.mark.parametrize("how", [{}, {"sep": ";", "decimal": ","}])
def test_random_numbers_are_read_exactly_as_read_csv_reads_them(read, write, n_rows, how):
    rng = np.random.default_rng(n_rows)
    values = rng.normal(size=(n_rows, 12)) * 10.0 ** np.arange(-6, 18, 2)
    values[rng.random(values.shape) < 0.1] = np.nan
    frame = pd.DataFrame(values, columns=list("abcdefghijkl"))
    path = write(frame.assign(y=rng.integers(2, size=n_rows)).to_csv(index=False, **how))
    ours = read(path, numbers=list(frame)).features
    np.testing.assert_array_equal(ours, pd.read_csv(path, **how)[list(frame)])


def test_in_a_dataframe_only_text_can_be_unclear(read):
    frame = pd.DataFrame({"x": [1.251, " ", "7"], "y": list("aba")})
    np.testing.assert_array_equal(read(frame, numbers="x").features["x"], [1.251, np.nan, 7])
    with pytest.raises(ValueError, match="holds '3.750'"):
        read(frame.assign(x=["3.750", "4.100", "950"]), numbers="x")


def test_marks_for_gaps_apply_to_all_features_or_to_one(read):
    frame = pd.DataFrame({"a": [0, -999, 2.0], "b": ["0", "-999.0", "Lost"], "y": [0, 1, 0]})
    before = frame.copy()
    plan = {"numbers": "a", "categories": "b"}
    everywhere = read(frame, **plan, gaps=[-999, 0])
    assert everywhere.features["a"].isna().tolist() == [True, True, False]
    assert everywhere.y.tolist() == [0, 1, 0]
    assert everywhere.features["b"].tolist() == ["", "", "Lost"]
    assert read(frame, numbers="b", gaps="lost").features["b"].isna().sum() == 1
    in_one = read(frame, **plan, gaps={"A": 0})
    assert in_one.features["a"].isna().tolist() == [True, False, False]
    assert in_one.features["b"].tolist() == ["0", "-999.0", "Lost"]
    pd.testing.assert_frame_equal(frame, before)
