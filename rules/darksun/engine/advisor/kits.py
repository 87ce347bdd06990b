"""Starter kits: a whole outfit around each of the weapons that suit a character best."""

from rules.darksun.engine.advisor import interests as liking
from rules.darksun.engine.advisor import weapons
from rules.darksun.engine.advisor.outfit import Outfitter, on_sale
from rules.darksun.engine.advisor.weapons import Choice
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import Armour, Weapon
from rules.engine.advice import Brief, Kit, kit_key, most_different


def for_draft(draft: DarkSunDraft, brief: Brief) -> list[Kit[DarkSunDraft]]:
    if not draft.build.race:
        return []
    interests, for_sale = liking.plain(draft.build, brief.aims), on_sale(draft.book, brief)
    ranked = weapons.ranked(draft.build, brief, for_sale)
    kits: dict[str, Kit[DarkSunDraft]] = {}
    # Each kit tries its own weapon first, and the others only if that is too heavy or too dear.
    for choices in [[lead, *ranked] for lead in _leads(ranked)] or [ranked]:
        outfitter = Outfitter(draft, brief, interests, for_sale)
        outfitter.outfit(choices)
        if kit := _kit(draft, outfitter):
            kits.setdefault(kit.key, kit)
    return list(kits.values())


def _leads(ranked: list[Choice]) -> list[Choice]:
    """The weapons to build kits around: for different skills, unless only one is trained."""
    main = [each for each in ranked if weapons.is_main(each.item)]
    handy = [each for each in main if each.fits_hands] or main
    suited = [each for each in handy if each.trained] or handy
    leads = most_different(suited, lambda each: each.item, lambda each: each.item.skill)
    return sorted(leads, key=ranked.index)


def _kit(before: DarkSunDraft, outfitter: Outfitter) -> Kit[DarkSunDraft] | None:
    after = outfitter.draft
    if not (bought := after.lines[len(before.lines) :]):
        return None
    goods = {line.title: after.build.possessions[line.raw["id"]].item for line in bought}
    arms = [title for title, item in goods.items() if isinstance(item, Weapon | Armour)]
    return Kit(
        key=kit_key(bought),
        name=f"{goods[arms[0]].name} kit" if arms else "Traveller's kit",
        items=(*arms, *(title for title in goods if title not in arms)),
        cost=coins(sum(line.price for line in bought)),
        draft=after,
        state=outfitter.state,
    )
