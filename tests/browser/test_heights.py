"""On a phone, no step opens taller than three screens, and its way on is always in view."""

import pytest
from django.test import Client

from characters.games import open_character
from tests.browser.hands import as_visitor
from tests.support.ledgers import do, opening
from tests.support.visitor import Visitor
from tests.support.wanderer import steps_of

MOST_SCREENS = 3
# Loading each page would cost several times more than showing its body under the same styles.
MEASURE = """async (url) => {
    const reply = await fetch(url);
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    document.getElementById("screen").replaceWith(fresh.getElementById("screen"));
    document.getElementById("notices").replaceChildren();
    const { scrollHeight, scrollWidth } = document.documentElement;
    const uncovered = (control) => {
        const { top, bottom, left, right } = control.getBoundingClientRect();
        const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return top >= 0 && bottom <= innerHeight && right <= innerWidth && control.contains(seen);
    };
    const needed = [".pager :is(#next, #finish, .waiting)"];
    if (!document.querySelector(".summary .empty")) needed.push(".funds button");
    const hidden = [0, scrollHeight].flatMap((top) => {
        scrollTo({ top, behavior: "instant" });
        return needed.filter((each) => !uncovered(document.querySelector(each)));
    });
    await document.fonts.ready;
    return {
        screens: document.documentElement.scrollHeight / innerHeight,
        fits: scrollWidth <= innerWidth && !reply.redirected,
        hidden,
    };
}"""


class Ruler:
    def __init__(self, page, visitor):
        self.page, self.visitor, self.heights = page, visitor, {}
        page.goto(visitor.url)
        page.evaluate("document.fonts.ready")

    def holding(self, *ledger):
        character = self.visitor.character
        character.ledger = [{"uid": f"entry{n}"} | raw for n, raw in enumerate(ledger)]
        character.save()
        return open_character(character)

    def measure(self, case, *steps):
        for step in steps:
            found = self.page.evaluate(MEASURE, f"/characters/{self.visitor.pk}/build/{step}")
            assert (found["fits"], found["hidden"]) == (True, []), (case, step)
            self.heights[case, step] = round(found["screens"], 2)

    def too_tall(self):
        print("the tallest:", sorted(self.heights.items(), key=lambda each: -each[1])[:5])
        return {where: each for where, each in self.heights.items() if each > MOST_SCREENS}


@pytest.fixture
def ruler(page, live_server):
    def of(game):
        guest = Visitor(Client()).start(game)
        return Ruler(as_visitor(page, live_server, guest), guest)

    return of


def test_every_dark_sun_step_fits_for_every_race_and_for_a_psion(ruler, rulebooks):
    phone, book = ruler("darksun"), rulebooks["darksun"]
    phone.measure("nobody", "race/")
    pairs = [(a, b) for a in book.specialisations.values() for b in book.specialisations.values()]
    widest = max(pairs, key=lambda pair: len({*pair[0].career_skills, *pair[1].career_skills}))
    for race in book.races:
        phone.holding(do("race", race=race))
        phone.measure(race, "career/")
        phone.holding(*opening(race, *(each.slug for each in widest)))
        phone.measure(race, "free-ranks/")
    phone.measure("the widest career", "skills/")
    psion = phone.holding(*opening("human", "psion", "gladiator"), do("skill", skill="psionics"))
    phone.measure("a psion", *(f"{each.slug}/" for each in steps_of(psion.character)))
    phone.measure("a psion", *(f"psionics/?tree={slug}" for slug in book.powers))
    assert phone.too_tall() == {}


def test_every_iroas_step_fits_for_every_nation(ruler, rulebooks):
    phone, book = ruler("iroas"), rulebooks["iroas"]
    phone.measure("nobody", "nation/")
    (first, nations), *later = book.options_at.items()
    seen = set()
    for nation in nations.values():
        life = [taken(book, first, nation)]
        for step, options in later:
            offered = tuple(slug for slug, each in options.items() if each.open_to(nation.slug))
            if offered not in seen:  # a step looks alike to nations that share its options
                seen.add(offered)
                phone.holding(*life)
                phone.measure(nation.slug, f"{step}/")
            life.append(taken(book, step, options[offered[0]]))
        phone.holding(*life, do("wealth", roll=6))
        phone.measure(nation.slug, "gear/")
    phone.measure(nation.slug, "nation/", "calculation/", "review/")
    assert phone.too_tall() == {}


def taken(book, step, option):
    picks = [sorted(book.pickable[pick])[-1 - n] for n, pick in enumerate(option.picks)]
    return do("step", step=step, option=option.slug, picks=picks)
