"""A kernel's main loop: run the cells that the grader sends, and offer it each answer."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import mlcourse.exercises
from mlcourse.exercises import Feedback, catalogue
from mlcourse.teaching.checks.recording import Recorder
from mlcourse.teaching.running import messages
from mlcourse.teaching.running.inside.borrowed import borrowed
from mlcourse.teaching.running.inside.cells import new_shell
from mlcourse.teaching.running.inside.offer import Offer
from mlcourse.teaching.running.lifeline import end_with_the_parent, take_the_pipes
from mlcourse.teaching.running.messages import Message
from mlcourse.teaching.running.sandbox.confinement import confine, limit_resources
from mlcourse.teaching.running.seeds import seed_everything

DONE: Message = {"errors": [], "unreadable": {}, "outputs": []}


def main() -> None:
    """Be a kernel, until the grader ends it."""
    probe = Probe()
    while True:
        request = messages.receive(probe.requests)
        reply = getattr(probe, request.pop("do"))(**request)
        messages.send(probe.replies, reply)


class Probe:
    """Takes the place of `check`. Its other public methods are the grader's requests."""

    def __init__(self) -> None:
        self.requests, self.replies = take_the_pipes()
        self.names: list[str] = []
        self.own_checks: dict[str, Callable[[Any], Feedback]] = {}
        self.checked: dict[str, Any] = {}
        self._offering = self._interruptible = False
        signal.signal(signal.SIGINT, self._on_interrupt)

    def set_up(self, folder: str, imports: list[str], confined_to: str | None) -> Message:
        """Get ready for a submission."""
        os.chdir(folder)
        limit_resources()
        if confined_to:
            try:
                confine(Path(confined_to))
            except OSError as error:
                return {"error": str(error)}
        for module in imports:  # Now, so that a slow import counts against no cell's time.
            with suppress(Exception):
                import_module(module)
        self._start_shell()
        self.shell.skip_commands()
        return {}

    def collect(self) -> Message:
        """Get ready for a master."""
        self._start_shell()
        self.recorder = Recorder()
        return DONE

    def record(self) -> Message:
        """Record the exercises that the master has defined."""
        try:
            return self.recorder.gather(self.shell.user_ns)
        except ValueError as error:
            return {"error": str(error)}

    def watch(self, names: list[str], in_kernel: list[str]) -> Message:
        """From now on, offer the answers to these checks to the grader."""
        self.names = names
        for name in in_kernel:
            self.own_checks[name] = partial(catalogue.feedback_on, catalogue.CATALOGUE[name])
        setattr(mlcourse.exercises, "check", self.check)  # noqa: B010
        self.shell.user_ns["check"] = self.check
        return DONE

    def run(self, source: str, keep: bool) -> Message:
        """Run a cell."""
        with suppress(KeyboardInterrupt), self._interrupts(True):
            return self.shell.run_statements(source, keep)
        return DONE

    def offer(self, name: str, code: str | None) -> Message:
        """Offer what the code stands for, if that is anything new. With none, the last again."""
        with suppress(BaseException), self._interrupts(True):
            answer = eval(code, self.shell.user_ns) if code else self.checked[name]
            if not code or name not in self.checked or self.checked[name] is not answer:
                self.check(name, answer)
        return DONE

    def check(self, name: str, answer: Any) -> Feedback:
        """Let the grader try an answer, and return what it says."""
        if not isinstance(name, str) or name not in self.names or self._offering:
            return catalogue.check(name, answer)
        self.checked[name] = answer
        uses: list[str] = []
        with suppress(Exception):  # An odd object must not cost the mark.
            uses = borrowed(answer) if callable(answer) else []
        self._offering = True
        try:
            with self._interrupts(False):
                messages.send(self.replies, {"check": name, "uses": uses})
                return self._serve(Offer(answer, self.own_checks.get(name)))
        finally:
            self._offering = False

    def _serve(self, offer: Offer) -> Feedback:
        while True:
            request = messages.receive(self.requests)
            what = request.pop("do")
            if what == "resume":
                return Feedback(**request)
            reply: Message = {"interrupted": True}
            with suppress(KeyboardInterrupt), self._interrupts(True):
                reply = offer.reply(what, request)
            messages.send(self.replies, reply)

    def _start_shell(self) -> None:
        end_with_the_parent()
        self.shell = new_shell()
        sys.path.insert(0, os.getcwd())
        sys.argv = [""]
        seed_everything()

    @contextmanager
    def _interrupts(self, allowed: bool) -> Iterator[None]:
        """Let an interrupt stop the student's code, but never a message that is half written."""
        before, self._interruptible = self._interruptible, allowed
        try:
            yield
        finally:
            self._interruptible = before

    def _on_interrupt(self, *signal_and_frame: object) -> None:
        if self._interruptible:
            raise KeyboardInterrupt
