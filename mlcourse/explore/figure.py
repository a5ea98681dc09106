"""An interactive figure: controls, and a function from their values to what is shown."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from mlcourse.explore.controls import Control
from mlcourse.explore.live import can_be_live, live_widget
from mlcourse.explore.page import web_page
from mlcourse.explore.states import State


class Figure:
    """Show live widgets under a kernel, and the same states with a small script on a web page.

    Colab, and a notebook with ipywidgets 7, get the web page's form.

    Every state is computed here, once. Moving a control only looks one up, so it is quick, and
    an error stops the cell instead of being lost in a widget's callback.

    Parameters
    ----------
    title : str
        Names the figure, for screen readers too.
    controls : sequence of Control
        What the reader can move.
    show : callable
        Takes one value for each control and returns a `State`.

    Examples
    --------
    >>> from mlcourse.explore.axes import Axes, Axis
    >>> from mlcourse.explore.marks import curve
    >>> from mlcourse.explore.styles import Style
    >>> axes = Axes(Axis("x", 0, 1), Axis("y", 0, 3))
    >>> def show(slope):
    ...     line = curve(axes, [0, 1], [0, slope], Style("the line"))
    ...     return State(f"The slope is {slope}.", axes.panel("A line", line))
    >>> figure = Figure("Slopes", [Control("Slope", [1, 2, 3], start=2)], show)
    >>> figure.states[(3,)].readout
    'The slope is 3.'
    """

    def __init__(self, title: str, controls: Sequence[Control], show: Callable[..., State]) -> None:
        self.title = title
        self.controls = controls
        settings = product(*(control.values for control in controls))
        self.states = {values: show(*values) for values in settings}

    def __repr__(self) -> str:
        return f"<Interactive figure: {self.title}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Offer both forms in one output: a notebook picks the widget, the site picks the HTML."""
        bundle = {}
        if can_be_live():
            bundle = live_widget(self.controls, self.states)._repr_mimebundle_(**options)
        page = web_page(self.title, self.controls, self.states)
        return {**bundle, "text/html": page, "text/plain": repr(self)}
