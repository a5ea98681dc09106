"""What a process that the grader has started does first."""

import os
import sys
import threading
import time
from io import BufferedReader, BufferedWriter


def take_the_pipes() -> tuple[BufferedReader, BufferedWriter]:
    """Keep the standard input and output for messages, out of the way of whatever prints."""
    requests, replies = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return open(requests, "rb"), open(replies, "wb")


def end_with_the_parent() -> None:
    """Leave no process running if the one that started it is killed."""
    if sys.platform == "win32":  # There, an orphan is not given a new parent.
        return
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
