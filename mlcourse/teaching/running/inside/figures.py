"""The backend of matplotlib in a kernel: as in a notebook, showing a figure finishes it."""

from IPython import get_ipython
from matplotlib.backends.backend_agg import FigureCanvasAgg

FigureCanvas = FigureCanvasAgg


def show(*arguments: object, **settings: object) -> None:
    """Hand the open figures to the cell that is running."""
    if shell := get_ipython():
        shell.shown.take_figures()
