"""A figure as the site shows it: drawn once for the width of the text, and again for a phone.

One picture cannot serve both, since type that suits the first would be 6 px high on the second.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO

from matplotlib import rc_context

from mlcourse.plots.look import Sheet

#: The height of each panel, in inches, when they go one below another.
STACKED_HEIGHT = 2.5


def as_svg(figure: Sheet) -> str:
    """Return the picture, with the same text every time."""
    layout, file = figure.get_layout_engine(), StringIO()
    if layout is not None:
        layout.execute(figure)
    # With a layout still to do, saving would draw everything twice.
    with rc_context({"svg.hashsalt": "", "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)
        figure.savefig(file, format="svg", metadata={"Date": None})
    figure.set_layout_engine(layout)
    return file.getvalue()


@contextmanager
def on_a_phone(figure: Sheet) -> Iterator[None]:
    """Make the figure narrow for a while, with its panels one below another."""
    size, places = figure.get_size_inches(), [ax.get_subplotspec() for ax in figure.axes]
    height, numbered = size[1], [bool(ax.get_yticklabels()) for ax in figure.axes]
    if len(places) > 1:
        height, column = 0.5 + STACKED_HEIGHT * len(places), figure.add_gridspec(len(places))
        for number, ax in enumerate(figure.axes):
            ax.set_subplotspec(column[number])
            ax.tick_params(labelleft=True)  # A shared scale is numbered on the left only.
    figure.set_size_inches(figure.narrowest, height)
    for ax in figure.axes:
        if ax.get_adjustable() == "datalim":  # Its limits grew to fill the wide panel.
            ax.autoscale_view()
    try:
        yield
    finally:
        figure.set_size_inches(*size)
        for ax, place, numbers in zip(figure.axes, places, numbered, strict=True):
            ax.tick_params(labelleft=numbers)
            if place is not None:
                ax.set_subplotspec(place)


def show(figure: Sheet) -> None:
    """Display both pictures. The build's kernels call this, and the site pairs the two up."""
    from IPython.display import display

    display({"image/svg+xml": as_svg(figure)}, raw=True)
    with on_a_phone(figure):
        # The site knows the second picture by its having a width.
        about = {"image/svg+xml": {"width": round(96 * figure.narrowest)}}
        display({"image/svg+xml": as_svg(figure)}, metadata=about, raw=True)
