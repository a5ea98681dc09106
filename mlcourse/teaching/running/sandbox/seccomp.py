"""Let a process make only the system calls that computing needs, with Linux's seccomp.

Landlock guards files. This closes what it leaves open: sockets, new processes, signals to other
processes, and a file's permissions. The filter is a small program that Linux runs on each call.
"""

import ctypes
import errno
import os
import platform
import struct
from typing import NamedTuple

from mlcourse.teaching.running.sandbox import syscalls
from mlcourse.teaching.running.sandbox.linux import call

PR_SET_SECCOMP, FILTER = 22, 2
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
#: Where the filter finds the call's number, the kind of processor, and the first argument.
NUMBER, PROCESSOR, ARGUMENTS = 0, 4, 16
#: Each kind of processor's code, and its column in `syscalls`.
PROCESSORS = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}
#: From this number on, a call is new enough for the C library to fall back on an older one.
FIRST_NEW_CALL = 424
CLONE_THREAD, O_TRUNC, SOCK_STREAM = 0x10000, 0x200, 1


class Condition(NamedTuple):
    """Allows a call only if some bits of an argument have one of these values."""

    argument: int
    values: tuple[int, ...]
    bits: int = 0xFFFFFFFF
    upper_half: bool = False


def conditions() -> dict[str, list[Condition]]:
    """Return the calls that are harmless only with certain arguments."""
    to_itself = [Condition(0, (os.getpid(),))]
    # Before Linux 6.2, Landlock lets a file be emptied by a process that opens it only to read.
    modes = (0, 1, 2, 1 | O_TRUNC, 2 | O_TRUNC)
    return {
        "clone": [Condition(0, (CLONE_THREAD,), CLONE_THREAD)],  # a thread, and no process
        "kill": to_itself,
        "tgkill": to_itself,
        "open": [Condition(1, modes, 3 | O_TRUNC)],
        "openat": [Condition(2, modes, 3 | O_TRUNC)],
        "socketpair": [Condition(1, (SOCK_STREAM,), 0xF)],  # asyncio talks to itself through one
        "prlimit64": [Condition(2, (0,)), Condition(2, (0,), upper_half=True)],  # to read a limit
        "fcntl": [Condition(1, (0, 1, 2, 3, 4, 5, 6, 7, 1030))],  # copies, flags and locks
        "ioctl": [Condition(1, (0x5421, 0x5450, 0x5451))],  # FIONBIO, FIONCLEX and FIOCLEX
    }


def restrict() -> None:
    """Install the filter, or raise OSError."""
    if platform.machine() not in PROCESSORS or struct.calcsize("P") != 8:
        raise OSError("the sandbox needs a 64-bit Python, on an x86 or ARM processor.")
    steps = program(*PROCESSORS[platform.machine()])
    code = ctypes.create_string_buffer(b"".join(steps))
    call("prctl", PR_SET_SECCOMP, FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)))


def program(processor: int, column: int) -> list[bytes]:
    """Write the filter for one kind of processor."""
    refuse = step(RETURN, FAIL_WITH | errno.EPERM)
    steps = [step(LOAD, PROCESSOR), step(IF_EQUAL, processor, skip_if_true=1), refuse]
    steps.append(step(LOAD, NUMBER))
    limited = conditions()
    for name, numbers in (syscalls.ALLOWED | syscalls.IGNORED).items():
        if (number := numbers[column]) is None:
            continue
        body = [
            part for condition in limited.get(name, []) for part in steps_for(condition, refuse)
        ]
        body.append(step(RETURN, FAIL_WITH | 0 if name in syscalls.IGNORED else ALLOW))
        steps += [step(IF_EQUAL, number, skip_if_false=len(body)), *body]
    unknown = step(RETURN, FAIL_WITH | errno.ENOSYS)
    return [*steps, step(IF_AT_LEAST, FIRST_NEW_CALL, skip_if_true=1), refuse, unknown]


def steps_for(condition: Condition, refuse: bytes) -> list[bytes]:
    """Return the steps that refuse a call unless it meets a condition."""
    place = ARGUMENTS + 8 * condition.argument + 4 * condition.upper_half
    steps = [step(LOAD, place), step(AND, condition.bits)]
    for position, value in enumerate(condition.values):
        steps.append(step(IF_EQUAL, value, skip_if_true=len(condition.values) - position))
    return [*steps, refuse]


def step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    """Return one instruction of the filter."""
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)
