"""How many workers `athas serve` starts, and how a worker's requests take turns."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from athas.cli import serve


@pytest.mark.parametrize(
    ("platform", "cores", "asked", "workers"),
    [
        ("linux", 1, None, 1),
        ("linux", 2, None, 2),
        ("darwin", 64, None, serve.MOST_WORKERS),
        ("linux", 2, 9, 9),
        ("win32", 8, None, 1),
        ("win32", 8, 3, 1),
    ],
)
def test_workers_follow_the_machine_unless_asked_for(monkeypatch, platform, cores, asked, workers):
    with monkeypatch.context() as patch:
        patch.setattr(serve, "_usable_cores", lambda: cores)
        patch.setattr(sys, "platform", platform)
        assert serve.worker_count(asked) == workers


def test_quick_requests_never_overlap_and_one_that_fails_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(serve, "PATIENCE", 20)
    steps = []

    def application(environ, start_response):
        steps.append("in")
        time.sleep(0.005)
        steps.append("out")
        raise ValueError

    site = serve.taking_turns(application)
    with ThreadPoolExecutor(4) as threads:
        for job in [threads.submit(site, {}, None) for _ in range(8)]:
            assert isinstance(job.exception(10), ValueError)
    assert steps == ["in", "out"] * 8


def test_a_slow_request_is_passed_and_delays_only_the_next(monkeypatch):
    started, finish = Event(), Event()

    def application(environ, start_response):
        if environ["slow"]:
            started.set()
            finish.wait(20)
        return "answered"

    site = serve.taking_turns(application)
    with ThreadPoolExecutor(2) as threads:
        slow = threads.submit(site, {"slow": True}, None)
        started.wait(10)
        assert threads.submit(site, {"slow": False}, None).result(10) == "answered"
        monkeypatch.setattr(serve, "PATIENCE", 20)
        assert threads.submit(site, {"slow": False}, None).result(10) == "answered"
        assert not slow.done()
        finish.set()
