"""Real servers, killed in the middle of purchases."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPException
from random import Random

from tests.benchmarks.server import Player, Server, athas, environment

AUDIT = """
import json
from characters.games import open_character
from characters.models import Character
print(json.dumps({
    str(each.pk): [each.revision, each.events.count(), open_character(each).draft.replay.problems]
    for each in Character.objects.all()
}))
"""


class Shopper(Player):
    """Sends a tap again until it is answered, as the page does."""

    def __init__(self, port):
        super().__init__(port)
        sheet = self.request("/samples/darksun/rikka/copy/", {}).headers["Location"]
        self.pk, self.acknowledged, self.retries, self.going = sheet.split("/")[2], 1, 0, True
        self.visit(f"{sheet}play/skills/", {"act": "action=earn", "xp": 1000})

    def shop(self):
        dice = Random(self.pk)
        while self.going:
            form = self.choose(dice)
            while not self._answered(form):
                self.retries += 1
                time.sleep(0.05)
            self.acknowledged += "<dialog" not in self.page
            time.sleep(0.01)

    def _answered(self, form):
        with suppress(OSError, HTTPException):
            status = self.visit(self.url, form).status
            assert status in (200, 503) or (status == 409 and "already saved" in self.page)
            return status != 503
        return not self.going and self.retries > 200


@contextmanager
def shopping(shoppers):
    """Each has some taps answered before the block, and again after it."""
    with ThreadPoolExecutor(len(shoppers)) as threads:
        running = [threads.submit(each.shop) for each in shoppers]

        def carry_on():
            goals, deadline = [e.acknowledged + 5 for e in shoppers], time.monotonic() + 60
            while any(e.acknowledged < goal for e, goal in zip(shoppers, goals, strict=True)):
                assert time.monotonic() < deadline
                assert not [each.result() for each in running if each.done()]
                time.sleep(0.01)

        try:
            carry_on()
            yield
            carry_on()
        finally:
            for each in shoppers:
                each.going = False
        for each in running:
            each.result()


def assert_every_tap_counted_once(shoppers, env):
    stored = json.loads(athas("", "shell", "-v0", "-c", AUDIT, env=env).stdout)
    assert stored == {e.pk: [e.acknowledged, e.acknowledged + 1, []] for e in shoppers}
    assert all(each.retries for each in shoppers)


def test_a_server_that_is_killed_loses_nothing_and_starts_again(home):
    with closing(Server(home)) as server:
        shoppers = [Shopper(server.ready().port) for _ in range(4)]
        with shopping(shoppers):
            server.process.kill()
            server.process.wait()
            server.start()
            server.ready()
    assert_every_tap_counted_once(shoppers, environment(home))


def test_servers_start_together_on_an_empty_postgresql_share_sessions_and_outlast_its_crash(
    postgres, home, tmp_path
):
    url, other = postgres.new_database(), shutil.copytree(home, tmp_path / "other")
    (other / "secret-key").unlink()
    with ExitStack() as stack:
        servers = [stack.enter_context(closing(Server(e, DATABASE_URL=url))) for e in (home, other)]
        shoppers = [Shopper(each.ready().port) for each in servers * 2]
        elsewhere = Player(servers[1].port, shoppers[0].session)
        assert elsewhere.visit(shoppers[0].url).status == 200
        with shopping(shoppers):
            postgres.crash()
            assert elsewhere.request("/healthz").status == 503
            assert b"not answering" in elsewhere.request("/").body
            postgres.start()
            servers[0].process.kill()
            servers[0].start()
            servers[0].ready()
    assert_every_tap_counted_once(shoppers, environment(home, DATABASE_URL=url))
