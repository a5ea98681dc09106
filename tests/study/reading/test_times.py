"""Dates in their usual spellings give the same order."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

pytestmark = pytest.mark.filterwarnings("error")
MINUTES = np.random.default_rng(0).integers(0, 700 * 24 * 60, 80)
MOMENTS = pd.Timestamp("2023-06-01") + pd.to_timedelta(MINUTES, unit="min")


@pytest.fixture
def read_time(read, write):
    def read_time(cells, as_file=True):
        rows = np.arange(len(cells))
        frame = pd.DataFrame({"t": cells, "x": rows % 3, "y": rows % 2})
        return read(write(frame.to_csv(index=False, sep=";")) if as_file else frame, time="t")

    return read_time


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"),
        *("%d-%m-%Y", "%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%d%b%Y"),
        *("%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%Y-%m", "%b %Y"),
    ],
)
def test_a_spelling_gives_the_dates(read_time, spelling):
    cells = MOMENTS.strftime(spelling)
    expected = pd.to_datetime(cells, format=spelling)
    table = read_time(cells)
    assert table.time_values.tolist() == expected.tolist()
    assert table.times.tolist() == (rankdata(expected, method="min") - 1).tolist()
    assert not table.time_looks_like_dates


def test_with_points_the_day_comes_first(read_time):
    assert read_time(["04.12.2024", "05.01.2024"]).times.tolist() == [1, 0]


def test_offsets_count(read_time):
    assert read_time(["2024-03-01T10:00+05:00", "2024-03-01T08:00+00:00"]).times.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["03/04/2024", "05/04/2024"], "'03/04/2024', which may be 03 April 2024 or 04 March 2024"),
        (["13/04/2024", "04/14/2024"], "'04/14/2024', which is no date spelt as its others"),
        (["2024-02-28", "2024-02-30"], "'2024-02-30'"),
        (["spring", "autumn"], "'spring', whose order is unclear"),
        (["2024-02-28", None], "'t' has a gap in 1 rows"),
    ],
)
def test_what_the_column_cannot_settle_is_refused(read_time, cells, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(cells)


@pytest.mark.parametrize("as_file", [True, False])
@pytest.mark.parametrize(
    ("numbers", "suspect"),
    [
        ([4122024, 25012025], True),
        ([12042024, 1252025], True),
        ([12.2024, 1.2025, 10.2020], True),
        ([41224, 250125], True),
        ([20241204, 20250125], False),
        ([201112, 201201], False),
        ([2023, 2024], False),
        ([45292, 45630], False),
        ([0.5, 1.5], False),
        ([1_733_270_400, 1_737_763_200], False),
    ],
)
def test_numbers_that_look_like_dates_are_marked(read_time, numbers, suspect, as_file):
    assert read_time(numbers, as_file).time_looks_like_dates == suspect


@pytest.mark.parametrize(
    "cells",
    [
        MOMENTS[:3].sort_values().tz_localize("Asia/Tokyo"),
        MOMENTS[:3].sort_values().date,
        pd.period_range("2024Q1", periods=3, freq="Q"),
        pd.to_timedelta([1, 2, 3], unit="D"),
        pd.Categorical(["spring", "summer", "autumn"], ["spring", "summer", "autumn"], True),
        [2**60, 2**60 + 1, 2**60 + 2],
    ],
)
def test_a_dataframes_own_order_is_kept(read_time, cells):
    assert read_time(cells[::-1], as_file=False).times.tolist() == [2, 1, 0]
