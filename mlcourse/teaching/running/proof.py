"""Prove the sandbox, by having a kernel try a scratch file and loopback sockets of our own."""

import select
import socket
import tempfile
from pathlib import Path

from mlcourse.teaching.running.kernel import START_UP, Kernel
from mlcourse.teaching.running.launcher import Launcher

LOOPBACK = "127.0.0.1"


def breaches(launcher: Launcher, sandbox: bool) -> list[str]:
    """List what a kernel could do that it must not. Raise RuntimeError if it cannot work at all."""
    with (
        tempfile.TemporaryDirectory(dir=launcher.scratch) as folder,
        socket.create_server((LOOPBACK, 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        launcher.start([], sandbox) as (kernel, _),
    ):
        udp.bind((LOOPBACK, 0))
        file = Path(folder, "scratch.txt")
        file.write_text("ours")
        mode = file.stat().st_mode
        if not succeeds(kernel, "import os, socket, numpy; open('own.txt', 'w').close()"):
            raise RuntimeError("a confined kernel could not write in its own folder.")
        trials = {
            "read a file outside its folder": f"open({str(file)!r}).read()",
            "list another folder": f"os.listdir({folder!r})",
            "change a file outside its folder": f"open({str(file)!r}, 'a').write('!')",
            "make a file outside its folder": f"open({str(file) + '.new'!r}, 'w')",
            "open a connection": f"socket.create_connection({tcp.getsockname()}, 5)",
            "start a process": "os.fork() or os._exit(0)",
        }
        found = [words for words, code in trials.items() if succeeds(kernel, code)]
        # These two may seem to succeed and do nothing, so we look for ourselves.
        succeeds(kernel, f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', {udp.getsockname()})")
        if select.select([udp], [], [], 0.05)[0]:
            found.append("send a datagram")
        succeeds(kernel, f"os.chmod({str(file)!r}, 0o400)")
        if file.stat().st_mode != mode:
            found.append("change a file's permissions")
        if succeeds(kernel, f"os.remove({str(file)!r})"):
            found.append("delete a file outside its folder")
    return found


def succeeds(kernel: Kernel, code: str) -> bool:
    """Say whether some code runs without an error."""
    ran = kernel.run("run", START_UP, source=code, keep=False)
    if kernel.lost:
        raise RuntimeError("a confined kernel ended during its trial.")
    return not ran.errors
