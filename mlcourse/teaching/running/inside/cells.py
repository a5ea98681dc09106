"""Run a notebook's cells as IPython would, but go on past a statement that fails."""

import ast
import base64
import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from mlcourse.exercises.running.silence import Nowhere
from mlcourse.teaching.running.messages import MAX_ITEMS, MAX_PICTURE, MAX_TEXT, Message

MAX_PICTURES = 12
CUT = "\n(The rest is left out.)"


class Shown(io.TextIOBase):
    """Collects what one cell prints and draws, if that is wanted."""

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.outputs: list[list[str]] = []
        self.room, self.pictures = MAX_TEXT - len(CUT), 0

    def write(self, text: str) -> int:
        if self.wanted and text and self.room >= 0:
            kept = text if len(text) <= self.room else text[: self.room] + CUT
            self.room -= len(text)
            if not self.outputs or self.outputs[-1][0] != "text":
                self.outputs.append(["text", ""])
            self.outputs[-1][1] += kept
        return len(text)

    def publish(self, data: dict[str, Any], *arguments: Any, **settings: Any) -> None:
        """Take what ``display`` was given."""
        picture = data.get("image/png")
        if isinstance(picture, str):
            picture = base64.b64decode(picture)
        if picture:
            self.add_picture(picture)
        else:
            self.write(f"{data.get('text/markdown') or data.get('text/plain', '')}\n")

    def take_figures(self) -> None:
        """Draw and close every figure that matplotlib has open."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            try:
                for number in pyplot.get_fignums()[:MAX_PICTURES] if self.wanted else []:
                    file = io.BytesIO()
                    pyplot.figure(number).savefig(file, format="png", dpi=90, bbox_inches="tight")
                    self.add_picture(file.getvalue())
            finally:
                pyplot.close("all")

    def add_picture(self, picture: bytes) -> None:
        """Keep a PNG file, unless there are too many or it is too large."""
        text = base64.b64encode(picture).decode()
        fits = self.pictures < MAX_PICTURES and len(text) <= MAX_PICTURE
        if not fits or not picture.startswith(b"\x89PNG\r\n\x1a\n"):
            self.write("(A picture is left out.)\n")
        elif self.wanted:
            self.pictures += 1
            self.outputs.append(["png", text])


class Shell(InteractiveShell):
    """IPython, for its magics and its ``display``."""

    shown = Shown(wanted=False)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Leave the backend as it is, whatever ``%matplotlib`` asks for."""
        return None, "inline"

    def ask_exit(self) -> None:
        """Ignore ``exit()``."""

    def skip_commands(self) -> None:
        """Ignore ``!`` and ``%pip``, which could change the packages of all who come after."""
        for method in ("system", "getoutput"):
            setattr(self, method, lambda *arguments, **settings: None)

    def run_statements(self, source: str, keep: bool) -> Message:
        """Run a cell. Return its errors, and its outputs if they are to be kept."""
        self.shown = Shown(keep)
        setattr(self.display_pub, "publish", self.shown.publish)  # noqa: B010
        errors: list[str] = []
        unreadable = {}
        with redirect_stdout(self.shown), redirect_stderr(Nowhere()), self.builtin_trap:
            try:
                for code in self._compiled(source):
                    self._run(code, errors)
                with suppress(Exception):  # such as a formula in a title that cannot be drawn
                    self.shown.take_figures()
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                errors.append(last_line(error))
                unreadable = about_syntax(error)
            except KeyboardInterrupt as error:
                errors.append(last_line(error))
        errors = errors[:MAX_ITEMS]
        return {"errors": errors, "unreadable": unreadable, "outputs": self.shown.outputs}

    def _compiled(self, source: str) -> list[Any]:
        """Compile each statement alone. The value of the last is shown, as in a notebook."""
        text = self.transform_cell(source)
        self.execution_count += 1
        file = self.compile.cache(text, self.execution_count)
        statements = ast.parse(text, file).body
        codes = [self.compile(ast.Module([node], []), file, "exec") for node in statements]
        if statements and isinstance(statements[-1], ast.Expr) and not text.rstrip().endswith(";"):
            codes[-1] = self.compile(ast.Expression(statements[-1].value), file, "eval")
        return codes

    def _run(self, code: Any, errors: list[str]) -> None:
        try:
            value = eval(code, self.user_ns)
            if value is not None and self.shown.wanted and self.display_formatter:
                self.shown.publish(self.display_formatter.format(value)[0])
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            errors.append(last_line(error))
            self.shown.write(f"{errors[-1]}\n")


def new_shell() -> Shell:
    """Start IPython, with no history."""
    return Shell.instance(config=Config(HistoryManager={"enabled": False}))


def last_line(error: BaseException) -> str:
    """Name an error as Python does at the end of a traceback."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return traceback.format_exception_only(error)[0].strip()[:2000]


def about_syntax(error: BaseException) -> dict[str, str]:
    """Return the details of the feedback on a cell that Python cannot read."""
    details = {"Error": last_line(error)}
    if isinstance(error, SyntaxError):
        details["Your line"] = f"{(error.text or '').strip()[:200]}  (line {error.lineno})".strip()
    return details | {"Hint": "Run this cell before you hand in. Python points to the place."}
