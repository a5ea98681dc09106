"""The look of every static figure, which is that of the interactive ones in explore/figure.css.

It is set on each figure that we make, never in ``rcParams``, so other figures are left alone.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text

from mlcourse.plots.palette import FAINT, INK, PHONE_WIDTH, RULE

#: The width of an average character of ten-point text, in inches.
CHARACTER = 0.078
TITLE = {"x": 0, "ha": "left", "size": 11, "weight": "bold", "color": INK, "wrap": True}
#: Marks a panel's legend as one that may be merged with the others, and as one that has been.
OWN, MERGED = "legend-of-panel", "legend-merged"


class Panel(Axes):
    """Axes with a light grid and no box."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, facecolor="white", **kwargs)
        self.spines[:].set_visible(False)
        self.tick_params(which="both", length=0, pad=4, labelsize=9, labelcolor=FAINT)
        self.locator_params(nbins=7, steps=[1, 2, 5, 10])
        self.grid(color=RULE, linewidth=0.6)
        self.set_axisbelow(True)
        for axis in (self.xaxis, self.yaxis):
            axis.label.set(size=10, color=INK)

    def set_title(
        self, label: str, fontdict: Any = None, loc: Any = None, *args: Any, **kwargs: Any
    ) -> Text:
        """Write a bold title on the left, unless the caller says where or how."""
        return super().set_title(label, fontdict or ({} if loc else TITLE), loc, *args, **kwargs)


class Sheet(Figure):
    """A figure with one legend. It is on white, so that it can be read in a dark editor too."""

    #: The least width, in inches, at which it can be drawn again for a phone.
    narrowest = PHONE_WIDTH

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        layout = Layout(w_pad=0.06, h_pad=0.06, wspace=0.04)
        kwargs.update(layout=layout, facecolor="white")
        super().__init__(*args, **kwargs)


class Layout(ConstrainedLayoutEngine):
    """Just before a figure is drawn, say once what its panels would each say."""

    def execute(self, fig: Figure) -> Any:
        """Merge the legends, label a shared scale on the left only, and make room for it all."""
        _merge_legends(fig)
        for ax in fig.axes[1:]:
            first, place = fig.axes[0], ax.get_subplotspec()
            if place and ax.get_shared_y_axes().joined(ax, first):
                repeated = ax.get_ylabel() == first.get_ylabel()
                ax.yaxis.label.set_visible(place.is_first_col() or not repeated)
        return super().execute(fig)


def legend_style(labels: list[str], inches: float) -> dict[str, Any]:
    """Return the settings of a legend with as few lines as will fit in a width."""
    widths = [0.93 * CHARACTER * max(map(len, label.split("\n"))) + 0.5 for label in labels]
    for lines in range(1, len(labels) + 1):
        columns = -(-len(labels) // lines)
        if sum(part.max() for part in np.array_split(widths, columns)) <= inches:
            break
    spacing = {"columnspacing": 1.2, "handletextpad": 0.5, "borderpad": 0.1}
    return {"ncols": columns, "frameon": False, "fontsize": 10, "labelcolor": INK, **spacing}


def _merge_legends(figure: Figure) -> None:
    """Put one legend under the figure. One that the user has made, or hidden, is left as it is."""
    figure.legends[:] = [legend for legend in figure.legends if legend.get_gid() != MERGED]
    legends = [
        legend
        for legend in filter(None, (ax.get_legend() for ax in figure.axes))
        if legend.get_gid() == MERGED or (legend.get_gid() == OWN and legend.get_visible())
    ]
    entries: dict[tuple[str, str], Any] = {}
    for legend in legends:
        legend.set(visible=False, gid=MERGED)
        for text, handle in zip(legend.texts, legend.legend_handles, strict=True):
            entries.setdefault((text.get_text(), _colour(handle)), handle)
    names = [name for name, _ in entries]
    if len(legends) > 1 and len(set(names)) < len(names):  # One name has two colours.
        for legend in legends:
            legend.set(visible=True, gid=OWN)
    elif names:
        style = legend_style(names, figure.get_figwidth() - 0.2)
        style["title"] = legends[0].get_title().get_text()
        figure.legend(entries.values(), names, loc="outside lower left", **style).set_gid(MERGED)


def _colour(handle: Any) -> str:
    return str(handle.get_color() if isinstance(handle, Line2D) else handle.get_facecolor())
