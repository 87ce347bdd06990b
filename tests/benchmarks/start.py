"""Seconds from running `athas` until /healthz answers: python -m tests.benchmarks.start"""

import statistics
import tempfile
import time

from tests.benchmarks.server import serving


def seconds_to_start(home):
    began = time.perf_counter()
    with serving(home):
        return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        print(f"first start  {seconds_to_start(home):.2f} s")
        later = [seconds_to_start(home) for _ in range(5)]
        print(
            f"later starts {statistics.median(later):.2f} s (median of 5; worst {max(later):.2f})"
        )
