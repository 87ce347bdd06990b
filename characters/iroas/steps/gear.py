"""Trades, ravdoi and mundane gear. `?shelf=` names the tab."""

from functools import lru_cache

from django.http import QueryDict

from characters import controls
from characters.builders import Context
from characters.controls import Control, act, judged
from characters.iroas import goods
from characters.iroas.actions.gear import house_entry
from characters.iroas.builder import IroasBuilder
from characters.wares import Fact, Ware
from rules.engine.catalog import Named
from rules.iroas.engine.entries.gear import BuyRavdos, TakeGear, Trade
from rules.iroas.engine.rulebook import HouseItem, Ravdos, Rulebook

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
        shelf = next(iter(SHELVES))
    trades = draft.lines_of(Trade)
    offer = draft.offer(Trade())
    trade = controls.buy("trade", offer, True, action="trade", had=len(trades))
    owned = ("owned", "Yours", len(build.ravdoi) + len(build.gear))
    context: Context = {
        "tabs": (owned, *((slug, name, 0) for slug, name in SHELVES.items())),
        "shown": shelf,
        "build": build,
        "trade": trade._replace(text="Trade", note=trade.note or offer.cost),
        "untrade": controls.undo("untrade", draft, trades[-1][0], True) if trades else None,
    }
    if shelf == "ravdoi":
        cap = builder.book.core.level_cap_at_creation
        by_level = sorted(builder.book.ravdoi.values(), key=lambda r: r.level or cap + 0.5)
        return context | {"wares": [_ravdos(builder, each) for each in by_level]}
    if shelf == "starter":
        items = sorted(
            builder.book.house_items.values(), key=lambda i: (KINDS.index(i.kind), i.wealth)
        )
        return context | {"wares": [_house_item(builder, each) for each in items]}
    if shelf == "owned":
        return context | {"owned": _owned(builder)}
    return context


def _ravdos(builder: IroasBuilder, ravdos: Ravdos) -> Ware:
    draft, book, slug = builder.draft, builder.book, ravdos.slug
    levels = [None] if ravdos.level else list(range(1, book.core.level_cap_at_creation + 1))
    offers = [_ravdos_control(builder, ravdos, level) for level in levels]
    held = [line for line, entry in draft.lines_of(BuyRavdos) if entry.ravdos == slug]
    undo = [controls.undo(f"less-{slug}", draft, line, True) for line in held[-1:]]
    facts = [Fact(f"Level {ravdos.level}" if ravdos.level else "Any level", "ravdoi")]
    facts += [Fact("A boon for each level", "boon")] if ravdos.boons else []
    remark = f"You have {len(held)}" if held else ""
    return Ware(
        _described(book, ravdos),
        tuple(facts),
        (*undo, *offers) if ravdos.level else (*offers, *undo),
        remark,
    )


def _ravdos_control(builder: IroasBuilder, ravdos: Ravdos, level: int | None) -> Control:
    offer, id_ = builder.draft.offer_ravdos(ravdos, level), f"buy-{ravdos.slug}"
    if level is None:
        return controls.buy(id_, offer, action="ravdos", ravdos=ravdos.slug)
    control = controls.buy(
        f"{id_}-{level}", offer, action="ravdos", ravdos=ravdos.slug, level=level
    )
    return control._replace(text=f"Level {level}", note=control.note or offer.cost)


@lru_cache(maxsize=256)
def _described(book: Rulebook, ravdos: Ravdos) -> Named:
    return ravdos.model_copy(update={"text": goods.ravdos_text(book, ravdos)})


def _house_item(builder: IroasBuilder, item: HouseItem) -> Ware:
    draft = builder.draft
    sends = act(action="house-item", item=item.slug)
    take = Control(f"take-{item.slug}", sends, "Take", item.name, repeats=True)
    held = [line for line, entry in draft.lines_of(TakeGear) if entry.house_item == item.slug]
    undo = [controls.undo(f"less-{item.slug}", draft, line, True) for line in held[-1:]]
    return Ware(
        entry=item,
        facts=goods.item_facts(builder.book, item),
        controls=(*undo, judged(take, draft.offer(house_entry(item)).refusal)),
        remark=f"You have {len(held)}" if held else "",
        warning=goods.strength_warning(builder.sheet, item),
    )


def _owned(builder: IroasBuilder) -> list[Context]:
    draft = builder.draft
    lines = [line for kind in (BuyRavdos, TakeGear) for line, _ in draft.lines_of(kind)]
    rows = goods.belongings(builder.sheet)
    return [
        row | {"undo": controls.undo(f"undo-{line.uid}", draft, line)}
        for row, line in zip(rows, lines, strict=True)
    ]
