"""Times all that computes, through the command, Python and the app, and prints the slowest first.

docs/benchmarks.md has the command. Each piece of work is a process of its own, so its start is included.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import clue
import mastermind
from case import Case


class Timing(NamedTuple):
    seconds: float
    mebibytes: int
    interface: str
    title: str
    failure: str


def timed(title: str, interface: str, command: list[str], given: str, limit: float) -> Timing:
    with tempfile.TemporaryFile("w+") as stdin, tempfile.TemporaryFile("w+") as stderr:
        print(given, file=stdin, flush=True)
        stdin.seek(0)
        process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=stderr)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, status, used = os.wait4(process.pid, 0)
        timer.cancel()
        stderr.seek(0)
        cause = "stopped at the limit" if os.WIFSIGNALED(status) else stderr.read().strip()[-200:]
    failure = f"FAILED: {cause}" if status else ""
    return Timing(used.ru_utime + used.ru_stime, used.ru_maxrss // 1024, interface, title, failure)


def runs(case: Case, deduce: Path, wasm: Path) -> Iterator[tuple[str, list[str], str]]:
    """Each interface, with its process and what that is given on stdin."""
    if case.command:
        yield "command", [str(deduce), *case.command.split()], ""
    if case.python:
        yield "Python", [sys.executable, "-c", f"import deduce_games as dg; {case.python}"], ""
    if case.app:
        node = ["node", str(Path(__file__).with_name("app.js")), str(wasm)]
        yield "app", node, json.dumps(dict(zip(["call", "body"], case.app)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deduce", type=Path, help="the program")
    parser.add_argument("wasm", type=Path, help="deduce.wasm, from scripts/site")
    parser.add_argument("--seed", type=int, default=1, help="draws the inputs")
    parser.add_argument("--limit", type=float, default=30, help="seconds for each piece of work")
    flags = parser.parse_args()
    deduce, wasm, rng = flags.deduce.resolve(), flags.wasm.resolve(), random.Random(flags.seed)
    nothing = Case("nothing but starting", "--version", "pass", ("ping", None))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        timings = [
            timed(case.title, *run, flags.limit)
            for case in itertools.chain([nothing], mastermind.cases(rng), clue.cases(rng))
            for run in runs(case, deduce, wasm)
        ]
    print(f"{'CPU s':>8} {'MiB':>5}  {'through':8} work")
    for seconds, mebibytes, interface, title, failure in sorted(timings, reverse=True):
        print(f"{seconds:8.3f} {mebibytes:5}  {interface:8} {title} {failure}".rstrip())
    return any(timing.failure for timing in timings)


if __name__ == "__main__":
    sys.exit(main())
