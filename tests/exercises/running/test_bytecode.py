"""The one file that reads Python's instructions, on the oldest and the newest Python we allow.

Each is looked for on the path, as ``python3.11`` and ``python3.14``.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mlcourse
from mlcourse.exercises.running import bytecode

ANSWER = """\
def answer(rows, unused):
    import os.path
    total, count = 0, len(rows)
    for row in rows:
        total + row
        sorted(rows)
        spare = row
        if row > LIMIT:
            total = [n ^ OTHER for n in rows]
        break
    for row in rows:
        total += row
    for row in rows: total += row
    return [n * n for n in rows], [
        n + 1
        for n in rows
    ]
def spins():
    while True: pass
"""
PROGRAM = f"""
import json, runpy, sys, types
b = types.SimpleNamespace(**runpy.run_path({bytecode.__file__!r}))
LIMIT = 99
exec({ANSWER!r})
code, reached = answer.__code__, set()

def trace(frame, event, argument):
    if event == "line":
        reached.add(b.place_of(frame))
    return trace

sys.settrace(trace)
answer([1, 2], 0)
sys.settrace(None)
own = [use for use in b.uses(code) if use.name != "n"]

steps = 0
def stop(frame, event, argument):
    global steps
    frame.f_trace_opcodes = b.jumps_on_the_spot(frame.f_code)
    steps += 1
    if steps > 100:
        sys.exit()
    return stop

print(json.dumps({{
    "read": sorted({{use.name for use in own if not use.stores and not use.is_global}}),
    "worked out": [use.name for use in own if use.stores and use.worked_out and use.line > 3],
    "globals": sorted(b.globals_read(code)),
    "imports": b.modules_imported(code),
    "carets": b.lines_with_caret(code),
    "len": sorted(b.lines_naming(code, ("len",))),
    "discarded": [[line, words[0], is_call] for line, words, is_call in b.discarded_values(code)],
    "left at once": list(b.loops_left_at_once(code, reached)),
    "not reached": b.assignments_not_reached(code, reached),
}}), flush=True)
sys.settrace(stop)
spins()
"""


@pytest.mark.parametrize(
    "name", [sys.executable, "python3.11", "python3.14"], ids=["this", "oldest", "newest"]
)
def test_each_python_reads_the_same_facts_and_stops_an_empty_loop(name):
    python = shutil.which(name)
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"{name} is not on the path")
    printed = subprocess.check_output([python, "-c", PROGRAM], timeout=60)
    assert json.loads(printed) == {
        "read": ["row", "rows", "total"],
        "worked out": ["spare", "total", "total", "total"],
        "globals": ["LIMIT", "OTHER", "len", "sorted"],
        "imports": ["os.path"],
        "carets": [9],
        "len": [3],
        "discarded": [[5, "total", False], [6, "sorted", True]],
        "left at once": [4],
        "not reached": [9],
    }


def test_no_other_file_reads_instructions():
    knowledge = re.compile(r"\bimport dis\b|\.opname\b|\.f_lasti\b|\.co_code\b")
    files = Path(mlcourse.__file__).parent.rglob("*.py")
    readers = [file for file in files if knowledge.search(file.read_text(encoding="utf-8"))]
    assert readers == [Path(bytecode.__file__)]
