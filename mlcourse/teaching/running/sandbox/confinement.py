"""What a kernel does to itself before it runs any of a student's code. None of it can be undone."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from mlcourse.teaching.running.sandbox import landlock, linux, seccomp
from mlcourse.teaching.running.sandbox.paths import readable

#: One submission may take this much memory, and write a file this large, so that others can run.
MAX_BYTES = 4 * 2**30


def limit_resources() -> None:
    """Limit memory and the size of a file, where the system can."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for limit in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
            with suppress(ValueError):  # The system's own limit is lower.
                resource.setrlimit(limit, (MAX_BYTES, MAX_BYTES))


def confine(own: Path) -> None:
    """Confine this process to the folder `own`, or raise OSError."""
    if sys.platform == "darwin":  # It was started inside its sandbox.
        return
    if sys.platform != "linux":
        raise OSError("this system has no sandbox that we can use.")
    if len(os.listdir("/proc/self/task")) > 1:
        raise OSError("a library has started a thread, which would not be confined.")
    linux.give_up_privileges()
    landlock.restrict(readable(), own)
    seccomp.restrict()
