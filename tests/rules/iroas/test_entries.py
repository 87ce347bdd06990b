"""Each way in which an entry is refused, and the rules that the worked cases leave out."""

import pytest

from rules.iroas.engine.entries import replay
from rules.iroas.engine.sheet import Sheet
from tests.support.ledgers import CORKY, checked, codes, do, file_of, lifepath

pytestmark = pytest.mark.django_db

LIFE = lifepath(*CORKY)
ROLLED = [*LIFE, do("wealth", roll=6)]  # Wealth 7, and 1 Ravdoi point
TRADED = ROLLED + [do("trade")] * 3  # Wealth 1, and 4 points
DONE = [*ROLLED, do("finish")]


def step(slug, option, *picks):
    return do("step", step=slug, option=option, picks=list(picks))


def ravdos(slug, *boons, **keys):
    return do("ravdos", ravdos=slug, boons=list(boons), **keys)


def gear(wealth, name="Cloak", **keys):
    return do("gear", name=name, wealth=wealth, **keys)


REFUSED = {
    "unknown": [
        ([], do("race", race="mul")),
        ([], step("star-sign", "leo")),
        ([], step("nation", "sparta")),
        ([], step("nation", "huge")),
        (LIFE[:1], step("gender", "male", "luck")),
        (ROLLED, ravdos("golden-fleece")),
        (TRADED, ravdos("beast-totem", "lore", "luck")),
        (ROLLED, gear(1, house_item="trireme")),
        (ROLLED, gear(1, stat_block={"kind": "weapon", "skill": "lore"})),
    ],
    "out-of-order": [
        ([], LIFE[1]),
        (LIFE[:1], LIFE[0]),
        (LIFE, LIFE[7]),
        (LIFE[:7], do("wealth", roll=1)),
        (ROLLED, do("wealth", roll=1)),
        (LIFE, do("trade")),
        (LIFE, ravdos("eternal-torch")),
        (LIFE, gear(1)),
        (DONE, do("finish")),
    ],
    "creation-only": [(DONE, do("trade")), (DONE, ravdos("eternal-torch"))],
    "cannot-afford": [
        (TRADED, do("trade")),
        ([*ROLLED, gear(6)], do("trade")),
        (ROLLED, ravdos("the-wall")),
        (ROLLED, gear(8)),
        (TRADED, gear(2)),
    ],
    "over-limit": [
        (LIFE, do("wealth", roll=0)),
        (LIFE, do("wealth", roll=7)),
        (ROLLED, gear(0)),
        (ROLLED, gear(9)),
        (ROLLED, gear(1, stat_block={"damage": 100})),
        (TRADED, ravdos("skyship")),
        (TRADED, ravdos("warlords-mark", level=0)),
        (TRADED, ravdos("warlords-mark", *["lore"] * 6, level=6)),
    ],
    "requirement": [
        (LIFE[:6], step("current-life", "spy", "charm")),
        (lifepath("thirio", *CORKY[1:5]), step("environment", "city")),
    ],
    "bad-choice": [
        ([], do("step", step="nation")),
        ([], step("nation", "aspida", "lore")),
        (LIFE[:1], step("gender", "male")),
        (LIFE[:1], step("gender", "male", "wits")),
        (LIFE[:4], step("early-life", "peasant", "archery", "athletics")),
        (LIFE, do("wealth", roll="6.5")),
        (TRADED, ravdos("warlords-mark", "lore")),
        (TRADED, ravdos("beast-totem", "lore")),
        (TRADED, ravdos("beast-totem", "wits", "lore")),
        (TRADED, ravdos("beast-totem", "lore", "health")),
        (TRADED, ravdos("the-wall", "lore", "lore")),
        (TRADED, ravdos("the-wall", level=1)),
        (ROLLED, gear(1, name=" ")),
    ],
    "incomplete": [([], do("finish")), (LIFE, do("finish"))],
}


@pytest.mark.parametrize(
    ("code", "before", "entry"),
    [(code, *row) for code, rows in REFUSED.items() for row in rows],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_entry_that_breaks_a_rule_is_reported_and_skipped(code, before, entry):
    report = checked(file_of([*before, entry], "iroas"))
    assert codes(report) == [(len(before), code)]
    assert report["sheet"] == checked(file_of(before, "iroas"))["sheet"]


@pytest.fixture
def sheet(book):
    def of(ledger):
        run = replay(book, ledger)
        assert run.problems == []
        return Sheet(run.build)

    return of


def test_the_whole_book_is_there(book):
    assert [len(options) for options in book.options_at.values()] == [7, 2, 4, 4, 3, 8, 21, 1]
    assert (len(book.attributes), len(book.skills), len(book.ravdoi)) == (7, 33, 17)


def test_the_starter_list_has_a_weapon_for_each_martial_skill_and_three_armors(book):
    items = book.house_items.values()
    assert sorted(each.skill for each in items if each.kind == "weapon") == sorted(
        book.martial_skills
    )
    assert [each.kind for each in items].count("armor") == 3


def test_two_picks_may_land_on_one_skill(sheet):
    hunter = lifepath("thirio", *CORKY[1:5], "wolf", "hunter athletics athletics")
    assert sheet(hunter).skills["athletics"].value == 2


def test_an_item_and_its_boons_may_repeat_and_gear_stays_open(sheet):
    totem = ravdos("beast-totem", "lore", "lore")
    build = sheet([*TRADED, totem, totem, do("finish"), gear(1)]).build
    assert (build.points_spent, len(build.gear)) == (4, 1)


def test_boons_change_rolls_but_no_rating_or_derived_stat(sheet):
    mark = ravdos("warlords-mark", "edged-weapons", "edged-weapons", "dexterity", level=3)
    armed = sheet([*TRADED, mark, gear(1, house_item="bronze-sword")])
    [attack] = armed.attacks
    assert (attack.to_hit.dice.value, attack.to_hit.bonus.value) == (2 + 1, 3 + 1 + 3 + 1)
    assert (attack.damage.dice.value, attack.damage.bonus.value) == (2, 4)
    assert (attack.parry.value, armed.dodge.value, armed.attributes["dexterity"].value) == (8, 5, 2)


def test_a_bow_has_no_parry(sheet):
    assert sheet([*ROLLED, gear(2, house_item="hunting-bow")]).attacks[0].parry is None


def test_written_stats_and_too_little_strength_earn_warnings():
    heavy = gear(1, "Anvil", stat_block={"kind": "armor", "rating": 9, "strength": 5})
    report = checked(file_of([*ROLLED, heavy, gear(1)], "iroas"))
    assert report["legal"]
    assert [warning["code"] for warning in report["warnings"]] == ["custom", "strength"]
    assert report["warnings"][1]["message"] == "Anvil needs Strength 5, and yours is 4."
