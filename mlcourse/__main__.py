"""The teachers' commands: ``mlcourse assign`` and ``mlcourse grade``."""

import argparse
import io
import math
import os
import sys
from pathlib import Path

WARNING = (
    "With --no-sandbox, your students' code runs with your own permissions. It can read, change "
    "and delete your files: use an account or a virtual machine that holds nothing private."
)
NEEDS = {"nbformat", "IPython", "traitlets"}


def count(text: str) -> int:
    """Read ``--jobs``."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"needs a whole number from 1 up, not {text}")
    return int(text)


def seconds(text: str) -> float:
    """Read ``--timeout``."""
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"needs a number of seconds above 0, not {text}")
    return float(text)


def parser() -> argparse.ArgumentParser:
    """Describe the command line."""
    program = argparse.ArgumentParser(prog="mlcourse", description="Set homework, and grade it.")
    commands = program.add_subparsers(dest="command", required=True)

    about = "Make the students' sheet and the key from a master notebook."
    assign = commands.add_parser("assign", help=about, description=about).add_argument
    assign("master", type=Path, metavar="MASTER.ipynb", help="the notebook with your answers")
    assign("--out", type=Path, required=True, metavar="DIR", help="gets student/ and key/")

    about = "Run each submitted notebook, and write the grades and the feedback."
    grade = commands.add_parser("grade", help=about, description=about).add_argument
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    grade("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip file")
    grade("--sheet", type=Path, required=True, metavar="SHEET.ipynb", help="what students got")
    grade("--key", type=Path, metavar="DIR/key", help="for a sheet from mlcourse assign")
    grade("--out", type=Path, required=True, metavar="DIR", help="gets grades.csv and the pages")
    download = "Moodle's grading worksheet or Canvas's gradebook, to be filled in"
    grade("--gradebook", type=Path, metavar="FILE.csv", help=download)
    column = "the column of Canvas's gradebook that gets the marks, if it has several"
    grade("--assignment", metavar="TITLE", help=column)
    jobs = "notebooks to run at once (default: %(default)s)"
    grade("--jobs", type=count, default=min(cores, 8), metavar="N", help=jobs)
    limit = "the time for one cell (default: %(default)s)"
    grade("--timeout", type=seconds, default=30, metavar="SECONDS", help=limit)
    unconfined = "run the notebooks with your own permissions, where they cannot be confined"
    grade("--no-sandbox", action="store_true", help=unconfined)
    return program


def run(given: argparse.Namespace) -> str:
    """Carry out a command, and return its summary."""
    if given.command == "assign":
        from mlcourse.teaching.sheets.assignment import assign

        return assign(given.master, given.out)
    from mlcourse.teaching.marking.batch import Settings
    from mlcourse.teaching.marking.grading import Order, grade

    if given.no_sandbox:
        print(WARNING, file=sys.stderr)
    order = Order(
        submissions=given.submissions,
        sheet=given.sheet,
        key=given.key,
        out=given.out,
        gradebook=given.gradebook,
        assignment=given.assignment,
        settings=Settings(given.jobs, given.timeout, sandbox=not given.no_sandbox),
    )
    return grade(order)


def main(arguments: list[str] | None = None) -> int:
    """Run the program, and return its exit status."""
    given = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every terminal can show every name.
        sys.stdout.reconfigure(errors="replace")
    try:
        print(run(given))
    except KeyboardInterrupt:
        advice = " What is graded is saved: run the same command to go on."
        print("Stopped." + advice * (given.command == "grade"), file=sys.stderr)
        return 130
    except ModuleNotFoundError as error:
        if error.name not in NEEDS:
            raise
        remedy = 'In the course\'s folder, run: pip install -e ".[teaching]"'
        print(f"mlcourse: {error.name} is not installed. {remedy}", file=sys.stderr)
        return 1
    except (ValueError, OSError, RuntimeError) as error:
        print(f"mlcourse: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
