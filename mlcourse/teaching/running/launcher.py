"""Start kernels, each in an empty folder and with none of the teacher's environment.

On Linux each is a copy of one process that has done the slow imports, since importing scikit-learn
takes longer than grading a notebook. That process sees neither a key nor a submission. Other
systems start each kernel afresh: copying a process is unsafe on macOS and impossible on Windows.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import mlcourse
from mlcourse.teaching.running.kernel import Kernel
from mlcourse.teaching.running.sandbox import macos
from mlcourse.teaching.running.sandbox.paths import library_folders

INSIDE = "mlcourse.teaching.running.inside"
#: The same numbers in every run, from one core.
STEADY = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "PYTHONHASHSEED": "0",
}
SETTINGS = {
    **STEADY,
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then needs no new process
    "LOKY_MAX_CPU_COUNT": "1",
    "MLCOURSE_STRICT": "0",
    "MPLBACKEND": f"module://{INSIDE}.figures",
    "PIP_NO_INDEX": "1",
    "PYTHONUTF8": "1",
}
HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR", "NUMBA_CACHE_DIR")
#: Without these, some installations of Python cannot start.
INHERITED = ("SYSTEMROOT", "PATH") if sys.platform == "win32" else ("LD_LIBRARY_PATH",)


def python_running(module: str) -> list[str]:
    """Return the command that calls a module's ``main``, with this Python and this mlcourse."""
    path = [*map(str, library_folders()), str(Path(mlcourse.__file__).parents[1])]
    program = f"import sys; sys.path += {path!r}; from {module} import main; main()"
    return [sys.executable, "-P", "-c", program]


def environment(home: Path) -> dict[str, str]:
    """Return every variable that a submission gets."""
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | SETTINGS | dict.fromkeys(HOMES, str(home)) | {"USER": "student"}


@contextmanager
def fresh_kernel(folder: Path, variables: dict[str, str], prefix: list[str]) -> Iterator[Kernel]:
    """Start a new Python as a kernel, and in the end kill it with all that it began."""
    process = subprocess.Popen(
        prefix + python_running(f"{INSIDE}.probe"),
        cwd=folder,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    try:
        with Kernel(process.pid, process.stdin, process.stdout) as kernel:
            yield kernel
    finally:
        process.wait()


class Launcher:
    """Starts one kernel at a time, below the folder `scratch`."""

    def __init__(self, scratch: Path, copying: bool = sys.platform == "linux") -> None:
        self.scratch, self.copying = scratch.resolve(), copying
        self._original: subprocess.Popen[bytes] | None = None

    @contextmanager
    def start(self, imports: Sequence[str], sandbox: bool) -> Iterator[tuple[Kernel, Path]]:
        """Yield a kernel that has run no cell, and the folder in which it works."""
        # Libraries remember their home from when they were imported, so all copies get one path.
        own = self.scratch / ("own" if self.copying else uuid.uuid4().hex)
        work, home = own / "work", own / "home"
        work.mkdir(parents=True)
        home.mkdir()
        if self.copying:
            started = self._copied_kernel(imports, home)
        else:
            prefix = macos.command(own) if sandbox and sys.platform == "darwin" else []
            started = fresh_kernel(work, environment(home), prefix)
        try:
            with started as kernel:
                kernel.set_up(work, imports, own if sandbox else None)
                yield kernel, work
        finally:
            if self.copying:  # What cannot be deleted must still be out of the next one's sight.
                own = own.rename(self.scratch / uuid.uuid4().hex)
            with suppress(RecursionError):
                shutil.rmtree(own, ignore_errors=True)

    @contextmanager
    def _copied_kernel(self, imports: Sequence[str], home: Path) -> Iterator[Kernel]:
        if self._original is None or self._original.poll() is not None:
            self._start_original(home)
        its_input, to_kernel = os.pipe()
        from_kernel, its_output = os.pipe()
        socket.send_fds(self._control, [json.dumps(imports).encode()], [its_input, its_output])
        os.close(its_input)
        os.close(its_output)
        if not (pid := self._control.recv(100)):
            raise RuntimeError(f"Python could not import the sheet's {', '.join(imports)}.")
        try:
            with Kernel(int(pid), open(to_kernel, "wb"), open(from_kernel, "rb")) as kernel:
                yield kernel
        finally:
            with suppress(OSError):  # Without a sandbox, a kernel can end the original.
                self._control.send(b"end")
                self._control.recv(100)

    def _start_original(self, home: Path) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._original = subprocess.Popen(
                python_running(f"{INSIDE}.original"),
                cwd=self.scratch,
                env=environment(home),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
