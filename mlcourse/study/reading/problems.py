"""Gather all that is wrong with a table, so that its owner can mend it in one go."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

MOST_LISTED = 12
LONGEST_EXAMPLE = 40


class Problems:
    """The refusals so far."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Keep a refusal that is raised in the ``with`` block, and carry on after the block."""
        try:
            yield
        except ValueError as refusal:
            self.add(str(refusal))

    def refuse_if_any(self) -> None:
        """Raise one ValueError that lists them."""
        count = len(self.messages)
        if count == 1:
            raise ValueError(self.messages[0])
        if count > 1:
            lines = [f"- {message}" for message in self.messages[:MOST_LISTED]]
            if count > MOST_LISTED:
                lines.append(f"- And {count - MOST_LISTED:,} more.")
            raise ValueError("\n".join([f"The table has {count:,} problems.", *lines]))


def examples(words: Iterable[str], at_most: int = 3) -> str:
    """Quote the first few different words, for a message."""
    first = islice(dict.fromkeys(words), at_most)
    return ", ".join(repr(word[:LONGEST_EXAMPLE]) for word in first)
