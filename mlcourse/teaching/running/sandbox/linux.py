"""Call Linux directly, for what Python's `os` does not offer."""

import ctypes
import os

PR_SET_NO_NEW_PRIVS = 38


def call(function: str, *arguments: int | bytes | None) -> int:
    """Call a function of the C library, and raise OSError if it fails."""
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result = getattr(ctypes.CDLL(None, use_errno=True), function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def give_up_privileges() -> None:
    """Promise never to gain any. Linux then lets an ordinary user's process confine itself."""
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
