"""Make one ``<picture>`` of each figure's two drawings, which ``drawing.py`` displays."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

#: The wide drawing, then the narrow one, which alone is given a width.
PAIR = re.compile(
    r'<img (?P<before>[^>]*)src="(?P<wide>[^"]+\.svg)" />\s*'
    r'<img [^>]*src="(?P<narrow>[^"]+\.svg)" style="width: \d+px;" />'
)
#: Below this the wide drawing's numbers would be under 10 px high. figures.css has it too.
PHONE = "screen and (max-width: 660px)"


def size_of(drawing: Path) -> str:
    """Return an SVG's size as attributes, so that the page does not jump when it arrives."""
    points = re.findall(r'viewBox="0 0 (\S+) (\S+)"', drawing.read_text(encoding="utf-8"))[0]
    return 'width="{:.0f}" height="{:.0f}"'.format(*(float(side) * 96 / 72 for side in points))


def paired(body: str, drawings: Path) -> str:
    """Return a page's HTML with each pair made one. The browser fetches only what it shows."""

    def picture(pair: re.Match[str]) -> str:
        wide, narrow = (size_of(drawings / Path(pair[kind]).name) for kind in ("wide", "narrow"))
        return (
            f'<picture class="static-figure"><source media="{PHONE}" srcset="{pair["narrow"]}" '
            f'{narrow} /><img {pair["before"]}src="{pair["wide"]}" {wide} /></picture>'
        )

    return PAIR.sub(picture, body)


def pair_up(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Pair the drawings of a page."""
    if "body" in context:
        context["body"] = paired(context["body"], Path(app.env.mystnb_config.output_folder))  # type: ignore[attr-defined]


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.add_css_file("figures.css", priority=900)
    app.connect("html-page-context", pair_up, priority=100)  # before the slides are cut
