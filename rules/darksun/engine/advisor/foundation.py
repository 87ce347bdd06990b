"""Choosing characteristics, and ranks in the skills aimed at: a knapsack over exact odds."""

from collections.abc import Container, Iterator
from itertools import product
from math import sqrt
from typing import NamedTuple

from rules.darksun.engine.advisor.interests import Interests, plain_odds
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.base import XpPurchase
from rules.darksun.engine.creation.entries.training import BuyCharacteristic, BuySkill
from rules.darksun.engine.rulebook import CHARACTERISTICS
from rules.engine.entries import judge


class Bundle(NamedTuple):
    gain: float = 0
    entries: tuple[XpPurchase, ...] = ()


def for_aims(build: Build, interests: Interests, aims: tuple[str, ...]) -> Bundle:
    """The affordable purchases that most improve the odds of the skills in `aims`."""
    wanted = {build.book.skills[slug].characteristic for slug in aims}
    return max(_bundles(build, interests, wanted, aims).values(), key=lambda each: each.gain)


def for_career(draft: DarkSunDraft, interests: Interests, reserve: int) -> Bundle:
    """Characteristics cannot be bought later, so most starting XP goes to those of the career."""
    build, skills = draft.build, draft.book.skills
    suited = {skills[slug].characteristic for slug in build.career_skills}
    spent = sum(line.price for line, _ in draft.lines_of(BuyCharacteristic))
    least = build.xp_total // 2 + 1 - spent
    bundles = _bundles(build, interests, suited, ())

    def merit(price: int) -> tuple[int, int, float]:
        gain = bundles[price].gain / sqrt(price + spent or 1)
        from_reserve = max(0, price + reserve - build.xp_available)
        return min(price, least), -from_reserve, gain

    return bundles[max(bundles, key=merit)]


def _bundles(
    build: Build, interests: Interests, wanted: Container[str], aims: tuple[str, ...]
) -> dict[int, Bundle]:
    """For each affordable total price, the bundle of purchases that gains the most."""
    best, xp = {0: Bundle()}, build.xp_available
    trial = build.on_credit()  # one will do, since these purchases leave each other's prices alone
    for slug in (each for each in CHARACTERISTICS if each in wanted):
        so_far = list(best.items())
        for price, bundle in _options(build, trial, interests, slug, aims):
            for before, other in so_far:
                total, gain = before + price, other.gain + bundle.gain
                if total <= xp and (total not in best or gain > best[total].gain):
                    best[total] = Bundle(gain, other.entries + bundle.entries)
    return best


def _options(
    build: Build, trial: Build, interests: Interests, slug: str, aims: tuple[str, ...]
) -> Iterator[tuple[int, Bundle]]:
    """Each way to raise one characteristic and the aimed-at skills that use it, with its price."""
    cared = (build.book.skills[skill] for skill in interests)
    skills = [each for each in cared if each.characteristic == slug]
    aimed = [each.slug for each in skills if each.slug in aims]
    entries = [BuyCharacteristic(characteristic=slug), *(BuySkill(skill=each) for each in aimed)]

    def worth(rating: int, ranks: dict[str, int]) -> float:
        return sum(
            interests[e.slug] * plain_odds(e, rating, build.ranks[e.slug] + ranks.get(e.slug, 0))
            for e in skills
        )

    now = worth(build.characteristics[slug], {})
    prices = [_running_prices(trial, entry, build.xp_available) for entry in entries]
    for combination in product(*map(enumerate, prices)):
        counts, price = [count for count, _ in combination], sum(price for _, price in combination)
        if price <= build.xp_available:
            ranks = dict(zip(aimed, counts[1:], strict=True))
            then = worth(build.characteristics[slug] + counts[0], ranks)
            bought = (entry for entry, n in zip(entries, counts, strict=True) for _ in range(n))
            yield price, Bundle(then - now, tuple(bought))


def _running_prices(trial: Build, entry: XpPurchase, xp: int) -> list[int]:
    """The total price of making a purchase in `trial` 0, 1, 2... times, as far as `xp` goes."""
    prices = [0]
    while not (offer := judge(trial, entry)).refusal and prices[-1] + offer.price <= xp:
        entry.apply(trial, offer.price)
        prices.append(prices[-1] + offer.price)
    return prices
