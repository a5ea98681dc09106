"""When pytest runs the notebooks, a claim that no longer holds is a failure."""

import os

os.environ["MLCOURSE_STRICT"] = "1"
# The tests run side by side, and on tables this small a second thread only gets in the way.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

collect_ignore = ["_ext"]  # The site's extension is tested in tests/coursesite.


def pytest_ignore_collect(collection_path):
    """Leave out the exercise sheets that a student has worked in: a wrong answer is no fault."""
    if collection_path.parent.name == "exercises" and collection_path.suffix == ".ipynb":
        from mlcourse.teaching.sheets.course import is_untouched

        return None if is_untouched(collection_path) else True
    return None
