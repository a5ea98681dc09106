"""What the grader reads in a submission's code, without running it."""

import ast
import re

from mlcourse.teaching import tasks

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
#: The ways to our own solutions and recorded results. No sheet takes any of them.
FETCHING = re.compile(
    r"mlcourse\.(?:exercises\.(?:catalogue|topics|practicals?)|teaching\.(?:checks|running))\b"
    r"|from mlcourse\.exercises import .*\b(?:catalogue|topics|practicals?)\b"
    r"|\b(?:CATALOGUE|COURSE)\[|\]\.(?:solution|output)\b"
    r"|(?:open|Path|load|read_json)\(.{0,200}\.checks\.json"
)


def statements(source: str) -> list[ast.stmt]:
    """Parse a cell. One that is not Python, or is nested too deeply for it, counts as empty."""
    try:
        body = tasks.parse(source).body
        ast.unparse(ast.Module(body, []))
    except Exception:  # The kernel says what is wrong with it.
        return []
    return body


def check_calls(source: str) -> list[tuple[str, str]]:
    """List the check's name and the answer's code for each call of ``check`` in a cell."""
    return tasks.check_calls(source) if statements(source) else []


def words(code: str) -> set[str]:
    """Return the names that occur in some code."""
    return set(re.findall(r"\w+", code))


def defines(source: str, name: str) -> bool:
    """Say whether a cell seems to define a name. The cell need not be valid Python."""
    name = re.escape(name)
    return bool(re.search(rf"(?m)^[ \t]*(?:(?:def|class) +{name}\b|{name} *=(?!=))", source))


def only_definitions(source: str) -> str:
    """Return what may safely run again of a cell that hung, or ended its kernel."""
    kept = [ast.unparse(node) for node in statements(source) if isinstance(node, DEFINITIONS)]
    return "" if "\n".join(kept) == source else "\n".join(kept)


def fetched(source: str) -> str:
    """Return the code with which a cell reaches for our solutions, if it does."""
    code = "\n".join(map(ast.unparse, statements(source)))  # which leaves the comments out
    match = FETCHING.search(code)
    return match[0] if match else ""
