"""Binder, Colab and repository buttons, once the repository's address is known."""

import os
import re
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from .colab import colab_url, stand_alone
from .notebooks import notebook_pages, published

GET_THE_FILES = "## Get the files\n"
CLONE = """
Type this in a terminal:

```text
git clone https://github.com/{repository} classifier-course
cd classifier-course
```
"""


def repository_of(address: str) -> str:
    """Return the OWNER/NAME in a GitHub address, or "" for no address."""
    if not address:
        return ""
    match = re.fullmatch(r"https://github\.com/([\w-]+/[\w.-]+?)(?:\.git)?/?", address.strip())
    if match is None:
        raise ConfigError(
            f"The repository's address is {address!r}, but Colab needs one of the form "
            "https://github.com/OWNER/NAME. Correct MLCOURSE_REPOSITORY or repository.url in "
            "_config.yml, or leave both empty for a site without launch buttons."
        )
    return match[1]


def binder_url(repository: str, path: str) -> str:
    """Return the address that opens a notebook from the default branch in Binder."""
    return f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/{path}"


def read_address(app: Sphinx, config: Config) -> None:
    """Take the address from the environment or, failing that, from _config.yml."""
    configured = config.html_theme_options.pop("repository_url", "")
    config.course_repository = repository_of(os.environ.get("MLCOURSE_REPOSITORY") or configured)


def with_clone_command(text: str, repository: str) -> str:
    """Return the set-up page with the command in place of its first paragraph on getting the files.

    That paragraph says where to find the address, so the file is whole as it stands.
    """
    before, heading, after = text.partition(GET_THE_FILES)
    if not (heading and repository):
        return text
    _, _, rest = after.lstrip().partition("\n\n")
    return f"{before}{heading}{CLONE.format(repository=repository)}\n{rest}"


def fill_in_address(app: Sphinx, page: str, source: list[str]) -> None:
    """Complete the set-up page."""
    if page == "book/setup":
        source[0] = with_clone_command(source[0], app.config.course_repository)


def add_buttons(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Add the buttons to the page's header, in the form that sphinx-book-theme draws."""
    repository = app.config.course_repository
    if not repository:
        return
    links = []
    if context.get("page_source_suffix") == ".ipynb":
        links += [
            ("Binder", "_static/images/logo_binder.svg", binder_url(repository, f"{page}.ipynb")),
            ("Colab", "_static/images/logo_colab.png", colab_url(repository, f"{page}.ipynb")),
        ]
    links.append(("GitHub", "fab fa-github", f"https://github.com/{repository}"))
    buttons = [
        {"type": "link", "text": text, "icon": icon, "url": url} for text, icon, url in links
    ]
    menu = {"tooltip": "Open elsewhere", "icon": "fas fa-rocket", "label": "launch-buttons"}
    context["header_buttons"].insert(0, {"type": "group", "buttons": buttons, **menu})


def write_copies(app: Sphinx, error: Exception | None) -> None:
    """Write each notebook as the site's download and, given an address, for Colab."""
    if error:
        return
    for page in notebook_pages(app):
        path, folders = f"{page}.ipynb", [Path(app.outdir) / "_sources"]
        copy = nbformat.writes(published(app, page)) + "\n"
        if repository := app.config.course_repository:
            copy = stand_alone(copy, path, repository)
            folders.append(Path(app.outdir).parent / "colab")
        for folder in folders:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(copy, encoding="utf-8")


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.add_config_value("course_repository", "", "env")
    app.connect("config-inited", read_address)
    app.connect("source-read", fill_in_address)
    app.connect("html-page-context", add_buttons, priority=600)
    app.connect("build-finished", write_copies)
