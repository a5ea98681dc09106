"""A figure whose first slider can also be moved by dragging in the picture."""

from typing import Any

from mlcourse.explore.axes import HEIGHT, WIDTH, Axes, Mark
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import curve, dots, outlined, path
from mlcourse.explore.states import asset
from mlcourse.explore.styles import PAPER, Style

#: A finger that moves sideways drags, and one that moves up or down still scrolls the page.
STYLE = (
    ".explore-page .explore-panel > svg:has(.explore-drag)"
    "{cursor:ew-resize;touch-action:pan-y pinch-zoom;user-select:none}"
)


class DraggableFigure(Figure):
    """On a web page, dragging across a panel that has a `handle` moves the first slider.

    That slider's values must be evenly spaced, from one end of the panel's x axis to the other.
    A notebook's widgets run no script, so there the slider moves a line that has no grip.
    """

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        extras = f"<style>{STYLE}</style><script>{asset('drag.js')}</script>"
        bundle["text/html"] = bundle["text/html"].removesuffix("</div>") + extras + "</div>"
        return bundle


def handle(axes: Axes, x: float, low: float, high: float, label: str = "") -> Mark:
    """Draw an upright line at ``x`` with a grip at its top, and make its panel draggable."""
    line = curve(axes, [x, x], [low, high], Style(label, width=1.6))
    disc = Style(width=20)
    knob = outlined(dots(axes, x, high, disc), disc)
    across, down = axes.pixels(x, high)[0].round()
    arrows = path(
        Style(colour=PAPER, width=1.6), "", f"M{across:g} {down:g}m-3-3-3 3 3 3m6-6 3 3-3 3"
    )
    area = f"<rect class='explore-drag' width='{WIDTH}' height='{HEIGHT}' fill='none'/>"
    grip = ["<g class='explore-grip'>", *knob.pieces, *arrows.pieces, "</g>"]
    return Mark([*line.pieces, *grip, area], line.legend)
