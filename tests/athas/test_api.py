import json

import pytest
from django.test import Client

from rules.engine.files import MAX_BYTES
from rules.models import Release
from tests.ledgers import case, checked

pytestmark = pytest.mark.django_db
FILE = case("darksun-creation-caps")["character"]


def post(body, content_type="application/json"):
    return Client(enforce_csrf_checks=True).generic("POST", "/api/v1/check", body, content_type)


@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded", ""])
def test_check_needs_no_account_and_answers_with_the_report(kind):
    response = post(b"\xef\xbb\xbf" + json.dumps(FILE).encode(), kind)
    assert (response.status_code, response.json()) == (200, checked(FILE))


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "not JSON"),
        (b"", 400, "empty"),
        (json.dumps(FILE | {"game": "chess"}), 400, "'game'"),
        (b" " * 3 * MAX_BYTES, 413, "2 MB"),
    ],
    ids=range(4),
)
def test_what_is_not_a_character_file_gets_its_cause(body, status, cause):
    response = post(body)
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_healthz_answers_only_when_there_are_rules(client):
    assert client.get("/healthz").status_code == 200
    Release.objects.all().delete()
    assert client.get("/healthz").status_code == 503
