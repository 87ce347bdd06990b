"""From running `athas` to its first page: python -m tests.benchmarks.start"""

import os
import statistics
import sys
import tempfile
import time

from tests.benchmarks.server import get, serving

TARGET = 2  # a first start, as a multiple of a later one
ROUNDS = 7


def start(home):
    """Seconds on the clock, and of processor in all the server's processes until it stops."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    with serving(home) as port:
        assert get(port, "/").status == 200
        seconds = time.perf_counter() - began
    return seconds, sum(os.times()[2:4]) - used


def main():
    first, later = [], []
    for _ in range(ROUNDS):  # they alternate, so that both see the same machine
        with tempfile.TemporaryDirectory() as home:
            first.append(start(home))
            later.append(start(home))
    print(f"{f'medians of {ROUNDS}':14}{'first':>7}{'later':>7}{'ratio':>7}")
    ratios = []
    for column, name in enumerate(("seconds", "CPU seconds")):
        new, old = (statistics.median(run[column] for run in runs) for runs in (first, later))
        ratios.append(new / old)
        print(f"{name:14}{new:7.2f}{old:7.2f}{new / old:7.2f}")
    return 0 if ratios[0] <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
