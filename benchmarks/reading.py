"""Time a study's reading of files beside ``pd.read_csv``, and its refusal of a file too large.

Run it with ``python benchmarks/reading.py``. Times are processor time, the best of three.
It exits with an error if a goal is missed.
"""

import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from mlcourse.study.reading import Request, read_table

MOST_TIMES_SLOWER = 3
LONGEST_WIDE_SECONDS = 3
LONGEST_REFUSAL_SECONDS = 1


def seconds(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def make_table(n_rows, n_numbers, n_categories=0):
    rng = np.random.default_rng(0)
    columns = {"label": rng.choice(["yes", "no"], n_rows)}
    for i in range(n_numbers):
        values = rng.normal(50, 10, n_rows).round(2)
        columns[f"number {i}"] = np.where(rng.random(n_rows) < 0.02, np.nan, values)
    for i in range(n_categories):
        columns[f"category {i}"] = rng.choice(["north", "south", "east", "west"], n_rows)
    return pd.DataFrame(columns)


def long_files():
    """Return tables of 100,000 rows by 30 columns, with the way each is saved."""
    numbers = make_table(100_000, 29)
    mixed = make_table(100_000, 19, 10)
    with_id = make_table(100_000, 22, 5)
    with_id["id"] = [f"C{i:06}" for i in range(len(with_id))]
    with_id["day"] = pd.date_range("2020-01-01", periods=len(with_id), freq="15min").date
    return {
        "numbers": (numbers, {}),
        "semicolons and decimal commas": (numbers, {"sep": ";", "decimal": ","}),
        "ten categories": (mixed, {}),
        "an ID and a date": (with_id, {}),
    }


def time_long_files(path):
    met = True
    for name, (table, how) in long_files().items():
        table.to_csv(path, index=False, **how)
        theirs = seconds(partial(pd.read_csv, path, **how))
        ours = seconds(partial(read_table, path, Request("label")))
        print(f"100,000 x 30, {name}: {ours:.2f} s, {ours / theirs:.1f} times read_csv")
        met &= ours <= MOST_TIMES_SLOWER * theirs
    return met


def time_wide_file(path):
    make_table(100, 2000).to_csv(path, index=False)
    ours = seconds(partial(read_table, path, Request("label")))
    print(f"100 x 2,000: {ours:.2f} s")
    return ours <= LONGEST_WIDE_SECONDS


def be_refused(path):
    try:
        read_table(path, Request("label"))
    except ValueError as refusal:
        if "past the limit" in str(refusal):
            return
    sys.exit("The large file was not refused for its size.")


def time_refusal(path):
    table = make_table(1000, 29)
    rows = table.to_csv(index=False, header=False)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(table.head(0).to_csv(index=False))
        file.writelines([rows] * 1000)
    ours = seconds(partial(be_refused, path))
    tracemalloc.start()
    be_refused(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    size = path.stat().st_size
    print(f"1,000,000 x 30 ({size / 1e6:.0f} MB): refused in {ours:.2f} s and {peak / 1e6:.1f} MB")
    return ours <= LONGEST_REFUSAL_SECONDS and peak < size / 10


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        goals = [time_long_files(path), time_wide_file(path), time_refusal(path)]
    sys.exit(0 if all(goals) else "A goal was missed.")
