"""A file or a DataFrame becomes a table of numbers, categories and times.

Start with ``steps.py``. It opens the source (``sheet.py``), gives each column a role
(``roles.py``), and reads it as that role asks (``numbers.py``, ``categories.py``, ``labels.py``,
``times.py``). Rows that arrive later are read by ``new_rows.py`` and checked by ``familiar.py``.
"""

from mlcourse.study.reading.column import as_text
from mlcourse.study.reading.familiar import (
    Familiar,
    describe_training,
    match_spellings,
    refuse_strange_rows,
)
from mlcourse.study.reading.identifiers import looks_like_id
from mlcourse.study.reading.labels import class_numbers
from mlcourse.study.reading.limits import MAX_CATEGORIES
from mlcourse.study.reading.new_rows import read_features, read_test_table
from mlcourse.study.reading.recipe import Recipe
from mlcourse.study.reading.request import Request
from mlcourse.study.reading.sheet import Source
from mlcourse.study.reading.spellings import plain_spelling
from mlcourse.study.reading.steps import read_table
from mlcourse.study.reading.table import Role, Table

__all__ = [
    "MAX_CATEGORIES",
    "Familiar",
    "Recipe",
    "Request",
    "Role",
    "Source",
    "Table",
    "as_text",
    "class_numbers",
    "describe_training",
    "looks_like_id",
    "match_spellings",
    "plain_spelling",
    "read_features",
    "read_table",
    "read_test_table",
    "refuse_strange_rows",
]
