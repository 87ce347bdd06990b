"""Real servers under load, on both databases: python -m tests.benchmarks.load

Exits 1 if a target is missed. Memory is read from /proc, so it needs Linux.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from tests import postgresql
from tests.benchmarks.server import Player, Server

FEW, MANY, PLAYERS, SECONDS, ROUNDS = 100, 10_000, 50, 30, 100
MOST_P95, MOST_MB, MOST_SLOWDOWN = 100, 150, 1.2
STEPS = ("skills/?show=all", "talents/", "characteristics/", "gear/?shelf=adventuring")
DATABASES = ("sqlite", "postgresql")
SITE = [sys.executable, "-m", "tests.benchmarks.site"]


def crowd(server, *numbers):
    command = [sys.executable, "-m", "tests.benchmarks.crowd", *map(str, numbers)]
    return json.loads(subprocess.check_output(command, env=server.environment))


def timed(player, url, form=None):
    began = time.perf_counter()
    status = player.visit(url, form).status
    return 1000 * (time.perf_counter() - began), status


def pages(sites):
    """The two sites alternate, so that both see the same machine."""
    met = True
    print(f"  {'median ms':20}{FEW:>8,}{MANY:>8,}   ratio")
    for name, address in {
        "bare view": "/bare/",
        "home": "/",
        "my characters": "/characters/",
        "wizard step": "{0}build/skills/?show=all",
        "sheet": "{1}",
        "party": "{2}",
        "my parties": "/parties/",
    }.items():
        visits = [(Player(s.port, c[0][0]), address.format(*c[0][1:])) for s, c in sites]
        rounds = [[timed(*visit) for visit in visits] for _ in range(ROUNDS)]
        assert {status for both in rounds for _, status in both} == {200}
        few, many = (statistics.median(both[n][0] for both in rounds) for n in (0, 1))
        met &= many / few <= MOST_SLOWDOWN
        print(f"  {name:20}{few:8.2f}{many:8.2f}{many / few:8.2f}")
    return met


def clicking(player, dice, start, seconds, tap=True):
    """Once a second, timed from when each was due, so that a stall counts in full."""
    times, saved, errors = [], 0, 0
    start += dice.random()
    for due in (start + second for second in range(seconds)):
        form = player.choose(dice) if tap else None
        time.sleep(max(0, due - time.perf_counter()))
        status = player.visit(player.url, form).status
        times.append(1000 * (time.perf_counter() - due))
        errors += status != 200
        saved += status == 200 and "<dialog" not in player.page
    return times, saved, errors


def load(server, people, seconds):
    players = [Player(server.port, session) for session, *_ in [*people, people[0]]]
    for number, (player, (_, url, *_)) in enumerate(zip(players, people, strict=False)):
        player.visit(f"{url}build/{STEPS[number % len(STEPS)]}")
    players[-1].visit("/bare/")
    start = time.perf_counter()
    with ThreadPoolExecutor(len(players)) as threads:
        jobs = [
            threads.submit(clicking, each, Random(n), start, seconds, n < len(people))
            for n, each in enumerate(players)
        ]
        *results, (bare, _, _) = [job.result() for job in jobs]
    times, stored = [ms for each in results for ms in each[0]], crowd(server)
    lost = sum(abs(r[1] - stored.get(p[1], 0)) for r, p in zip(results, people, strict=True))
    errors, p95 = sum(each[2] for each in results), statistics.quantiles(times, n=20)[-1]
    peaks = peak_mb(server.process.pid)
    print(
        f"  {len(times)} clicks: median {statistics.median(times):.1f} ms, p95 {p95:.1f},"
        f" worst {max(times):.0f}; bare view {statistics.median(bare):.1f} ms\n"
        f"  {errors} errors, {lost} lost writes, {len(peaks)} workers, peak {max(peaks):.0f} MB"
    )
    return not errors and not lost and p95 < MOST_P95 and max(peaks) < MOST_MB


def peak_mb(pid):
    """The most that each worker has held."""
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    states = (Path(f"/proc/{each}/status").read_text() for each in workers)
    return [int(re.search(r"VmHWM:\s*(\d+)", each)[1]) / 1024 for each in states]


def measure(database, options, seconds):
    with ExitStack() as stack:
        cluster = database == "postgresql" and stack.enter_context(postgresql.running(durable=True))
        sites = []
        for count in (FEW, MANY):
            home = stack.enter_context(tempfile.TemporaryDirectory())
            settings = {"DATABASE_URL": cluster.new_database()} if cluster else {}
            server = Server(home, *options, command=SITE, **settings)
            stack.enter_context(closing(server)).ready()
            sites.append((server, crowd(server, count, PLAYERS)))
        print(database, *options)
        return pages(sites) & load(*sites[1], seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=DATABASES)
    parser.add_argument("--workers", help="by default, as `athas serve` chooses")
    parser.add_argument("--threads", help="by default, as `athas serve` chooses")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="for which the players tap")
    given = parser.parse_args()
    flags = {"--workers": given.workers, "--threads": given.threads}
    options = [f"{flag}={value}" for flag, value in flags.items() if value]
    databases = [given.only] if given.only else DATABASES
    verdicts = [measure(each, options, given.seconds) for each in databases]
    sys.exit(0 if all(verdicts) else 1)
