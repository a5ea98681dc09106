"""Choose the parts of a chapter's page that make its slides."""

import re
from collections.abc import Iterator
from html import escape
from math import ceil

from bs4 import BeautifulSoup, Tag

#: A list longer than this many characters is spread over several slides.
MOST_CHARACTERS = 620
BY_HAND = re.compile("by.hand", re.IGNORECASE)
LOOP = re.compile(r"(?m)^\s*(for|while) .*:")
#: A loop that calls one of these draws or reports. It is not the chapter's idea.
CHORES = re.compile(r"plot_|panels\(|catch_warnings")


def slide(kind: str, heading: str, *parts: object) -> str:
    """Return one slide."""
    body = "".join(map(str, parts))
    return f'<section class="{kind}"><h2>{heading}</h2><div class="content">{body}</div></section>'


def heading_of(part: Tag) -> str:
    """Return the heading that a part of the page stands under."""
    heading = part.find_previous(["h1", "h2", "h3"])
    return heading.decode_contents() if heading else ""


def neighbour(part: Tag, forwards: bool) -> Tag | None:
    """Return the next thing that a reader sees before or after a part."""
    others = part.find_next_siblings() if forwards else part.find_previous_siblings()
    return next((other for other in others if other.text.strip()), None)


def numbered(heading: str, index: int, count: int) -> str:
    """Return the heading for one of several slides that share it."""
    return f"{heading} ({index + 1} of {count})" if count > 1 else heading


def listing(heading: str, items: list[Tag]) -> Iterator[str]:
    """Yield as few slides as hold the items, evenly filled."""
    count = min(ceil(sum(len(item.text) for item in items) / MOST_CHARACTERS), len(items))
    for i in range(count):
        share = items[len(items) * i // count : len(items) * (i + 1) // count]
        points = "".join(f"<li>{item.decode_contents()}</li>" for item in share)
        yield slide("points", numbered(heading, i, count), f"<ul>{points}</ul>")


def opening(title: Tag) -> Iterator[str]:
    """Yield the title with the chapter's question, and what the listener will be able to do."""
    number = title.select_one(".section-number")
    label = f'<p class="chapter">Chapter {number.extract().text.strip(". ")}</p>' if number else ""
    yield (
        f'<section class="title"><div class="content">{label}<h1>{title.decode_contents()}</h1>'
        f"{title.find_next_sibling('p') or ''}</div></section>"
    )
    if aims := title.find_next_sibling("ul"):
        lead = aims.find_previous_sibling("p")
        if lead and len(lead.text) < 60:
            yield from listing(escape(lead.text), aims.select(":scope > li"))


def key_cells(cells: list[Tag]) -> list[Tag]:
    """Return the cells tagged ``slide``; failing that, the loops that are written by hand."""
    if tagged := [cell for cell in cells if "tag_slide" in cell["class"]]:
        return tagged
    loops, by_hand = [], []
    for cell in cells:
        code = "".join(part.text for part in cell.find_all(class_="cell_input", recursive=False))
        if LOOP.search(code) and not CHORES.search(code):
            loops.append(cell)
            lead = neighbour(cell, forwards=False)
            if BY_HAND.search(f"{heading_of(cell)} {code} {lead.text if lead else ''}"):
                by_hand.append(cell)
    return by_hand[:2] or loops[:1]


def code_slides(cell: Tag) -> Iterator[str]:
    """Yield a key cell's code, with what it prints."""
    results = cell.select(".cell_output > .output:not(:has(.explore))")
    if parts := [*cell.select(".cell_input .highlight"), *results]:
        yield slide("code", heading_of(cell), *parts)


def figure_slide(image: Tag) -> str:
    """Return a figure, in its wide drawing."""
    source, finding = escape(str(image["src"])), escape(str(image.get("alt", "")))
    # The alt text states the finding, so it is the caption. A screen reader hears it once.
    caption = f'<p aria-hidden="true">{finding}</p>'
    return slide(
        "figure", heading_of(image), f'<div><img src="{source}" alt="{finding}"></div>', caption
    )


def movable_slides(cell: Tag, figure: Tag) -> Iterator[str]:
    """Yield an interactive figure, between the task that the chapter sets and its answer."""
    heading = heading_of(cell)
    task, answer = neighbour(cell, forwards=False), neighbour(cell, forwards=True)
    has_task = task is not None and task.text.startswith("Try it")
    if has_task:
        yield slide("points", heading, task)
    # More than two panels abreast are too small for a hall, so each pair has a slide.
    pairs = max(1, ceil(len(figure.find_all(class_="explore-panel")) / 2))
    for i in range(pairs):
        figure["data-large"] = str(2 * i + 1)  # The pair's first panel: see full_screen.css.
        yield slide("movable", numbered(heading, i, pairs), figure)
    if has_task and answer and answer.name == "details":
        hidden = "".join(map(str, answer.select(":scope > :not(summary)")))
        yield slide("points", heading, task, f'<div class="answer fragment">{hidden}</div>')


def quiz_slide(quiz: Tag) -> str:
    """Return a question and its options. One key press marks the right one, and explains all."""
    question = [part for part in quiz.select(":scope > *") if part.name != "details"]
    options = ""
    for option in quiz.select(":scope > details"):
        reasons = option.select(":scope > :not(summary)")
        verdict = "right" if option.select(".verdict-right") else "wrong"
        options += (
            f'<li class="{verdict}"><p>{option.select("summary")[0].decode_contents()}</p>'
            f'<div class="fragment" data-fragment-index="0">{"".join(map(str, reasons))}</div></li>'
        )
    return slide("quiz", "Quiz", *question, f"<ul>{options}</ul>")


def slides_of(page: BeautifulSoup) -> Iterator[str]:
    """Yield a chapter's slides: question, aims, key ideas, code and figures, quiz, summary."""
    # Over a whole page of coloured code, find_all is several times as quick as select.
    for extra in page.find_all(class_="headerlink"):
        extra.decompose()
    for link in page.find_all("a"):
        link.unwrap()
    yield from opening(page.find_all("h1")[0])
    cells = page.find_all("div", class_="cell")
    keys = key_cells(cells)
    for part in page.find_all(["blockquote", "div"]):
        if part.name == "blockquote":
            yield slide("idea", heading_of(part), part.decode_contents())
        elif "cell" in part.get_attribute_list("class"):
            if any(part is key for key in keys):
                yield from code_slides(part)
            yield from map(figure_slide, part.find_all("img"))
            for figure in part.find_all(class_="explore"):
                yield from movable_slides(part, figure)
    yield from map(quiz_slide, page.find_all("div", class_="quiz"))
    for summary in page.find_all("section", id="summary"):
        yield from listing("Summary", summary.select(":scope > :is(ul, ol) > li, :scope > p"))
