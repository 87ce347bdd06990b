"""What the API tells anyone."""

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import settings
from schemathesis import checks

from athas.wsgi import application
from rules.darksun.models import Weapon
from tests.athas.api.conftest import token_of

pytestmark = pytest.mark.django_db


def get(client, path):
    return client.get(f"/api/v1/{path}").json()


def test_every_table_of_the_catalog_is_paged(client):
    for game in get(client, "catalog")["items"]:
        for table in game["tables"]:
            assert len(get(client, f"catalog/{game['game']}/{table}?limit=1")["items"]) == 1
    last = get(client, "catalog/darksun/talents?offset=100")
    assert (last["count"], len(last["items"])) == (119, 19)


def test_the_catalog_is_the_published_one(client):
    Weapon.objects.filter(slug="shield").update(name="A draft")
    assert get(client, "catalog/darksun/weapons/shield")["name"] == "Shield"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("catalog/chess/pieces", "darksun and iroas"),
        ("catalog/iroas/talents", "ravdoi"),
        ("catalog/darksun/talents/none", "'none'"),
        (f"catalog/darksun/talents?release={'0' * 64}", "no such release"),
        ("catalog?limit=999", "limit: "),
        ("odds/darksun", "no dice"),
        ("odds/darksun?ability=40&boost=1", "41 dice"),
        ("odds/iroas?dice=2", "target: "),
    ],
)
def test_an_error_names_its_cause(client, path, cause):
    assert cause in get(client, path)["error"]


def test_odds_are_exact(client):
    assert get(client, "odds/darksun?ability=1&difficulty=1")["success"]["exact"] == "13/32"
    assert get(client, "odds/iroas?dice=2&bonus=1&target=12") == {
        "success": {"exact": "1/12", "decimal": 1 / 12},
        "mean": 8,
    }


@pytest.fixture
def described(rikka):
    """As Django's own client does, keep requests from closing the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def token(rikka):
    return token_of(rikka)


@schemathesis.pytest.from_fixture("described").parametrize()
@settings(max_examples=20)
def test_every_answer_is_one_that_the_description_allows(case, rikka, token):
    if "id" in (case.path_parameters or {}) and isinstance(case.body, dict):
        case.path_parameters["id"] = rikka.pk
    case.call_and_validate(
        headers={"Authorization": f"Bearer {token}"},
        checks=[
            checks.not_a_server_error,
            checks.status_code_conformance,
            checks.response_schema_conformance,
        ],
    )
