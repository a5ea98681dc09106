"""Refuse a master in which something private would reach the students."""

import ast
import re
from difflib import get_close_matches

from nbformat import NotebookNode

from mlcourse.teaching.tasks import parse, tags

#: Cells with one of these tags never reach a student.
PRIVATE = {"answer", "explanation", "key"}
#: A tag that holds one of these words, or nearly, was meant to hide its cell.
SECRET_WORDS = ["answer", "explanation", "key", "solution"]
#: How nbgrader and otter-grader mark the private lines of a cell.
MARKER = re.compile(
    r"(?i:(?:#|===|<!--)[ #]*BEGIN[ _](?:SOLUTION|ANSWER|HIDDEN TESTS|MARK SCHEME))|# *SOLUTION\b"
)
DEFINERS = {"Exercise", "Mistake", "Prediction", "RuleExercise"}


def public_cells(master: NotebookNode) -> dict[int, NotebookNode]:
    """Return the cells that students would get, numbered from 1 among all the cells."""
    numbered = enumerate(master.cells, 1)
    return {number: cell for number, cell in numbered if not PRIVATE & set(tags(cell))}


def sign_of_an_answer(cell: NotebookNode) -> str:
    """Say what shows that a cell was meant to be private, or return an empty string."""
    for tag in tags(cell):
        words = re.findall(r"[a-z]+", tag)
        if any(get_close_matches(word, SECRET_WORDS, cutoff=0.82) for word in words):
            return f'has the tag "{tag}"'
    if marker := MARKER.search(cell.source):
        return f'holds "{marker[0]}"'
    if cell.metadata.get("nbgrader", {}).get("solution") and "starter" not in tags(cell):
        return "is marked as an answer for nbgrader"
    return ""


def refuse_marked_answers(master: NotebookNode) -> None:
    """Stop if an answer is marked in some other way than by our tags."""
    for number, cell in public_cells(master).items():
        if sign := sign_of_an_answer(cell):
            raise ValueError(
                f"Cell {number} of the master {sign}, and students would get all of it. Only the "
                "tags answer, key and explanation hide a cell. Give it one of them, exactly so "
                "spelled. If students should get the cell, remove that mark."
            )


def refuse_definitions(master: NotebookNode, private: list[str]) -> None:
    """Stop if a cell that students get defines an exercise, or holds any of the `private` code."""
    for number, cell in public_cells(master).items():
        if cell.cell_type != "code":
            continue
        is_starter = "starter" in tags(cell)  # It may plant a known bug.
        if gives_away(cell.source, [] if is_starter else private):
            raise ValueError(
                f"Cell {number} of the master defines an exercise, its solution or a mistake, and "
                "students would get it. Tag it key, or answer."
            )


def refuse_private_files(files: dict[str, bytes], private: list[str]) -> None:
    """Stop if a Python file that students get holds something private."""
    for name, content in files.items():
        if not name.endswith(".py"):
            continue
        code = content.decode(errors="replace").replace("\r\n", "\n")
        if gives_away(code, private) or MARKER.search(code):
            raise ValueError(
                f"The sheet uses {name}, so students would get it, and it holds an exercise, a "
                "solution or a mistake. Move those to a cell tagged key, or to another file."
            )


def gives_away(code: str, private: list[str]) -> bool:
    """Say whether some code defines an exercise, or holds any of the `private` code."""
    calls = [node.func for node in ast.walk(parse(code)) if isinstance(node, ast.Call)]
    called = {ast.unparse(call).split(".")[-1] for call in calls}
    return bool(DEFINERS & called) or any(secret in code for secret in private)
