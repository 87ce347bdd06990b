"""Trades, ravdoi and mundane gear. `?shelf=` names the tab."""

from functools import partial

from django.http import QueryDict

from characters.actions import kits
from characters.actions.kits import KITS
from characters.builder import Context
from characters.display import controls
from characters.display.controls import Control, act, judged, quiet
from characters.display.shop import ShopRow
from characters.iroas.builder import IroasBuilder
from characters.iroas.sheet import Belonging, belongings, strength_warning
from rules.engine.catalog import offered
from rules.engine.replay import Line
from rules.iroas.engine.build import Build
from rules.iroas.engine.entries import gear as entries
from rules.iroas.engine.entries.gear import MAX_STAT, BuyRavdos, GainRavdos, TakeGear, Trade
from rules.iroas.engine.entries.grants import Grant, grantable, losses
from rules.iroas.engine.rulebook import STRENGTH, HouseItem, Ravdos
from rules.iroas.facts import described, item_facts, listed_ravdos_facts

SHELVES = {
    "ravdoi": "Ravdoi",
    "starter": "Starter list",
    "weapon": "Write a weapon",
    "armor": "Write armor",
    "item": "Write an item",
}
KINDS = ("weapon", "armor", "item")


def gear(builder: IroasBuilder, query: QueryDict) -> Context:
    draft, build = builder.draft, builder.build
    shelf = query.get("shelf", "")
    if shelf != "owned" and shelf not in SHELVES:
        shelf = "owned" if draft.finished else KITS
    trades = draft.lines_of(Trade)
    offer = draft.offer(Trade())
    trade = controls.buy("trade", offer, True, action="trade", had=len(trades))
    owned = ("owned", "Yours", len(build.ravdoi) + len(build.gear))
    first = [owned] if draft.finished else [(KITS, "Starter kits", 0), owned]
    context: Context = {
        "tabs": (*first, *((slug, name, 0) for slug, name in SHELVES.items())),
        "shown": shelf,
        "build": build,
        "trade": trade._replace(text="Trade", note=trade.note or offer.cost),
        "untrade": controls.undo("untrade", draft, trades[-1][0], True) if trades else None,
    }
    if shelf == KITS:
        had = [each.name for each in belongings(builder.sheet)]
        return context | {"kits": kits.cards(builder), "had": had}
    if shelf == "ravdoi":
        cap = builder.book.core.level_cap_at_creation
        by_level = sorted(offered(builder.book.ravdoi).values(), key=lambda r: r.level or cap + 0.5)
        last = {entry.ravdos: line for line, entry in draft.recent_lines_of(GainRavdos)}
        return context | {"wares": [_ravdos(builder, e, last.get(e.slug)) for e in by_level]}
    if shelf == "starter":
        stock = offered(builder.book.house_items).values()
        items = sorted(stock, key=lambda item: (KINDS.index(item.kind), item.wealth))
        # The row of an item that is not held rests on no more than this.
        basis = draft.finished, build.wealth, build.rating(STRENGTH)
        held = {each.house for each in build.gear}
        bases = {each: None if each.slug in held else basis for each in items}
        return context | {"wares": builder.reused("wares", partial(_house_item, builder), bases)}
    if shelf == "owned":
        return context | {"owned": _owned(builder)}
    return context


def grants(builder: IroasBuilder, query: QueryDict) -> Context:
    groups: dict[str, list[tuple[str, str]]] = {}
    for slug, trait in grantable(builder.book).items():
        group = {"attribute": "Attributes", "skill": "Skills"}.get(trait.kind, trait.name)
        groups.setdefault(group, []).append((slug, trait.name))
    return {"groups": groups, "grants": controls.latest(builder.draft, Grant), "most": MAX_STAT}


def _ravdos(builder: IroasBuilder, ravdos: Ravdos, last: Line[Build] | None) -> ShopRow:
    draft, core, slug = builder.draft, builder.book.core, ravdos.slug
    top = len(core.level_meanings) if draft.finished else core.level_cap_at_creation
    levels = [None] if ravdos.level else list(range(1, top + 1))
    barred = builder.barred("ravdos", ravdos)
    offers = [judged(_ravdos_control(builder, ravdos, level), barred) for level in levels]
    held = [each.ravdos for each in builder.build.ravdoi].count(ravdos)
    undo = [controls.undo(f"less-{slug}", draft, last, True)] if last and held else []
    return ShopRow(
        described(builder.book, ravdos),
        listed_ravdos_facts(ravdos),
        (*undo, *offers) if ravdos.level else (*offers, *undo),
        f"You have {held}" if held else "",
    )


def _ravdos_control(builder: IroasBuilder, ravdos: Ravdos, level: int | None) -> Control:
    id_ = f"buy-{ravdos.slug}" + (f"-{level}" if level else "")
    fields: dict[str, object] = {"ravdos": ravdos.slug} | ({"level": str(level)} if level else {})
    if builder.draft.finished:
        text = f"Level {level}" if level else "Grant"
        return Control(id_, act(action="grant-ravdos", **fields), text, ravdos.name)
    offer = builder.draft.offer_ravdos(ravdos, level)
    control = controls.buy(id_, offer, False, action="ravdos", **fields)
    if not level:
        return control
    return control._replace(text=f"Level {level}", note=control.note or offer.cost)


def _house_item(builder: IroasBuilder, item: HouseItem) -> ShopRow:
    draft, id_ = builder.draft, f"take-{item.slug}"
    take = Control(id_, act(action="house-item", item=item.slug), "Take", item.name, repeats=True)
    take = judged(take, draft.offer(entries.house_entry(item)).refusal)
    if take.locked and draft.finished:
        take = quiet(id_, "Grant", item.name, "above Wealth", action="grant-item", item=item.slug)
    taken = [line for line, e in draft.recent_lines_of(TakeGear) if e.house_item == item.slug]
    held = sum(each.house == item.slug for each in builder.build.gear)
    undo = [controls.undo(f"less-{item.slug}", draft, line, True) for line in taken[-1:] if held]
    return ShopRow(
        entry=item,
        facts=item_facts(builder.book, item),
        controls=(*undo, judged(take, builder.barred("item", item))),
        remark=f"You have {held}" if held else "",
        warning=strength_warning(builder.sheet, item),
    )


def _owned(builder: IroasBuilder) -> list[tuple[Belonging, Control]]:
    draft = builder.draft
    if draft.finished:
        buttons = _partings(builder)
    else:
        lines = [line for kind in (BuyRavdos, TakeGear) for line, _ in draft.lines_of(kind)]
        buttons = [controls.undo(f"undo-{line.uid}", draft, line) for line in lines]
    return list(zip(belongings(builder.sheet), buttons, strict=True))


def _partings(builder: IroasBuilder) -> list[Control]:
    buttons = []
    for place, (name, loss) in enumerate(losses(builder.build)):
        which = {"ravdos": loss.ravdos or "", "name": loss.name or "", "number": loss.number}
        buttons.append(quiet(f"lose-{place}", "Part with", name, action="lose", **which))
    return buttons
