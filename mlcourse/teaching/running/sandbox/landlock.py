"""Keep a process from files, with Linux's Landlock. The numbers are from ``linux/landlock.h``."""

import os
import struct
from pathlib import Path

from mlcourse.teaching.running.sandbox.linux import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
MOVE, TRUNCATE = 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
#: How many rights each version of Landlock knows. Later ones add none that we need.
RIGHTS = {1: 13, 2: 14, 3: 15}


def restrict(readable: list[Path], own: Path) -> None:
    """Take every right to every file away, but to read `readable`, and to work in `own`."""
    try:
        version = call("syscall", CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    except OSError:
        raise OSError("this Linux lacks Landlock, which came with version 5.13.") from None
    known = (1 << RIGHTS[min(version, 3)]) - 1
    ruleset = call("syscall", CREATE_RULESET, struct.pack("=Q", known), 8, 0)
    for path in readable:
        allow(ruleset, path, READ if path.is_dir() else READ_FILE)
    allow(ruleset, Path(os.devnull), (READ_FILE | WRITE_FILE | TRUNCATE) & known)
    allow(ruleset, own, (READ | WRITE) & known)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def allow(ruleset: int, path: Path, rights: int) -> None:
    """Give rights to a file, or to all that lies in a folder."""
    handle = os.open(path, os.O_PATH)
    try:
        call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    finally:
        os.close(handle)
