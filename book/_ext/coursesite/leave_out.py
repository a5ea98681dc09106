"""Read ``leave_out`` in _config.yml, and work out which pages it names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml

#: The folders of ``book`` that lose a notebook, under each heading of the setting.
FOLDERS = {"chapters": ["chapters", "exercises", "solutions"], "solutions": ["solutions"]}
CHAPTER = re.compile(r"book/chapters/(\d+)_")
SETTING = re.compile(r"leave[-_ ]?out", re.IGNORECASE)


def refuse(problem: str) -> NoReturn:
    """Stop the build, since a guess could publish what was meant to be held back."""
    raise SystemExit(
        f"leave_out in _config.yml {problem}. Write, for example:\n\n"
        "leave_out:\n  chapters: [10, 13]\n  solutions: [4, 6-9]\n  pages: [teachers]\n"
    )


def settings_in(file: Path) -> list[Any]:
    """Return every ``leave_out`` in the file, wherever it was pasted.

    Loading the file would keep only the last of two, which might be the empty one.
    """
    return list(settings_under(yaml.compose(file.read_text(encoding="utf-8"))))


def settings_under(node: yaml.Node) -> Iterator[Any]:
    """Yield the value of each ``leave_out`` in a part of the file."""
    if not isinstance(node, yaml.MappingNode):
        return
    for key, value in node.value:
        if SETTING.fullmatch(str(key.value)):
            yield yaml.safe_load(yaml.serialize(value))
        else:
            yield from settings_under(value)


def entries(value: Any) -> list[str]:
    """Return what is listed, with or without brackets."""
    if value is None:
        return []
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return [entry.strip() for entry in text.split(",") if entry.strip()]


def notebook_names(entry: str, pages: list[str]) -> set[str]:
    """Return the names of the notebooks meant by "4", "04_splits", "6-9", "audit_it" or "all"."""
    chapters, others = {}, set()
    for page in pages:
        folder, _, name = page.rpartition("/")
        if match := CHAPTER.match(page):
            chapters[name] = int(match[1])
        elif folder == "book/solutions" and name[0].isalpha() and name != "index":
            others.add(name)
    if entry.lower() == "all":
        return {*chapters, *others}
    if (name := entry.removesuffix(".ipynb")) in others:
        return {name}

    known = set(chapters.values())
    match = re.fullmatch(r"(\d+)(?:\s*[-–]\s*(\d+)|_[\w.]+)?", entry)
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (-1, -1)
    if not {first, last} <= known or first > last:
        choices = [*map(str, sorted(known)), *sorted(others)]
        refuse(f'has "{entry}", but the choices are {", ".join(choices)}')
    return {name for name, number in chapters.items() if first <= number <= last}


def named_pages(setting: Any, pages: list[str]) -> set[str]:
    """Return those of the book's pages that the setting names."""
    setting = setting or {}
    if not isinstance(setting, dict) or set(setting) - {*FOLDERS, "pages"}:
        refuse(f"is {setting}, but its headings are chapters, solutions and pages")
    named = set()
    for heading, folders in FOLDERS.items():
        for entry in entries(setting.get(heading)):
            names = notebook_names(entry, pages)
            named |= {f"book/{folder}/{name}" for folder in folders for name in names}
    for entry in entries(setting.get("pages")):
        page = "book/" + re.sub(r"^book/|\.(md|ipynb|html)$", "", entry)
        if page not in pages:
            refuse(f'has "{entry}" under pages, but there is no {page}.md or {page}.ipynb')
        named.add(page)
    return named & set(pages)
