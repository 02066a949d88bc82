"""Runs commands in turn, so that a busy machine slows them alike, and keeps each one's best."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

TANKYARD = os.environ["TANKYARD"]
Command = list[str | Path]


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


def run(command: Command, output: Path) -> Cost:
    """One run that starts with no `output`."""
    shutil.rmtree(output, ignore_errors=True)
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    # A child of this large process would inherit its peak memory; a child of `time` does not.
    ran = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    assert ran.returncode == 0, ran.stderr
    return Cost(seconds, int(ran.stderr.split()[-1]) / 1024)


def best(jobs: list[tuple[Command, Path]], rounds: int) -> list[Cost]:
    costs = [[run(command, output) for command, output in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*costs, strict=True)]
