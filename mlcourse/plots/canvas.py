"""Somewhere to draw: figures as wide as the book's text, and the words around them."""

import textwrap

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from mlcourse.plots.look import CHARACTER, OWN, Panel, Sheet, legend_style
from mlcourse.plots.palette import FIGURE_SIZE, PHONE_WIDTH


def axes_or_new(
    ax: Axes | None, height: float = FIGURE_SIZE[1], narrowest: float = PHONE_WIDTH
) -> Axes:
    """Return ``ax`` in the style that it has, or, if it is None, the Axes of a new figure.

    ``narrowest`` is the width that the drawing needs, in inches like ``height``.
    """
    if ax is None:
        return _sheet(height, narrowest).add_subplot(axes_class=Panel)
    if not isinstance(ax, Axes):
        raise TypeError(
            f"ax must be one matplotlib Axes, not a {type(ax).__name__}. "
            "If you have several panels, pass one of them, such as ax=axes[0]."
        )
    return ax


def panels(
    rows: int, columns: int = 1, *, sharex: bool = False, sharey: bool = False
) -> list[Axes]:
    """Make one figure of one or more panels, in the book's style and with one legend.

    To give that style to a plot from pandas or scikit-learn, pass it a panel as ``ax``
    (and, for pandas, ``grid=True``).

    Parameters
    ----------
    rows, columns : int
        How many panels down and across.
    sharex, sharey : bool, default=False
        Whether all the panels use the same horizontal, or vertical, scale.

    Returns
    -------
    list of Axes
        The panels in reading order.

    Examples
    --------
    >>> left, right = panels(1, 2, sharey=True)
    >>> left.figure is right.figure
    True
    """
    height = FIGURE_SIZE[1] if rows == columns == 1 else 0.5 + (2.8 if columns < 3 else 2.6) * rows
    figure = _sheet(height, PHONE_WIDTH if columns < 4 else 2.2 * columns)
    shared: dict = {"sharex": sharex, "sharey": sharey, "subplot_kw": {"axes_class": Panel}}
    return list(figure.subplots(rows, columns, squeeze=False, **shared).flat)


def _sheet(height: float, narrowest: float) -> Sheet:
    figure = plt.figure(figsize=(max(FIGURE_SIZE[0], narrowest), height), FigureClass=Sheet)
    assert isinstance(figure, Sheet)
    figure.narrowest = narrowest
    return figure


def plain(text: object) -> str:
    """Return ``text`` in a form that matplotlib prints as it stands.

    Left alone, matplotlib reads ``$...$`` as a formula, and drops from the legend any label that
    starts with an underscore. An invisible space in front prevents the second.
    """
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped


def wrapped(text: object, width: int) -> str:
    """Return ``plain(text)``, broken into lines of at most ``width`` characters."""
    return plain("\n".join(textwrap.fill(line, width) for line in str(text).splitlines()))


def class_names(classes: list) -> list[str]:
    """Return the labels as text. The book's own two are written with their signs."""
    if set(classes) == {-1, 1}:
        return ["+1" if label == 1 else "\N{MINUS SIGN}1" for label in classes]
    return [str(label) for label in classes]


def characters_across(ax: Axes) -> int:
    """Return roughly how many characters of ten-point text fit across ``ax``."""
    return max(12, int(ax.bbox.width / ax.figure.dpi / CHARACTER))


def legend_below(ax: Axes) -> None:
    """List everything that has a label under the plot, where it hides no data.

    The panels of a figure from :func:`panels` share one such legend.

    Examples
    --------
    >>> [ax] = panels(1)
    >>> lines = ax.plot([0, 1], label="mine")
    >>> legend_below(ax)
    >>> ax.get_legend().texts[0].get_text()
    'mine'
    """
    if labels := ax.get_legend_handles_labels()[1]:
        style = legend_style(labels, CHARACTER * (characters_across(ax) + 6))
        legend = ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=3.2, **style)
        legend.set_gid(OWN)
