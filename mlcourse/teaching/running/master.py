"""Run a teacher's master, and record the exercises that it defines.

The code is the teacher's own, so it runs in their folder, with their environment, unconfined.
"""

from pathlib import Path
from typing import Any

from mlcourse.teaching.running.kernel import START_UP
from mlcourse.teaching.running.launcher import SETTINGS, Launcher, fresh_kernel
from mlcourse.teaching.running.messages import Garbled


def run_master(
    launcher: Launcher, cells: dict[int, str], folder: Path, variables: dict[str, str]
) -> dict[str, Any]:
    """Return the exercises' records, and the code that students must not get."""
    with fresh_kernel(folder, variables | SETTINGS, []) as kernel:
        kernel.max_bytes = -1
        kernel.run("collect", START_UP)
        for number, source in cells.items():
            ran = kernel.run("run", START_UP, source=source, keep=False)
            if ran.late:
                raise ValueError(f"Cell {number} of the master ran for over {START_UP} s.")
            if ran.errors or kernel.lost:
                error = ran.errors[0] if ran.errors else "It ended Python."
                raise ValueError(f"Cell {number} of the master failed. {error}")
        kernel.allow(START_UP)
        try:
            reply = kernel.ask("record")
        except Garbled:
            raise ValueError(
                "The solutions and mistakes did not finish on their cases. Look for a loop."
            ) from None
    if "error" in reply:
        raise ValueError(reply["error"])
    return reply
