"""Run the notebooks whose outputs may have changed, several at once, and hand Sphinx the results.

jupyter-book's own cache will not do: it cannot see that a notebook depends on mlcourse.
"""

import importlib
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from .kernels import new_kernel, share_imports
from .notebooks import notebook_pages, published, unlink_notebook
from .outputs import OutputStore, code_cells

DRAWING = str(Path(__file__).with_name("drawing.py"))
#: A kernel draws mlcourse's figures for the page. It runs that file by its path, since importing
#: it from this package would load Sphinx too.
SHOW_FIGURES = f"""\
get_ipython().display_formatter.ipython_display_formatter.for_type_by_name(
    "mlcourse.plots.look",
    "Sheet",
    lambda figure: __import__("runpy").run_path({DRAWING!r})["show"](figure),
);"""
KERNEL_SETTINGS = f"""\
c.InteractiveShellApp.exec_lines = [{SHOW_FIGURES!r}]
c.InlineBackend.figure_formats = ["retina"]
c.HistoryManager.enabled = False
c.IPKernelApp.log_level = "ERROR"
"""
KERNEL_VARIABLES = {
    "MLCOURSE_STRICT": "1",  # A claim that no longer holds stops the build.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TQDM_DISABLE": "1",  # Whether a bar appears depends on how busy the computer is.
}
MOST_KERNELS = 4

logger = logging.getLogger(__name__)

#: This build's notebooks with their outputs, by page.
executed: dict[str, NotebookNode] = {}


def cores() -> int:
    """Return how many things to do at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_KERNELS)


def prepare_kernels(app: Sphinx) -> None:
    """Make an IPython profile in the build's folder, and set the kernels' environment."""
    profile = Path(app.doctreedir).parent / ".ipython" / "profile_default"
    profile.mkdir(parents=True, exist_ok=True)
    (profile / "ipython_kernel_config.py").write_text(KERNEL_SETTINGS, encoding="utf-8")
    # On a new machine the first plot announces its font cache on stderr, which fails a notebook.
    importlib.import_module("matplotlib.font_manager")
    os.environ.update(KERNEL_VARIABLES, IPYTHONDIR=str(profile.parent))


def run(notebook: NotebookNode, timeout: int, stop: Event) -> float:
    """Fill in the notebook's outputs, in an empty folder. Return the seconds that it took."""

    def stop_if_told(**_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt

    start = time.monotonic()
    kernel = new_kernel()
    with TemporaryDirectory() as folder:
        client = NotebookClient(notebook, kernel, timeout=timeout, on_cell_start=stop_if_told)
        client.store_widget_state = client.record_timing = False
        client.execute(cwd=folder, cleanup_kc=True)
    return time.monotonic() - start


def run_notebooks(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Fill `executed`. The first notebook that fails stops the build; finished runs are kept."""
    store = OutputStore(Path(app.doctreedir).parent / ".outputs")
    executed.clear()
    executed.update({page: published(app, page) for page in notebook_pages(app)})
    due = [
        page
        for page, notebook in executed.items()
        if code_cells(notebook) and not store.restore(page, notebook)
    ]
    # Those with most code go first, so that no core is left waiting for a long one at the end.
    due.sort(key=lambda page: -sum(len(cell.source) for cell in code_cells(executed[page])))
    logger.info(f"running {len(due)} of {len(executed)} notebooks")
    share_imports(executed[page] for page in due)

    pool, stop, timeout = ThreadPoolExecutor(cores()), Event(), app.config.nb_execution_timeout
    runs = {pool.submit(run, executed[page], timeout, stop): page for page in due}
    try:
        for finished in as_completed(runs):
            page = runs[finished]
            logger.info(f"ran {page}.ipynb in {finished.result():.0f} s")
            store.keep(page, executed[page])
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        # Any other exception would be buried under two tracebacks of the build's own.
        raise SystemExit(f"{error}\nThe book was not built: {page}.ipynb failed.") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def hand_over(app: Sphinx, page: str, source: list[str]) -> None:
    """Let Sphinx read the notebook with its outputs, in place of the file."""
    if page in executed:
        unlink_notebook(app, page, executed[page])
        executed[page].metadata.setdefault("mystnb", {})["execution_mode"] = "off"
        source[0] = nbformat.writes(executed[page])


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("builder-inited", prepare_kernels)
    app.connect("env-before-read-docs", run_notebooks)
    app.connect("source-read", hand_over, priority=100)
