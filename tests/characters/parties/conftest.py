import pytest
from django.test import Client

from characters.parties.models import Party
from tests.conftest import signed_in
from tests.support.visitor import Visitor, nonce


class Table:
    """A party, founded by `gm`, that visitors join and use through its pages."""

    def __init__(self, gm, game):
        self.gm = gm
        self.url = gm.client.post("/parties/", {"name": "The Free", "game": game} | nonce()).url

    @property
    def party(self):
        return Party.objects.get(pk=self.url.split("/")[2])

    @property
    def invite(self):
        return f"/join/{self.party.invite}/"

    def join(self, visitor, character=None, **fields):
        answers = {"character": character or visitor.pk or "none"} | fields | nonce()
        response = visitor.client.post(self.invite, answers)
        assert response.status_code == 302, response.content
        if character == "new":
            visitor.pk = str(self.party.seats.latest("pk").character.pk)
        return visitor.visit(response.url)

    def page(self, visitor, path=""):
        return visitor.visit(self.url + path)

    def review(self, visitor):
        return self.page(self.gm, f"characters/{visitor.pk}/")

    def card(self, looker, visitor):
        return self.page(looker).text(f"#card-{visitor.pk}")

    def award(self, *visitors, **fields):
        return self.page(self.gm).submit("award", to=[each.pk for each in visitors], **fields)

    def house(self, **fields):
        return self.page(self.gm, "members/").submit("house-rules", **{"barred": []} | fields)

    def member(self, name):
        return self.party.memberships.get(player__user__username=name).pk


@pytest.fixture
def fellow(django_user_model):
    return signed_in(django_user_model, "fellow")


@pytest.fixture
def other_device(db):
    return Visitor(Client())


@pytest.fixture
def empty(gm):
    return Table(gm, "darksun")


@pytest.fixture
def table(empty, owner, fellow):
    """The owner plays Rikka (0 XP, 163 cp), and the fellow Portek (0 XP, 376 cp)."""
    empty.join(owner.copy("rikka"))
    empty.join(fellow.copy("portek"))
    return empty


@pytest.fixture
def iroas(gm, owner, fellow):
    table = Table(gm, "iroas")
    table.join(owner.copy("corky", "iroas"))
    table.join(fellow.copy("thaleia", "iroas"))
    return table
