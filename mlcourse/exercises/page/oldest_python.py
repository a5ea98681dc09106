"""Hold a reader's code to the oldest Python that may grade it. The page's own is newer."""

import ast
import io
import tokenize
from typing import Any

OLDEST = (3, 11)
NEWER_FUNCTIONS = {"itertools.batched", "math.fma", "math.sumprod"}
IN_BRACES = (
    "Between the { } of an f-string, use the other kind of quotes, and no backslash, comment or "
    "line break"
)


class TooNew(SyntaxError):
    """Code that the page's Python can run, and the oldest one cannot."""

    def __init__(self, reason: str, line: int | None) -> None:
        super().__init__(reason)
        self.lineno = line


def parse(code: str, file: str) -> ast.Module:
    """Read the code. Raise SyntaxError if no Python can, and `TooNew` if the oldest cannot."""
    tree = ast.parse(code, file)
    try:
        ast.parse(code, file, feature_version=OLDEST)
    except SyntaxError as error:
        raise TooNew(error.msg, error.lineno) from None
    require_old_f_strings(code)
    return tree


def require_old_f_strings(code: str) -> None:
    """Refuse what Python 3.12 allowed in an f-string's braces, which `feature_version` lets by."""
    open_quotes: list[str] = []  # of each f-string that has begun and not ended
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            open_quotes.pop()
            continue
        # An f-string's own text lies only in the braces of those around it.
        around = open_quotes[:-1] if kind == "FSTRING_MIDDLE" else open_quotes
        for quotes in around:
            ends_the_string = quotes in token.string or (kind == "NL" and len(quotes) == 1)
            if ends_the_string or kind == "COMMENT" or "\\" in token.string:
                raise TooNew(IN_BRACES, token.start[0])
        if kind == "FSTRING_START":
            open_quotes.append(token.string.lstrip("fFrR"))


def require_old_functions(statement: ast.stmt) -> None:
    """Refuse the newer functions of Python's library that would suit an exercise."""
    for node in ast.walk(statement):
        used = []
        if isinstance(node, ast.ImportFrom):
            used = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute):
            used = [ast.unparse(node)]
        for name in NEWER_FUNCTIONS.intersection(used):
            raise TooNew(f"Do without {name}", getattr(node, "lineno", None))


def evaluate_annotations(statement: ast.stmt, file: str, names: dict[str, Any]) -> None:
    """Work out a function's annotations, as every Python before 3.14 does when it is defined."""
    if not isinstance(statement, ast.FunctionDef):
        return
    parameters = [node for node in ast.walk(statement.args) if isinstance(node, ast.arg)]
    annotations = [parameter.annotation for parameter in parameters] + [statement.returns]
    for annotation in filter(None, annotations):
        eval(compile(ast.Expression(annotation), file, "eval"), names)
