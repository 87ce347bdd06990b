"""The path to a goal is the cheapest: a search of every purchase in every order agrees."""

import heapq
from itertools import count
from random import Random

import pytest

from rules.darksun.engine.advisor.goals import Goal
from rules.darksun.engine.advisor.paths import cheapest
from rules.darksun.engine.creation.choices import ask
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.training import (
    BuyPower,
    BuySkill,
    BuySpecialisation,
    BuyTalent,
)
from rules.darksun.engine.rulebook import Rulebook, Specialisation, TalentCell
from rules.engine.draft import stamped
from rules.engine.entries import judge
from rules.engine.problems import Code, Refusal
from tests.support.ledgers import FINISH, MUL, RICH, cells, do


def drafted(book, *ledger):
    draft = DarkSunDraft.open(book, [stamped(raw) for raw in ledger])
    assert draft.replay.problems == []
    return draft


def path_to(draft, key, **options):
    return cheapest(draft, Goal.read(draft.build, key), **options)


def legs(path):
    return [(leg.title, leg.price) for leg in path.legs]


def every_purchase(build, trees, powers):
    yield BuySkill(skill="psionics")
    for slug in trees:
        yield BuySpecialisation(specialisation=slug)
        for key, cell in build.book.specialisations[slug].tree.cells.items():
            talent = build.book.talents[cell.talent]
            asked = ask(build, talent)
            choices = [[p] for p in asked.options] if talent.choice_type == "power" else []
            for choice in choices or [list(asked.options)[: asked.count] or None]:
                yield BuyTalent(tree=slug, cell=key, choice=choice)
    for slug in powers:
        yield from (BuyPower(power=slug, cell=key) for key in build.book.powers[slug].tree.cells)


def brute_force(start, trees, powers, bound):
    """The least XP at which each goal is first had, among all that cost up to the bound."""
    order, seen, least = count(), set(), {}
    queue = [(0, 0, start, None)]
    while queue:
        spent, _, build, offer = heapq.heappop(queue)
        if offer:
            build = build.copy()
            offer.entry.apply(build, offer.price)
        had = {f"cell:{tree}:{key}" for tree, keys in build.talent_cells.items() for key in keys}
        had |= {f"power:{power}:{key}" for power, keys in build.powers.items() for key in keys}
        had |= {
            f"talent:{slug}" for slug, rank in build.talents.items() if rank > start.talents[slug]
        }
        state = frozenset(had), len(build.specialisations), build.ranks["psionics"]
        if state not in seen:
            seen.add(state)
            least |= dict.fromkeys(had - least.keys(), spent)
            for entry in every_purchase(build, trees, powers):
                offer = judge(build, entry)
                if not offer.refusal and spent + offer.price <= bound:
                    heapq.heappush(queue, (spent + offer.price, next(order), build, offer))
    return least


def assert_cheapest(draft, trees, powers, bound):
    book = draft.book
    least = brute_force(draft.build, trees, powers, bound)
    goals = [
        f"cell:{slug}:{key}" for slug in trees for key in book.specialisations[slug].tree.cells
    ]
    goals += [f"power:{slug}:{key}" for slug in powers for key in book.powers[slug].tree.cells]
    goals += [f"talent:{c.talent}" for slug in trees for c in book.specialisations[slug].cells]
    others = Refusal(Code.REQUIREMENT, "Not in this test.")

    def barred(kind, entry):
        return others if kind == "specialisation" and entry.slug not in trees else None

    for key in goals:
        goal = Goal.read(draft.build, key)
        try:
            path = cheapest(draft, goal, barred)
        except Refusal:
            assert goal.reached(draft.build) or key not in least, key
            continue
        assert min(path.cost, bound + 1) == least.get(key, bound + 1), (key, legs(path))
        after = path.follow(draft, {}).build
        assert goal.reached(after)
        assert after.xp_spent - draft.build.xp_spent == path.cost


def homebrew(book, dice):
    """Three tiny trees with any prices and links, full of repeats and requirements."""
    talents = ["quick-draw", "quick-draw", "balance", "grit", "more-power", "touch-of-fate"]
    trees = {}
    for slug in ("gladiator", "thug", "psion"):
        places = [(1, 1), (2, 1), *dice.sample([(1, 2), (3, 1), (2, 2)], 1)]
        made = [
            TalentCell(
                row=row,
                column=column,
                cost=5 * dice.randint(1, 10),
                talent=dice.choice(talents),
                links=tuple(f"r{r}c{c}" for r, c in places if abs(r - row) + abs(c - column) == 1),
            )
            for row, column in places
        ]
        own = book.specialisations[slug]
        trees[slug] = Specialisation(
            slug=slug, name=own.name, career_skills=own.career_skills, cells=made
        )
    power = book.powers["move"]
    power = type(power).model_construct(**dict(power) | {"cells": power.cells[:1], "cost": 40})
    vars(power).pop("tree", None)
    return Rulebook.model_construct(
        **dict(book) | {"specialisations": trees, "powers": {"move": power}}
    )


@pytest.mark.parametrize("seed", range(8))
def test_in_any_homebrew_trees_no_way_is_cheaper(book, seed):
    draft = drafted(homebrew(book, Random(seed)), *MUL, *FINISH, *RICH)
    assert_cheapest(draft, ["gladiator", "thug", "psion"], ["move"], bound=130)


@pytest.mark.parametrize("third", ["psion", "mercenary"])
def test_in_the_books_trees_no_way_is_cheaper(book, third):
    owned = [*cells("gladiator", "r1c1", "r1c2", "r1c3"), *cells("thug", "r1c1", "r1c2", "r1c3")]
    draft = drafted(book, *MUL, *FINISH, *RICH, *owned)
    assert_cheapest(draft, ["gladiator", "thug", third], ["farsight"], bound=45)


def test_a_power_needs_a_rank_of_psionics_first(book):
    path = path_to(drafted(book, *MUL, *FINISH), "power:farsight:base")
    assert legs(path) == [("Psionics 1", 10), ("Farsight", 5)]


def test_a_new_specialisation_makes_its_skill_cheaper_on_the_way(book):
    path = path_to(drafted(book, *MUL, *FINISH), "talent:uncanny-senses")
    assert legs(path) == [("Psion", 30), ("Psionics 1", 5), ("Uncanny Senses", 5)]


def test_a_draft_is_told_what_it_gets_back_and_may_spend_it(book):
    spent = [do("characteristic", characteristic="brawn"), do("skill", skill="psionics")]
    draft = drafted(book, *MUL, *spent, *cells("thug", "r1c1", "r1c2"))
    path = path_to(draft, "talent:uncanny-senses")
    assert (draft.build.xp_available, path.rebate, path.cost) == (30, 5, 30)
    assert path.follow(draft, {}).build.xp_available == 0


def test_what_cannot_be_reached_says_why(book):
    draft = drafted(book, *MUL, *FINISH)
    with pytest.raises(Refusal, match="Psion is barred"):
        path_to(
            draft,
            "talent:uncanny-senses",
            barred=lambda kind, each: (
                Refusal(Code.REQUIREMENT, "Psion is barred.") if each.slug == "psion" else None
            ),
        )
    with pytest.raises(Refusal, match="no talent 'nothing'"):
        path_to(draft, "talent:nothing")
