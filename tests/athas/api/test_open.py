"""What the API tells anyone."""

import json

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import checks

from athas.api import api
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


@pytest.mark.every_database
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
    assert get(client, "odds/darksun?ability=1&difficulty=1")["success"]["exact"] == "11/32"
    assert get(client, "odds/iroas?dice=2&bonus=1&target=12") == {
        "success": {"exact": "1/12", "decimal": 1 / 12},
        "mean": 8,
    }


DESCRIPTION = json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/v1/")))
OPERATIONS = [(path, verb) for path, verbs in DESCRIPTION["paths"].items() for verb in verbs]


@pytest.fixture
def described(token):
    """As Django's own client does, keep requests from closing the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def token(owner):
    return token_of(owner.copy("rikka"))


@pytest.mark.parametrize(("path", "verb"), OPERATIONS)
@settings(max_examples=20)
@given(data=st.data())
def test_every_answer_is_one_that_the_description_allows(described, owner, token, path, verb, data):
    mode = data.draw(st.sampled_from(schemathesis.GenerationMode))
    operation = described[path][verb]
    case = data.draw(operation.as_strategy() | operation.as_strategy(generation_mode=mode))
    if "{id}" in path and data.draw(st.booleans()):
        case.path_parameters["id"] = owner.pk
    case.call_and_validate(
        headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"},
        checks=[
            checks.not_a_server_error,
            checks.status_code_conformance,
            checks.response_schema_conformance,
        ],
    )
