"""Inside a submission's kernel: judge each answer, and log the verdict the moment it is known."""

import ast
import json
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import mlcourse.exercises
from mlcourse.exercises import Feedback, add_exercise, check
from mlcourse.teaching.checks.recorded import for_students, rebuild
from mlcourse.teaching.checks.stored import load
from mlcourse.teaching.running.borrowed import borrowed

#: One submission may take this much memory, and write a file this large, so that others can run.
MAX_BYTES = 4 * 2**30
UNFINISHED = "The check did not finish: the answer ran out of time, or broke or ended Python."
HELD_BACK = "Right on the sheet's cases, but not on the further ones that are kept for grading."
GUARD = "try:\n    pass\nexcept (Exception, SystemExit):\n    get_ipython().probe.failed()"


class EachStatementAlone(ast.NodeTransformer):
    """Let a cell run on past a failing statement, such as an import that is missing here."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        """Put each of the cell's statements in a ``try`` of its own."""
        for i, statement in enumerate(node.body):
            if getattr(statement, "module", None) != "__future__":
                guard: Any = ast.parse(GUARD).body[0]
                guard.body = [statement]
                node.body[i] = guard
        return node


class Probe:
    """Takes the place of `check`, given the file in which the grader describes the job."""

    def __init__(self, shell: Any, job_file: str) -> None:
        job = load(Path(job_file))
        self.shell, self.names = shell, job["names"]
        self.records = {record["name"]: record for record in job["exercises"]}
        self.log = open(job["log"], "a", encoding="utf-8", buffering=1)  # noqa: SIM115
        self.checked: dict[str, Any] = {}
        for module in job["imports"]:  # Now, so that a slow import counts against no cell's time.
            with suppress(Exception):
                import_module(module)
        setattr(mlcourse.exercises, "check", self.check)  # noqa: B010
        shell.user_ns["check"] = self.check
        shell.ast_transformers.append(EachStatementAlone())
        # "!pip install" would change the packages of everybody who is graded afterwards.
        shell.system = shell.getoutput = shell.ask_exit = lambda *args, **kwargs: None
        shell.display_pub.publish = lambda *args, **kwargs: None
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        if sys.platform == "linux":
            import resource

            for limit in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
                with suppress(ValueError):  # The system's own limit is lower.
                    resource.setrlimit(limit, (MAX_BYTES, MAX_BYTES))

    def check(self, name: str, answer: Any) -> Feedback:
        """Judge an answer at its call."""
        if not isinstance(name, str) or name not in self.names:
            return check(name, answer)
        self.checked[name] = answer
        return self.judge(name, answer, "call")

    def by_name(self, name: str, code: str) -> None:
        """Judge what the sheet's name for an answer now stands for, if that is anything new."""
        try:
            answer = eval(code, self.shell.user_ns)
        except Exception:
            return
        if name not in self.checked or self.checked[name] is not answer:
            self.judge(name, answer, "name")

    def judge(self, name: str, answer: Any, taken: str) -> Feedback:
        """Log a failure first, which stands if the answer never returns, and then the verdict."""
        event = {"task": name, "taken": taken, "passed": False, "details": {}, "uses": []}
        self.write(event | {"summary": UNFINISHED})
        record = self.records.get(name)
        if record:  # Afresh, in case the notebook has added another of this name.
            add_exercise(rebuild(for_students(record)))
        feedback = check(name, answer)
        if record and "shown" in record and feedback.passed:
            add_exercise(rebuild(record))
            feedback = check(name, answer)
            if not feedback.passed:  # The other details would give the further cases away.
                labels = ("Cause", "Hint") if "Cause" in feedback.details else ()
                details = {label: feedback.details.get(label, "") for label in labels}
                feedback = Feedback(name, False, HELD_BACK, details)
        with suppress(Exception):  # An odd object must not cost the mark.
            event["uses"] = borrowed(answer) if callable(answer) else []
        verdict = {key: getattr(feedback, key) for key in ("passed", "summary", "details")}
        self.write(event | verdict)
        return feedback

    def failed(self) -> None:
        """Log the error that is being handled."""
        self.write({"error": traceback.format_exception_only(sys.exception())[-1].strip()[:200]})

    def write(self, event: dict[str, Any]) -> None:
        """Add a line to the log."""
        self.log.write(json.dumps(event) + "\n")
