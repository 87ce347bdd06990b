"""A test client that uses pages as a person does: it taps only what a page offers."""

import secrets
from functools import cached_property
from urllib.parse import urljoin

from tests.support import markup


def nonce():
    return {"nonce": secrets.token_hex(8)}


def words(element):
    return " ".join(element.get_text(" ").split())


class Visitor:
    def __init__(self, client):
        self.client = client
        self.pk = self.url = self.response = None

    @cached_property
    def page(self):
        return markup.parse(self.response.text)

    @property
    def character(self):
        from characters.models import Character

        return Character.objects.get(pk=self.pk)

    def start(self, game="darksun"):
        return self.arrive(self.client.post(f"/new/{game}/", nonce()))

    def copy(self, sample, game="darksun"):
        return self.arrive(self.client.post(f"/samples/{game}/{sample}/copy/", nonce()))

    def arrive(self, response):
        self.pk = response.url.split("/")[2]
        return self.visit(response.url)

    def visit(self, url):
        self.read(self.client.get(url, follow=True))
        self.url = self.response.wsgi_request.get_full_path()
        return self

    def step(self, slug, query=""):
        return self.visit(f"/characters/{self.pk}/build/{slug}/{query}")

    def sheet(self):
        return self.visit(f"/characters/{self.pk}/")

    def play(self, slug, query=""):
        return self.visit(f"/characters/{self.pk}/play/{slug}/{query}")

    def dice(self, query):
        return self.visit(f"/characters/{self.pk}/roll/?{query}")

    def roller(self, name):
        """Follow the dice that the page shows for something."""
        links = self.page.select("a.pool, a.roll-link, a.strike")
        spoken = (link.get("aria-label") or words(link).split(":")[0] for link in links)
        link = links[list(spoken).index(f"Roll {name}")]
        return self.visit(urljoin(self.url, link["href"]))

    def append(self, *entries):
        """Add to the ledger directly, for what a test is not about."""
        character = self.character
        character.ledger += [{"uid": secrets.token_hex(6)} | raw for raw in entries]
        character.save()
        return self

    def holds(self, *entries):
        return self.append(*entries).sheet()

    def send(self, act, **fields):
        data = nonce() | {"act": act} | fields
        self.read(self.client.post(self.url, data, headers={"HX-Request": "true"}))
        self.url = self.response.get("Athas-Location", self.url)  # a choice opened the next step
        return self

    def tap(self, *ids):
        for id_ in ids:
            self.send(self.act(id_))
            assert self.response.status_code == 200, self.notice
        return self

    def try_tap(self, id_):
        return self.send(self.act(id_))

    def submit(self, form_id, button=None, **fields):
        controls = self.page.select(f"form#{form_id} input[name], form#{form_id} textarea[name]")
        shown = {
            field["name"]: field.text if field.name == "textarea" else field.get("value", "")
            for field in controls
            if field["name"] != "nonce"
        }
        shown |= {"act": self.act(button)} if button else {}
        return self.send(**(shown | fields))

    def answer(self, **fields):
        return self.send(self.page.select_one("dialog [name=act]")["value"], **fields)

    def act(self, id_):
        return self.page.by_id(id_)["value"]

    def text(self, selector="#page"):
        return self._texts(selector)[0]

    def _texts(self, selector):
        return [" ".join(" ".join(e.node.itertext()).split()) for e in self.page.select(selector)]

    def figure(self, id_):
        return self.text(f"#figure-{id_} b")

    def locked(self, id_):
        return self.page.by_id(id_).has_attr("aria-disabled")

    @property
    def notice(self):
        return " ".join(self._texts("#notices .notice, [hx-swap-oob] > .notice, .messages .notice"))

    @property
    def question(self):
        return "".join(self._texts("dialog")[:1])

    def read(self, response):
        self.response = response
        vars(self).pop("page", None)
        return self
