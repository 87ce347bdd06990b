import pytest
from django.test import Client

from athas.accounts.models import Token, User
from characters.models import Character
from tests.athas.api.conftest import token_of
from tests.characters.parties.conftest import Table
from tests.support.ledgers import case, do, file_of

URL = "/api/v1/characters"


def post(client, url, body):
    return client.post(url, body, content_type="application/json")


def add(client, pk, revision, entry):
    return post(client, f"{URL}/{pk}/entries", {"revision": revision, "entry": entry})


@pytest.mark.parametrize("name", ["darksun-mul-gladiator", "iroas-corky"])
@pytest.mark.every_database
def test_a_character_is_built_entry_by_entry(owner, program, name):
    client, file = program(owner), case(name)["character"]
    whole = post(client, URL, file).json()
    made = post(client, URL, file_of([], file["game"])).json()
    for entry in file["ledger"]:
        response = add(client, made["id"], made["revision"], entry)
        assert response.status_code == 201, response.json()
        made = response.json()
    assert (made["report"]["legal"], made["revision"]) == (True, len(file["ledger"]))
    assert made["report"]["sheet"].keys() == whole["report"]["sheet"].keys()
    assert client.get(f"{URL}/{made['id']}").json() == made
    page = client.get(f"{URL}?limit=1&offset=1").json()
    assert (page["count"], [each["id"] for each in page["items"]]) == (2, [made["id"]])


def test_a_stale_revision_changes_nothing(owner, program):
    client, pk = program(owner), owner.copy("rikka").pk
    assert [add(client, pk, 0, do("award", xp=5)).status_code for _ in "ab"] == [201, 409]
    assert owner.sheet().figure("xp") == "5"


@pytest.mark.parametrize(
    ("entry", "status", "cause"),
    [
        (do("skill", skill="cool"), 422, "you have 0 XP"),
        ({}, 422, "needs 'do'"),
        (do("award", xp=5, note="x" * 201), 422, "200 characters"),
        (do("award", xp=5, note="\0"), 400, "not text"),
    ],
)
def test_a_refused_entry_names_its_cause(owner, program, entry, status, cause):
    response = add(program(owner), owner.copy("rikka").pk, 0, entry)
    assert (response.status_code, cause in response.json()["error"]) == (status, True)
    assert owner.character.revision == 0


def test_house_rules_hold_and_no_mark_can_be_forged(owner, gm, program):
    table, client = Table(gm, "darksun"), program(owner)
    table.join(owner.start())
    table.house(barred=["race:mul"])
    revision = owner.character.revision
    assert add(client, owner.pk, revision, do("race", race="mul")).status_code == 422
    made = add(client, owner.pk, revision, do("race", race="elf", house=True)).json()
    assert made["file"]["ledger"][0].keys() == {"do", "race", "uid"}


def test_a_file_with_problems_is_kept_only_for_repair(owner, program):
    client, file = program(owner), file_of([do("race", race="pterran")])
    assert post(client, URL, file).json()["problems"][0]["code"] == "unknown"
    assert not Character.objects.exists()
    assert post(client, f"{URL}?repair=true", file).json()["report"]["legal"] is False


def test_not_even_its_gm_reaches_anothers_character(owner, gm, stranger, program):
    Table(gm, "darksun").join(owner.copy("rikka"))
    for client in map(program, (gm, stranger)):
        assert client.get(URL).json() == {"items": [], "count": 0}
        assert client.get(f"{URL}/{owner.pk}").status_code == 404
        assert add(client, owner.pk, 0, do("award", xp=5)).status_code == 404
    assert owner.client.get(URL).status_code == 401  # a cookie is not enough


@pytest.mark.every_database
def test_a_token_is_stored_hashed_shown_once_and_revoked_by_its_owner_alone(owner, gm, guest):
    secret = token_of(owner)
    client, token = Client(headers={"Authorization": f"Bearer {secret}"}), Token.objects.get()
    assert secret not in str(vars(token)) + str(owner.visit("/accounts/tokens/").page)
    revoke = f"/accounts/tokens/{token.pk}/revoke/"
    assert [each.client.post(revoke).status_code for each in (gm, guest)] == [404, 302]
    assert client.get(URL).status_code == 200
    owner.client.post(revoke)
    assert client.get(URL).status_code == 401


@pytest.mark.every_database
def test_a_disabled_accounts_token_stops_working(owner, program):
    client = program(owner)
    User.objects.update(is_active=False)
    assert client.get(URL).status_code == 401


def test_entries_do_in_play_what_the_same_taps_do(owner, stranger, program):
    for each in (owner, stranger):
        each.copy("rikka").holds(
            {"do": "buy", "id": "fruit", "item": "healing-fruit", "quantity": 2, "paid": 0},
        ).tap("equip-chitin-armour")
        each.send("action=track&track=wounds&by=12")
    stranger.tap("use-fruit", "use-fruit").play("shop", "?shelf=armour").tap("buy-heavy-robes")
    client, used = program(owner), {"do": "use-up", "id": "fruit"}
    for entry in (used, used, {"do": "buy", "id": "robes", "item": "heavy-robes"}):
        body = {"revision": owner.character.revision, "entry": entry}
        reply = client.post(f"/api/v1/characters/{owner.pk}/entries", body, "application/json")
    file = reply.json()["file"]
    assert (file["wounds"], "robes" in file["equipped"]) == (3, True)
    assert owner.sheet().text(".tracker") == stranger.sheet().text(".tracker")
    assert owner.figure("soak") == stranger.figure("soak")
