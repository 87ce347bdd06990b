"""Random and suggested characters are legal, playable and as good as they claim."""

from random import Random

import pytest

from characters.actions import inventing
from characters.files import exporting
from characters.games import GAME_PAGES, Ruleset, game_of, open_character
from characters.models import Character
from rules.darksun.engine.advisor.hints import hints
from rules.darksun.engine.creation.entries.training import BuyCharacteristic, BuySkill, BuyTalent
from rules.iroas.engine.entries.lifepath import TakeStep
from tests.support.ledgers import checked
from tests.support.visitor import nonce, words

pytestmark = pytest.mark.django_db


def blank(game):
    return Ruleset.newest_or_404(game)


def invented(game, seeds, xp=0):
    nobody = blank(game)
    for seed in seeds:
        character = inventing.at_random(nobody, Random(seed), xp)
        report = checked(exporting.export(character))
        assert (report["problems"], report["sheet"]["finished"]) == ([], True), seed
        assert character.name
        yield open_character(character)


@pytest.mark.one_database
def test_500_dark_sun_characters_are_playable_and_use_every_race_and_specialisation():
    used, concepts, rounded = set(), set(), 0
    for each in invented("darksun", range(500)):
        build, book = each.build, each.book
        suited = {book.skills[slug].characteristic for slug in build.career_skills}
        raised = each.draft.lines_of(BuyCharacteristic)
        assert (
            2 * sum(line.price for line, e in raised if e.characteristic in suited) > build.xp_total
        )
        assert build.xp_available <= 5
        wielded = [each.sheet.own_attacks.get(id_) for id_ in each.state.equipped]
        assert any(attack and not attack.shortfalls for attack in wielded)
        assert not each.sheet.overload
        assert not list(hints(build))
        rounded += bool(each.draft.lines_of(BuySkill) and each.draft.lines_of(BuyTalent))
        used |= {build.race.slug, *build.career}
        concepts.add(each.concept)
    assert used == {*book.races, *book.specialisations}
    assert len(concepts) > 350
    assert rounded > 425


@pytest.mark.one_database
def test_500_iroas_characters_are_playable_and_take_every_option():
    used = set()
    for each in invented("iroas", range(500)):
        assert each.warnings == []
        used |= {chapter.option.slug for chapter in each.build.lifepath.values()}
    assert used == set(each.book.options)


@pytest.mark.parametrize("xp", [3, 58, 150, 1203])
def test_a_veteran_earns_xp_after_creation_and_spends_it(xp):
    for each in invented("darksun", range(6), xp):
        assert each.build.xp_origins["Earned in play"] == xp
        assert each.build.xp_available <= 5


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_home_page_makes_a_finished_character_once(guest, game):
    form = nonce()
    guest.arrive(guest.client.post(f"/new/{game}/random/", form))
    guest.client.post(f"/new/{game}/random/", form)
    assert open_character(Character.objects.get()).draft.finished
    assert f"Meet {guest.character.name}" in guest.notice


@pytest.mark.parametrize(("game", "xp"), [("darksun", "5001"), ("darksun", "x"), ("iroas", "5")])
def test_too_much_xp_is_refused_by_name(guest, game, xp):
    guest.read(guest.client.post(f"/new/{game}/random/", nonce() | {"xp": xp}, follow=True))
    assert "Earned XP:" in guest.notice
    assert not Character.objects.exists()


def scores(visitor):
    cards = visitor.page.select("#builds > li")
    return [[int(words(dd).rstrip("%")) for dd in card.select(".scores dd")] for card in cards]


@pytest.mark.every_database
def test_three_different_builds_are_ranked_by_the_odds_that_their_sheets_have(guest):
    guest.visit("/advisor/darksun/?aim1=stealth&aim2=charm")
    concepts, odds = [words(each) for each in guest.page.select("#builds h2")], scores(guest)
    assert len(set(concepts)) == 3
    assert [sum(each) for each in odds] == sorted(map(sum, odds), reverse=True)
    assert "Stealth" in guest.text("#builds .why")
    guest.arrive(guest.client.post(guest.url, nonce() | {"build": 1}))
    opened = open_character(guest.character)
    exact = game_of(opened).comparer.chances(opened)
    chances = [exact[f"{name} at Average"] for name in ("Stealth", "Charm")]
    assert (opened.concept, [round(100 * each) for each in chances]) == (concepts[1], odds[1])
    assert guest.url.endswith("/build/review/")
    assert open_character(guest.tap("finish").character).draft.finished


def test_a_race_is_kept_and_a_caster_can_cast():
    form = inventing.WishForm(blank("darksun"), {"aim1": "arcana", "origin": "mul"})
    assert form.is_valid()
    builds = [each.plan.draft.build for each in form.suggestions()]
    assert len({each.career for each in builds}) == 3
    assert all(each.race.slug == "mul" and each.talents["arcana-caster"] for each in builds)


@pytest.mark.parametrize(
    "aims", [("strength",), ("dexterity", "archery"), ("lore", "wits", "ride")]
)
def test_no_iroas_life_is_better_at_the_aims_than_the_best_suggested(guest, aims):
    book = blank("iroas").book

    def most(option):
        fixed = sum(grant.amount for grant in option.grants if grant.trait in aims)
        return fixed + sum(bool(book.pickable[pick].keys() & aims) for pick in option.picks)

    first, *later = book.options_at.values()
    best = max(
        most(nation)
        + sum(max(most(e) for e in step.values() if e.open_to(nation.slug)) for step in later)
        for nation in first.values()
    ) + sum(aim in book.attributes for aim in aims)
    guest.visit("/advisor/iroas/?" + "&".join(f"aim{n}={aim}" for n, aim in enumerate(aims, 1)))
    assert len(scores(guest)) == 3
    assert sum(scores(guest)[0]) == (min(best, 8) if aims == ("strength",) else best)
    shown = guest.text("#builds dl.outline dd")
    guest.arrive(guest.client.post(guest.url, nonce() | {"build": 0}))
    draft = open_character(guest.character).draft
    assert ", ".join(book.options[e.option].name for _, e in draft.lines_of(TakeStep)) == shown


@pytest.mark.parametrize("query", ["aim1=", "aim1=flying", "aim1=stealth&origin=%00"])
def test_a_bad_wish_is_told_in_the_form_and_opens_nothing(guest, query):
    guest.visit(f"/advisor/darksun/?{query}")
    assert guest.page.select(".invalid-feedback")
    guest.read(guest.client.post(guest.url, nonce() | {"build": 0}, follow=True))
    assert "not one of the builds" in guest.notice


def test_an_impossible_wish_shows_its_cause_in_the_form_and_opens_nothing(guest):
    guest.visit("/advisor/iroas/?aim1=navigation&origin=enkavma")
    assert guest.response.status_code == 200
    assert "a rank in Navigation" in guest.text("#wish")
    assert {each["value"] for each in guest.page.select("#wish [selected]")} >= {"enkavma"}
    assert not scores(guest)
    guest.read(guest.client.post(guest.url, nonce() | {"build": 0}, follow=True))
    assert not Character.objects.exists()
