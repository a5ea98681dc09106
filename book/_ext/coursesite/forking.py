"""On Linux, start each kernel as a copy of one process that has done the slow imports.

Importing scikit-learn takes several times as long as running most notebooks. That process runs no
notebook's code, so every kernel still begins clean. Other systems start each kernel afresh, since
copying a process is unsafe on macOS and impossible on Windows.
"""

import gc
import multiprocessing
import multiprocessing.forkserver
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Sequence
from multiprocessing.context import ForkServerProcess
from types import ModuleType
from typing import Any

from jupyter_client.provisioning import LocalProvisioner

#: Only these are imported before the copy: any other package might start a thread, or fail.
SHARED = ("mlcourse", "numpy", "scipy", "pandas", "sklearn", "matplotlib")
OURS = ["ipykernel.kernelapp", "ipykernel.debugger", __name__]
ONE_AT_A_TIME = threading.Lock()


def start_original(imports: Sequence[str], environment: dict[str, str]) -> None:
    """Start the process that kernels are copied from, unless it is running."""
    shared = [module for module in imports if module.partition(".")[0] in SHARED]
    multiprocessing.set_forkserver_preload(OURS + shared)
    before = os.environ.copy()
    # It inherits both: the settings that NumPy reads on import, and deafness to Ctrl-C.
    os.environ.update(environment)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        multiprocessing.forkserver.ensure_running()
    finally:
        signal.signal(signal.SIGINT, handler)
        os.environ.clear()
        os.environ.update(before)


def become_kernel(arguments: list[str], folder: str, environment: dict[str, str]) -> None:
    """Turn a new copy into a kernel, in a process group of its own."""
    from ipykernel.kernelapp import IPKernelApp

    gc.freeze()  # or the collector would touch, and so copy, all the memory that is shared
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update({k: v for k, v in environment.items() if k != "JPY_PARENT_PID"})
    tempfile.tempdir = None
    multiprocessing.set_start_method(None, force=True)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    IPKernelApp.launch_instance(arguments)


def end_with_the_parent() -> None:
    """Leave no kernel running if the program that asked for it is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.killpg(0, signal.SIGKILL)


class Copy(ForkServerProcess):
    """A copied process, with the parts of ``Popen`` that jupyter_client uses."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        """Return the exit status, or None while it runs."""
        return self.exitcode

    wait = poll  # called only once the process has ended

    def send_signal(self, number: int) -> None:
        """Signal the process, in the moment before it has a group."""
        if self.pid and self.exitcode is None:
            os.kill(self.pid, number)


class CopyingProvisioner(LocalProvisioner):
    """Launches a kernel as a `Copy`."""

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        """Start the kernel that the command ``python -m ipykernel_launcher -f ...`` would."""
        copy = Copy(
            target=become_kernel, args=(cmd[cmd.index("-f") :], kwargs["cwd"], kwargs["env"])
        )
        # Otherwise each copy would first run the script that called us.
        with ONE_AT_A_TIME:
            script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                copy.start()
            finally:
                sys.modules["__main__"] = script
        vars(self).update(process=copy, pid=copy.pid, pgid=copy.pid)
        return self.connection_info
