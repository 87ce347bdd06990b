"""The real `athas` command on a free loopback port, and players who tap on it."""

import gzip
import html
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.postgresql import free_port

ATHAS = [sys.executable, "-m", "athas"]
CSRF = "b" * 32
PIECE = re.compile("<!--:(.{8})-->.*?<!--;-->", re.DOTALL)
NAMED = re.compile("<!--=(.{8})-->")
OPEN_TAP = re.compile(r'value="([^"]*)" class="tap (?:buy|undo)"(?! aria-disabled)')


def environment(home, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ATHAS_", "DJANGO_", "DATABASE_"))
    }
    return inherited | {"ATHAS_HOME": str(home)} | settings


def athas(home, *words, **options):
    options.setdefault("env", environment(home))
    return subprocess.run([*ATHAS, *words], capture_output=True, text=True, timeout=120, **options)


def get(port, path, **headers):
    with closing(Player(port)) as player:
        return player.request(path, **headers)


class Server:
    def __init__(self, home, *options, command=ATHAS, **settings):
        self.port = free_port()
        self.command = [*command, "--port", str(self.port), *options]
        self.environment = environment(home, **settings)
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, env=self.environment, stdout=subprocess.DEVNULL
        )

    def ready(self):
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if get(self.port, "/healthz").status == 200:
                    return self
            time.sleep(0.02)
        raise RuntimeError("The server did not start.")

    def close(self):
        self.process.terminate()
        self.process.wait(20)


@contextmanager
def serving(home, *options, **settings):
    """Yields the port once /healthz answers."""
    with closing(Server(home, *options, **settings)) as server:
        yield server.ready().port


class Player:
    """A browser with one connection, and the page that it last saw."""

    def __init__(self, port, session="", host="127.0.0.1"):
        self.connection = HTTPConnection(host, port, timeout=30)
        self.session, self.url, self.page = session, "", ""
        self.pieces = {}  # of the page, by name, as static/js/pieces.js keeps them

    def request(self, path, form=None, **headers):
        headers |= {"Cookie": f"athas_session={self.session}; csrftoken={CSRF}"}
        if form is not None:
            form = urlencode({"csrfmiddlewaretoken": CSRF, "nonce": secrets.token_hex(8)} | form)
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            self.connection.request("GET" if form is None else "POST", path, form, headers)
            response = self.connection.getresponse()
            response.body = response.read()
        except Exception:
            self.close()
            raise
        cookies = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie", [])))
        self.session = (
            cookies["athas_session"].value if "athas_session" in cookies else self.session
        )
        return response

    def visit(self, url, form=None):
        headers = {"HX-Request": "true", "Accept-Encoding": "gzip"}
        headers["Athas-Shown"] = " ".join(self.pieces) if form else ""
        response = self.request(url, form, **headers)
        if response.headers["Content-Encoding"] == "gzip":
            response.body = gzip.decompress(response.body)
        if response.status in (200, 409):
            self.url = url
            self.page = NAMED.sub(lambda named: self.pieces[named[1]], response.body.decode())
            self.pieces = {each[1]: each[0] for each in PIECE.finditer(self.page)}
        return response

    def choose(self, dice):
        """A purchase or an undo that the page offers, as a form that can be sent again."""
        act = html.unescape(dice.choice(OPEN_TAP.findall(self.page)))
        return {"act": act, "nonce": secrets.token_hex(8)}

    def close(self):
        self.connection.close()
