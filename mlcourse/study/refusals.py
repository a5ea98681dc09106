"""Show a refusal as its message, without a screenful of our source above it."""

import traceback
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def short_refusals(method: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Cut the traceback of our own refusals. An error in a user's model keeps all of its own."""

    @wraps(method)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        try:
            return method(*args, **kwargs)
        except (ValueError, TypeError) as error:
            if not _is_ours(error):
                raise
            raise error.with_traceback(None) from None

    return call


def _is_ours(error: Exception) -> bool:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    module = frames[-1].f_globals.get("__name__", "")
    return module.startswith("mlcourse.")
