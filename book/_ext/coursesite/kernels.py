"""Start the build's kernels. On Linux each is a copy of one process that has done the imports.

Importing scikit-learn afresh for every notebook would take a quarter of the build. The tests run
each notebook in a new kernel, so a warning given on import cannot go unseen.
"""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbformat import NotebookNode

from .outputs import code_cells

COPY_KERNELS = sys.platform == "linux"
ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MLCOURSE_STRICT": "0",
    "PIP_NO_INDEX": "1",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # a warning from the debugger, which is never used
}
IMPORTED = re.compile(r"(?m)^(?:from|import) ((?:numpy|scipy|pandas|sklearn|mlcourse)[\w.]*)")
#: ipykernel would choose this backend itself, but matplotlib reads it on import.
ON_IMPORT = {**ENVIRONMENT, "MPLBACKEND": "module://matplotlib_inline.backend_inline"}


def share_imports(notebooks: Iterable[NotebookNode]) -> None:
    """Import, once for all their kernels, the slow packages that these notebooks name."""
    code = "\n".join(cell.source for notebook in notebooks for cell in code_cells(notebook))
    if not (COPY_KERNELS and code):
        return
    from .forking import start_original

    modules = list(dict.fromkeys(IMPORTED.findall(code)))
    start_original(modules, ON_IMPORT)
    # A module that raises would end that process without a word, so let it raise here too.
    for module in modules:
        with suppress(ImportError):  # which the notebook reports, with its line
            import_module(module)


def new_kernel() -> AsyncKernelManager:
    """Return a kernel that is yet to be started."""
    # With no folder to search, "python3" is this Python, whose versions the store has noted.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if COPY_KERNELS:
        from .forking import CopyingProvisioner

        kernel.provisioner = CopyingProvisioner(kernel_spec=kernel.kernel_spec, parent=kernel)
    return kernel
