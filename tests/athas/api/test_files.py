import json
from pathlib import Path

import pytest
from django.test import Client
from jsonschema import Draft202012Validator

from characters.files import samples
from rules.engine.files import MAX_BYTES
from rules.models import Release
from tests.support.documents import download
from tests.support.ledgers import CASES, case, checked, do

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


def test_the_schema_is_served_and_the_copy_in_the_docs_is_current(client):
    schema = client.get("/api/v1/schema").json()
    Draft202012Validator.check_schema(schema)
    published = Path(__file__).parents[3] / "docs/character-file.schema.json"
    assert json.loads(published.read_text()) == schema


def test_legal_files_fit_the_schema_and_a_malformed_entry_does_not(client, owner):
    validator = Draft202012Validator(client.get("/api/v1/schema").json())
    worked = (case(path.stem)["character"] for path in CASES.glob("*.json"))
    ours = [
        download(owner.copy(s, g)) for g in ("darksun", "iroas") for s in samples.sample_files(g)
    ]
    for file in (*(each for each in worked if checked(each)["legal"]), *ours):
        validator.validate(file)
    for entry in (do("award", xp="5"), do("skill"), do("step", step="nation", option="thiria")):
        assert not validator.is_valid(FILE | {"ledger": [entry]})
