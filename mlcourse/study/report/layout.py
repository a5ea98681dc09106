"""The pieces that the templates know how to lay out."""

from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader("mlcourse.study.report"),
    autoescape=True,  # Users' text stays text.
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Grid:
    """A table of text. The first cell of each row names the row."""

    header: list[str]
    rows: list[list[str]]
    #: The positions of the columns that hold words, and not figures.
    wordy: tuple[int, ...] = ()


@dataclass(frozen=True)
class Picture:
    """A figure, as an address that holds the whole image."""

    address: str
    alt: str
    caption: str


def render(template: str, **values: object) -> str:
    """Fill in a template."""
    return TEMPLATES.get_template(template).render(values).strip()


def counted(number: int, noun: str) -> str:
    """Write "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def figure(value: float) -> str:
    """Write a measured value with about four digits."""
    return f"{value:,.0f}" if 9999 < abs(value) < 1e15 else f"{value:.4g}"
