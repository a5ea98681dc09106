"""Checks that a chapter's text agrees with its numbers: strict for authors, gentle for readers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from IPython.display import display

#: The build and the tests set this environment variable to 1.
STRICT = "MLCOURSE_STRICT"


@contextmanager
def claim(sentence: str) -> Iterator[None]:
    """Run the checks behind one sentence of the text.

    If they fail in the build or the tests, the notebook stops. A reader, who is invited to change
    any cell, gets a note instead, and the notebook runs on.

    Parameters
    ----------
    sentence : str
        The words that the checks support, quoted from text that the reader can see.

    Examples
    --------
    >>> errors = [0.5, 0.2, 0.2]
    >>> with claim("The pocket's error never rises"):
    ...     assert errors == sorted(errors, reverse=True)
    """
    try:
        yield
    except Exception as error:  # With other data, a check may not even find the row it looks for.
        if os.environ.get(STRICT) == "1":
            error.add_note(f'The text says "{sentence}", and this run does not bear that out.')
            raise
        note = (
            f"“{sentence}” describes the original data and settings. Your run came out "
            "differently, so go by your own numbers there. Nothing is broken."
        )
        html = (
            '<div role="note" class="tex2jax_ignore mathjax_ignore" style="padding:.6em .8em;'
            f'border-left:4px solid #6f8fb3;background:#6f8fb31a">{escape(note)}</div>'
        )
        display({"text/plain": note, "text/html": html}, raw=True)
