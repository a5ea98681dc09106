"""On Linux, the process that kernels are copied from. It runs no student's code."""

import gc
import json
import os
import signal
import socket
from contextlib import suppress
from importlib import import_module

from mlcourse.teaching.running.inside import probe

#: Only these are imported before the copy: any other package might start a thread.
SHARED = ("mlcourse", "numpy", "scipy", "pandas", "sklearn", "matplotlib")


def main() -> None:
    """Make a kernel for each request, and end it when asked to, or when the worker has gone."""
    control = socket.socket(fileno=0)
    while True:
        request, pipes, _, _ = socket.recv_fds(control, 2**16, 2)
        if not request:
            return
        for module in json.loads(request):
            if module.partition(".")[0] in SHARED:
                with suppress(Exception):  # The notebook reports it, with its cell.
                    import_module(module)
        gc.freeze()  # or the collector would touch, and so copy, all the memory that is shared
        pid = os.fork()
        if pid == 0:
            control.detach()
            become_kernel(pipes)
        for pipe in pipes:
            os.close(pipe)
        try:
            control.send(str(pid).encode())
            control.recv(100)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            os.kill(pid, signal.SIGKILL)  # It may not have had the time to found its group.
            os.waitpid(pid, 0)
        control.send(b"ended")


def become_kernel(pipes: list[int]) -> None:
    """Turn a new copy into a kernel, which holds no file of the original's."""
    try:
        os.setsid()
        os.dup2(pipes[0], 0)
        os.dup2(pipes[1], 1)
        for pipe in pipes:
            os.close(pipe)
        probe.main()
    finally:
        os._exit(1)
