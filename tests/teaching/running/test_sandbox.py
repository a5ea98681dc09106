"""What a submission cannot do. Every trial is aimed at a scratch file or a server of our own."""

import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import mlcourse
from mlcourse.teaching.running import workers
from mlcourse.teaching.running.launcher import Launcher
from mlcourse.teaching.running.proof import breaches
from mlcourse.teaching.running.sandbox import macos
from mlcourse.teaching.running.workers import require_sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tests Linux's sandbox")


@pytest.fixture
def confined():
    # Asking Linux itself, so that a sandbox which we have broken fails, and is not skipped.
    from mlcourse.teaching.running.sandbox.linux import call

    try:
        call("syscall", 444, None, 0, 1)
    except OSError:
        pytest.skip("this Linux lacks Landlock")
    require_sandbox()


def test_the_teachers_files_stay_unread_and_unchanged(confined, printed, tmp_path):
    file = tmp_path / "thesis.txt"
    file.write_text("three years")
    before = file.stat()
    refused = [
        "open(path).read()",
        "open(path, 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "os.listdir(os.path.dirname(path))",
        "os.mkdir(path + '.folder')",
        "os.listdir('../..')",
    ]
    ignored = ["os.chmod(path, 0)", "os.utime(path, (0, 0))"]
    said = printed(f"import os\npath = {str(file)!r}", *refused, *ignored)[1:]
    for code, text in zip(refused, said, strict=False):
        assert text.startswith(("PermissionError", "OSError")), code
    after = file.stat()
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["three years"]


def test_the_course_is_unreadable_and_the_package_unwritable(confined, printed):
    writing = f"open({mlcourse.__file__!r}, 'a').close()"
    for text in printed(f"open({__file__!r}).read()", writing):
        assert text.startswith("PermissionError")


def test_no_server_hears_from_a_submission(confined, printed, tmp_path_factory):
    name = str(tmp_path_factory.mktemp("s") / "s")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(name)
        said = printed(
            f"import socket\nsocket.socket().connect({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', {udp.getsockname()})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', {name!r})",
        )
        assert select.select([tcp, udp, local], [], [], 0)[0] == []
    assert all(text.startswith("PermissionError") for text in said)


def test_a_submission_starts_no_process_and_signals_none(confined, printed):
    with subprocess.Popen(["sleep", "60"]) as ours:
        said = printed(
            "import os, subprocess, sys\nos.fork()",
            "subprocess.run([sys.executable, '-V'])",
            f"os.kill({ours.pid}, 9)",
        )
        assert ours.poll() is None
        ours.kill()
    assert all(text.startswith("PermissionError") for text in said)


def test_a_submission_gets_none_of_the_teachers_environment(printed, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "made-up-token")
    monkeypatch.setattr(workers, "IDLE", [])
    (text,) = printed("import os\ndict(os.environ)")
    assert "MPLBACKEND" in text and "made-up-token" not in text


def test_a_submission_finds_nothing_of_the_one_before(printed):
    leave = "import os\nfor f in ('a', '../a', os.path.expanduser('~/a')): open(f, 'w').close()"
    assert printed(leave, "np.left = 1") == ["", ""]
    look = "import os\nprint([f for _, _, files in os.walk('..') for f in files if f == 'a'])"
    assert printed(look, "hasattr(np, 'left')") == ["[]", "False"]


def test_ordinary_work_runs_in_the_sandbox(confined, run):
    work = """\
import asyncio, shutil, tempfile, threading
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from mlcourse import Perceptron
X, y = load_iris(return_X_y=True)
cross_val_score(RandomForestClassifier(3, n_jobs=-1), X, y, n_jobs=-1, error_score="raise")
KNeighborsClassifier(algorithm="brute").fit(X, y).predict(X)
Perceptron().fit(X, y == 0)
pd.DataFrame(X).to_csv("iris.csv")
shutil.copy2("iris.csv", tempfile.mkdtemp())
pd.Timestamp("2020-01-31", tz="Europe/Oslo")
thread = threading.Thread(target=asyncio.run, args=(asyncio.sleep(0),))
thread.start()
thread.join()
%matplotlib inline
plt.plot([1, 2])
plt.show()
plt.plot([2, 1]);"""
    result = run(work, keep_outputs=[2], timeout=200)
    assert result.remarks == []
    assert [output.kind for output in result.outputs[2]] == ["png", "png"]


def test_the_proof_finds_every_breach_where_there_is_no_sandbox(tmp_path):
    assert len(breaches(Launcher(tmp_path, copying=False), sandbox=False)) == 9


def test_a_kernel_that_is_started_afresh_is_confined_too(confined, tmp_path):
    assert breaches(Launcher(tmp_path, copying=False), sandbox=True) == []


def test_without_a_sandbox_the_teacher_is_told_what_to_do(monkeypatch):
    monkeypatch.setattr(workers, "sandbox_problem", workers.sandbox_problem.__wrapped__)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(RuntimeError, match="WSL2.*--no-sandbox"):
        require_sandbox()


def test_a_key_where_submissions_may_read_is_refused(confined):
    with pytest.raises(ValueError, match="could read it"):
        require_sandbox([Path(mlcourse.__file__).parent / "key"])


def test_no_path_can_change_the_profile_for_macos():
    command = macos.command(Path('/tmp/")(allow default)'))
    assert "allow default" not in command[-1] and "(deny default)" in command[-1]


GRADER = """\
import asyncio
from mlcourse.teaching.running.results import Scheme
from mlcourse.teaching.running.workers import mark
cell = "open({flag!r}, 'w').close()\\nimport itertools\\nsum(itertools.count())"
asyncio.run(mark({{1: cell}}, Scheme({{"predict": "predict"}}, [], {{}}), 999, sandbox=False))"""


def test_no_process_outlives_a_grader_that_is_killed(tmp_path):
    flag = tmp_path / "running"
    program = [sys.executable, "-c", GRADER.format(flag=str(flag))]
    with subprocess.Popen(program, env=os.environ | {"TMPDIR": str(tmp_path)}) as grader:
        while not flag.exists() and grader.poll() is None:
            time.sleep(0.1)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    assert len(family) == 3
    for _ in range(300):
        if not any(map(is_alive, family)):
            break
        time.sleep(0.1)
    assert not any(map(is_alive, family))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
