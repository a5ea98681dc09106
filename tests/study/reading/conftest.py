import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading import Request, read_table


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file, and return its path."""

    def write(contents, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write


@pytest.fixture
def file_with(write):
    """Write a file with these cells in the column "x", and a label "y" that alternates."""

    def file_with(cells, separator=";"):
        lines = [f'"{cell}"{separator}{"ab"[row % 2]}\n' for row, cell in enumerate(cells)]
        return write(f"x{separator}y\n" + "".join(lines))

    return file_with


@pytest.fixture
def read():
    return lambda source, label="y", **plan: read_table(source, Request(label, **plan))


@pytest.fixture
def students():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "hours": rng.normal(10, 3, 200).round(1),
            "town": rng.choice(["Ayr", "Bath", "Cork"], 200),
            "y": rng.choice(["pass", "fail"], 200),
        }
    )
