"""Lists the passes of a 1 GiB log, beside `grep -c` of its headers."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import real

LOG_BYTES = 2**30
ROUNDS = 3

# Small, since LLVM goes through the whole module for each function that it prints.
SOURCE = """
#include <algorithm>
#include <vector>

long spread(std::vector<long> values) {
  std::sort(values.begin(), values.end());
  long total = 0;
  for (size_t i = 1; i < values.size(); i++)
    total += (values[i] - values[i - 1]) * i;
  return total;
}
"""


class Timed(NamedTuple):
    seconds: float
    peak_mib: float


def write_log(path: Path) -> None:
    """The whole -O2 pipeline on a C++ file, one compilation after another."""
    command = "clang-22 -x c++ -std=c++17 -O2 -mllvm -print-after-all -S -emit-llvm -o - -"
    log = real.run(command, SOURCE).stderr.encode()
    with path.open("wb") as file:
        while (left := LOG_BYTES - file.tell()) > 0:
            end = log.find(b"; *** IR Dump", left)
            file.write(log if end < 0 else log[:end])


def timed(command: list[str], output: Path) -> Timed:
    # Under `time`, since a child of this process would be charged for this process's memory.
    usage = output.with_suffix(".usage")
    with output.open("wb") as file:
        start = time.perf_counter()
        environment = {**os.environ, "LC_ALL": "C"}
        subprocess.run(["time", "-f", "%M", "-o", usage, *command], stdout=file, env=environment, check=True)
        return Timed(time.perf_counter() - start, int(usage.read_text()) / 1024)


def measure(server: list[str]) -> tuple[Timed, Timed]:
    """The fastest of a few runs of ours and of grep, in turn."""
    with tempfile.TemporaryDirectory() as folder:
        log, listed, counted = (Path(folder, name) for name in ("log", "listed", "counted"))
        write_log(log)
        runs = [
            (timed([*server, "passes", str(log)], listed), timed(["grep", "-c", "IR Dump", str(log)], counted))
            for _ in range(ROUNDS)
        ]
        if listed.read_bytes().count(b"\n") != int(counted.read_text()):
            raise SystemExit("wrong answer: the list does not have one line for each header")
    return min(ours for ours, _ in runs), min(peer for _, peer in runs)
