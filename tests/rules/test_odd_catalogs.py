"""Whatever an editor can save and publish, the players' pages still open."""

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import IntegerField, ProtectedError

from characters.files import samples
from characters.games import game_of, open_character, resume_url
from rules.catalog import releases, snapshots
from rules.games import GAMES
from tests.support.visitor import nonce
from tests.support.wanderer import steps_of

NUMBERS = (0, 1, 5, 20, 99, 999, 30_000)


def set_numbers(game, pick):
    """Every number to the least or the most that its field takes."""
    for model in game.catalog.values():
        for each in (model, *snapshots.parts_of(model).values()):
            fixed = (*each.key_fields, "id", "span", "position")
            for field in each._meta.fields:
                if isinstance(field, IntegerField) and field.name not in fixed:
                    value = pick(v for v in NUMBERS if takes(field, v))
                    yield lambda m=each, f=field.name, v=value: m.objects.update(**{f: v})


def takes(field, value):
    try:
        return field.clean(value, None) == value
    except ValidationError:
        return False


def retire(game):
    for model in game.catalog.values():
        yield lambda m=model: m.objects.update(retired=True)


def delete(game):
    def those_that_nothing_protects(model):
        for entry in model.objects.all():
            try:
                entry.delete()
            except ProtectedError:
                continue

    for model in game.catalog.values():
        yield lambda m=model: those_that_nothing_protects(m)


def make_all_that_pass(game, edits):
    with transaction.atomic():
        for edit in edits:
            edit()
        transaction.set_rollback(broken := bool(releases.faults(game, snapshots.take(game))))
    if broken and (half := len(edits) // 2):
        make_all_that_pass(game, edits[:half])
        make_all_that_pass(game, edits[half:])


def open_everything(visitor):
    builder = open_character(visitor.character)
    for step in steps_of(builder.character):
        visitor.step(step.slug)
    for page in game_of(builder).pages:
        visitor.play(page.slug)
    for link in visitor.sheet().page.select("a.pool, a.roll-link")[:3]:
        visitor.sheet().visit(
            link["href"] if link["href"][0] == "/" else visitor.url + link["href"]
        )
        if visitor.page.find(id="roll"):
            visitor.try_tap("roll")


@pytest.mark.one_database
@pytest.mark.parametrize("slug", GAMES)
@pytest.mark.parametrize(
    "edits",
    [lambda game: set_numbers(game, min), lambda game: set_numbers(game, max), retire, delete],
    ids=["least", "most", "retired", "deleted"],
)
def test_pages_open_on_any_catalog_that_passes_the_audit(owner, slug, edits):
    game, sample = GAMES[slug], next(iter(samples.sample_files(slug)))
    old = owner.copy(sample, slug).pk
    make_all_that_pass(game, list(edits(game)))
    before = releases.newest(slug)
    assert releases.publish(game).pk != before

    for url in (
        "/",
        "/compendium/?q=a",
        *(f"/samples/{slug}/{e}/" for e in samples.sample_files(slug)),
    ):
        assert owner.visit(url).response.status_code == 200
    owner.visit(f"/characters/{old}/update/")
    owner.client.post(owner.url, {"act": owner.act("take-update")} | nonce())
    assert owner.character.release_id != before
    open_everything(owner)
    for still_offered in list(samples.sample_files(slug))[:1]:
        open_everything(owner.copy(still_offered, slug))
    open_everything(owner.start(slug))
    owner.visit(resume_url(open_character(owner.character)))

    # The advisor makes a character, or says why it cannot.
    if owner.try_tap("finish-for-me").question:
        assert open_character(owner.answer().character).draft.finished
    else:
        assert owner.response.status_code == 409
    assert owner.client.post(f"/new/{slug}/random/", nonce()).status_code == 302
    aim = owner.visit(f"/advisor/{slug}/").page.select_one("#id_aim1 optgroup option")
    assert (
        owner.visit(f"{owner.url}?aim1={aim['value'] if aim else ''}").response.status_code == 200
    )
