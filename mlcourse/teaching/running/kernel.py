"""Run cells in a kernel of their own, which is always this Python, and never wait for ever."""

import asyncio
import logging
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import ipykernel  # noqa: F401  (so that its absence is reported at once)
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

#: Seconds for a kernel to start and import its packages, and to give way to an interrupt.
START_UP, GRACE = 300, 3
OPTIONS = ["--HistoryManager.enabled=False", "--InteractiveShell.ast_node_interactivity=none"]
ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MPLBACKEND": "agg",
    "MLCOURSE_STRICT": "0",
    "PIP_NO_INDEX": "1",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # a warning from the debugger, which is never used
}
COPY_KERNELS = sys.platform == "linux"
QUIET = logging.Logger("mlcourse.teaching", logging.CRITICAL)


class Kernel(NotebookClient):
    """A notebook client that takes one cell at a time, and keeps no output.

    After `run`, `late` says whether the cell ran out of time, and `lost` whether the kernel went
    with it.
    """

    late = lost = False
    error = ""

    def output(self, outs: Any, msg: dict[str, Any], display_id: Any, cell_index: int) -> None:
        """Keep an error's last line, and drop everything else."""
        if msg["msg_type"] == "error":
            self.error = "{ename}: {evalue}".format(**msg["content"])

    async def run(self, source: str, timeout: float) -> str:
        """Run a cell, and return its error, if any."""
        assert isinstance(self.km, AsyncKernelManager)
        self.error, self.nb.cells = "", [new_code_cell(source)]
        running = asyncio.ensure_future(self.async_execute_cell(self.nb.cells[0], 0))
        try:
            await asyncio.wait([running], timeout=timeout)
            self.late = not running.done()
            if self.late:
                await self.km.interrupt_kernel()
                await asyncio.wait([running], timeout=GRACE)
        finally:
            running.cancel()
            try:
                await running
            except (DeadKernelError, asyncio.CancelledError):  # nbclient's word for both
                self.lost = True
        # The wait just above may have swallowed a Ctrl-C, which is no fault of the cell.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        return self.error


@asynccontextmanager
async def start_kernel(
    folder: Path, set_up: str, imports: Sequence[str] = ()
) -> AsyncIterator[Kernel]:
    """Start a kernel in `folder`, run our own `set_up` there, and in the end kill all it began."""
    with tempfile.TemporaryDirectory(prefix="mlc", ignore_cleanup_errors=True) as private:
        # Sockets in a folder cannot clash as ports can, but their path has to be short.
        local = os.name == "posix" and len(os.fsencode(private)) < 90
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=os.path.join(private, "kernel.json"),
            log=QUIET,
            **({"transport": "ipc", "ip": os.path.join(private, "k")} if local else {}),
        )
        if COPY_KERNELS:
            from mlcourse.teaching.running.forking import CopyingProvisioner, start_original

            start_original(imports, ENVIRONMENT)
            manager.provisioner = CopyingProvisioner(
                kernel_spec=manager.kernel_spec, parent=manager
            )
        own = dict.fromkeys(["IPYTHONDIR", "TMPDIR", "TEMP", "TMP"], private)
        kernel = Kernel(
            new_notebook(), manager, allow_errors=True, startup_timeout=START_UP, log=QUIET
        )
        try:
            await manager.start_kernel(
                cwd=str(folder),
                env={**os.environ, **ENVIRONMENT, **own},
                extra_arguments=OPTIONS,
                stdout=DEVNULL,
                stderr=DEVNULL,
            )
            await kernel.async_start_new_kernel_client()
            find_us = f"__import__('sys').path.append({str(Path(__file__).parents[3])!r})\n"
            error = await kernel.run(find_us + set_up, START_UP)
            if error or kernel.late or kernel.lost:
                raise RuntimeError(f"A kernel could not be set up. Try fewer --jobs. {error}")
            yield kernel
        finally:
            if kernel.kc:
                kernel.kc.stop_channels()
            if manager.has_kernel:
                with suppress(OSError):
                    await manager.shutdown_kernel(now=True)
