"""A purchase against a bare signed-in view: python -m tests.benchmarks.clicks

Both go through the WSGI application with the shipped settings: every middleware, CSRF checks,
compression and a SQLite file. They alternate, so that both see the same machine.
"""

import gzip
import html
import io
import os
import random
import re
import secrets
import statistics
import sys
import tempfile
import time
from urllib.parse import urlencode

ROUNDS = 150
TARGET = 7
CSRF = "b" * 32


class Browser:
    def __init__(self, application, session):
        self.application = application
        self.cookie = f"athas_session={session}; csrftoken={CSRF}"

    def request(self, url, act=None):
        """Returns the seconds taken and the page."""
        path, _, query = url.partition("?")
        fields = {"act": act, "nonce": secrets.token_hex(8), "csrfmiddlewaretoken": CSRF}
        body = urlencode(fields).encode() if act else b""
        environ = {
            "REQUEST_METHOD": "POST" if act else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": "localhost",
            "HTTP_COOKIE": self.cookie,
            "HTTP_HX_REQUEST": "true",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "wsgi.input": io.BytesIO(body),
            "wsgi.url_scheme": "http",
        }
        statuses = []
        began = time.perf_counter()
        response = self.application(environ, lambda status, headers: statuses.append(status))
        content = b"".join(response)
        response.close()
        seconds = time.perf_counter() - began
        assert statuses == ["200 OK"], (url, act, statuses)
        zipped = response.get("Content-Encoding") == "gzip"
        return seconds, (gzip.decompress(content) if zipped else content).decode()


STEPS = {
    "darksun": [
        "characteristics/",
        "skills/",
        "talents/",
        "talents/?tree=%2B",
        "psionics/?tree=move",
        "gear/",
        "gear/?shelf=adventuring",
    ],
    "iroas": ["size/", "gear/", "gear/?shelf=starter"],
}
OPEN_PURCHASE = re.compile(r'value="([^"]*)" class="tap buy"(?! aria-disabled)')


def draft(game, player, dice):
    """A nearly complete character: a sample, unfinished, with something left to spend."""
    from characters import files

    character = dice.choice(list(files.samples(game).values()))
    character.ledger = [raw for raw in character.ledger if raw["do"] != "finish"]
    if game == "darksun":
        character.ledger.insert(3, {"do": "award", "xp": dice.randint(30, 150), "uid": "extra"})
    else:
        character.ledger = [raw for raw in character.ledger if raw["do"] != "ravdos"]
    character.owner = player
    character.save()
    return character


def measure(browser, game, step, player):
    """Each round is a new character and a random purchase, so no reply is a repeat."""
    from django.db import connection

    dice, bare, clicks, queries = random.Random(step), [], [], set()
    while len(clicks) < ROUNDS:
        url = f"{draft(game, player, dice).get_absolute_url()}build/{step}"
        offers = OPEN_PURCHASE.findall(browser.request(url)[1])
        if not offers:
            continue
        bare.append(statistics.median(browser.request("/bare/")[0] for _ in range(3)))
        seen = []
        with connection.execute_wrapper(lambda run, *a, seen=seen: seen.append(a) or run(*a)):
            seconds, reply = browser.request(url, html.unescape(dice.choice(offers)))
        if "<dialog" not in reply:  # a question is not yet a purchase
            clicks.append(seconds)
            queries.add(len(seen))
    return 1000 * statistics.median(bare), 1000 * statistics.median(clicks), queries


def main():
    from athas.cli import prepare

    prepare.database()
    prepare.static_files()

    from django.conf import settings
    from django.test import Client

    from athas.accounts.models import User
    from athas.wsgi import application
    from characters.models import Player

    settings.ROOT_URLCONF = "tests.benchmarks.urls"
    user, client = User.objects.create_user("benchmark"), Client()
    client.force_login(user)
    browser = Browser(application, client.session.session_key)
    player, worst = Player.objects.create(user=user), 0
    print(f"{'a purchase on':34}{'bare ms':>8}{'click ms':>10}{'ratio':>7}  queries")
    for game, steps in STEPS.items():
        for step in steps:
            bare, click, queries = measure(browser, game, step, player)
            worst = max(worst, click / bare)
            counts = ", ".join(map(str, sorted(queries)))
            print(f"{game + ' ' + step:34}{bare:8.2f}{click:10.2f}{click / bare:7.1f}  {counts}")
    print(f"Worst ratio: {worst:.1f} (target: at most {TARGET})")
    return worst <= TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"ATHAS_HOME": home, "DJANGO_SETTINGS_MODULE": "athas.settings"}
        os.environ.pop("DATABASE_URL", None)
        sys.exit(0 if main() else 1)
