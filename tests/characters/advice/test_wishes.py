"""A suggested build can do all that it was asked for, and a wish that cannot be met says why."""

from random import Random
from types import SimpleNamespace

import pytest

from characters.games import Ruleset
from rules.darksun.engine import effects as fx
from rules.darksun.engine.sheet import Sheet
from rules.engine.advice import Brief
from rules.engine.problems import Code, Refusal

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

WORST_LUCK = SimpleNamespace(randint=lambda least, most: least)


def suggested(game, aims, origin="", **brief):
    rules = Ruleset.newest_or_404(game)
    advisor = rules.game.advisor(Brief(Random(f"{aims}"), WORST_LUCK, aims, origin, **brief))
    return [each.plan.draft.build for each in advisor.suggest(rules.draft())]


def wishes(game, demanding, triples):
    """Each aim alone with some origin, then triples, half of them from the demanding aims."""
    rules, dice = Ruleset.newest_or_404(game), Random(15)
    advisor = rules.game.advisor
    aims = [each for group in advisor.aims(rules.book).values() for each in group]
    origins = ["", *(each.slug for each in advisor.origins(rules.book))]
    hard = [each for each in aims if each.group in demanding]
    drawn = [dice.sample(pool, 3) for pool in (aims, hard) for _ in range(triples // 2)]
    for wish in [[each] for each in aims] + drawn:
        yield tuple(each.slug for each in wish), dice.choice(origins)


def check_dark_sun(build, aims):
    book = build.book
    effects = [effect for slug in build.talents for effect in book.talents[slug].effects]
    casts = {slug for e in effects if isinstance(e, fx.Spellcasting) for slug in e.skills}
    sheet = Sheet(build)
    armed = {e.pool.skill.slug for e in sheet.own_attacks.values() if e.id and not e.shortfalls}
    for aim in aims:
        assert build.ranks[aim]
        if aim == book.core.psionic_skill:
            assert build.powers
        elif book.skills[aim].group == "magic":
            assert aim in casts
        elif book.skills[aim].group == "combat":
            assert aim in armed


def test_every_dark_sun_build_can_do_what_was_asked():
    for aims, race in wishes("darksun", ("combat", "magic"), 24):
        builds = suggested("darksun", aims, race)
        assert len({each.career for each in builds}) == 3, (aims, race)
        for build in builds:
            assert race in ("", build.race.slug)
            check_dark_sun(build, aims)


@pytest.mark.parametrize(
    "aims", [("arcana", "primal", "psionics"), ("ranged", "melee-heavy", "melee-light")]
)
@pytest.mark.parametrize("race", ["thri-kreen", "halfling"])
def test_the_dearest_wishes_are_met_with_little_xp_or_brawn(aims, race):
    builds = suggested("darksun", aims, race)
    assert len(builds) == 3
    for build in builds:
        check_dark_sun(build, aims)


def test_every_iroas_build_can_do_what_was_asked_even_on_the_lowest_wealth_roll():
    met = 0
    for aims, nation in wishes("iroas", ("martial",), 60):
        try:
            builds = suggested("iroas", aims, nation)
        except Refusal:
            continue
        met += bool(builds)
        for build in builds:
            assert nation in ("", build.nation.slug)
            armed = {item.skill for item in build.gear if item.strength <= build.rating("strength")}
            assert all(build.gained[aim] > 0 for aim in aims), (aims, nation)
            assert armed >= build.book.martial_skills.keys() & aims, (aims, nation)
    assert met > 70  # of 100: no life has time for most triples of martial skills


@pytest.mark.parametrize(
    ("game", "aim", "origin", "kind", "cause"),
    [
        ("darksun", "arcana", "mul", "talent", "No Mul .* Arcana.* the talent Arcana Caster"),
        ("darksun", "psionics", "", "power", "lacks a power for Psionics"),
        ("darksun", "ranged", "elf", "item", "lacks a weapon for Ranged"),
        ("iroas", "archery", "", "item", "lacks a weapon for Archery"),
        ("iroas", "navigation", "enkavma", None, "No Enkavma .* a rank in Navigation"),
    ],
)
def test_a_wish_that_cannot_be_met_names_the_cause(game, aim, origin, kind, cause):
    def barred(asked, entry):
        return Refusal(Code.REQUIREMENT, "Not here.") if asked == kind else None

    with pytest.raises(Refusal, match=cause):
        suggested(game, (aim,), origin, barred=barred)
