"""Talents and psionics. One tree is shown at a time, named by `?tree=`."""

from typing import Any

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display import planning, trees
from characters.darksun.display.planning import PLAN, Route, plan_query
from characters.darksun.display.trees import Card, Drawing, Node, drawing, node, power_label
from characters.darksun.steps.training import skill_rows
from characters.display import controls
from rules.darksun.engine.advisor.goals import CELL, POWER
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries.training import BuyPower, BuySpecialisation, BuyTalent
from rules.darksun.engine.rulebook import Power, Specialisation
from rules.engine.catalog import offered
from rules.engine.entries import Offer
from rules.engine.replay import Line

MORE = "+"  # the tab that sells specialisations; no slug can be this


def talents(builder: DarkSunBuilder, query: QueryDict) -> Context:
    build, table = builder.build, builder.book.specialisations
    shown = query.get("tree", "")
    if shown != MORE and shown not in build.specialisations:
        shown = build.specialisations[0]
    goal = planning.pinned(builder)
    context: Context = {"tabs": talent_tabs(builder), "shown": shown, "goal": goal}
    if shown == MORE:
        return context | {"cards": _specialisation_cards(builder, query)}
    return context | {"entry": table[shown], "tree": talent_tree(builder, table[shown], goal)}


def talent_tabs(builder: DarkSunBuilder) -> tuple[tuple[str, str, int], ...]:
    table, cells = builder.book.specialisations, builder.build.talent_cells
    own = ((slug, table[slug].name, len(owned)) for slug, owned in cells.items())
    return (*own, (MORE, "Another specialisation", 0), (PLAN, "Plan a path", 0))


def psionics(builder: DarkSunBuilder, query: QueryDict) -> Context:
    owned = builder.build.powers
    table = offered(builder.book.powers, owned)
    if not table:
        return {}
    shown = table.get(query.get("tree", "")) or table[next(iter(owned or table))]
    goal = planning.pinned(builder)
    return {
        "goal": goal,
        "tabs": tuple((slug, each.name, len(owned.get(slug, ()))) for slug, each in table.items()),
        "shown": shown.slug,
        "entry": shown,
        "tree": power_tree(builder, shown, goal),
        "needed": skill_rows(builder, [shown.requires_skill] if shown.requires_skill else []),
    }


def _specialisation_cards(builder: DarkSunBuilder, query: QueryDict) -> list[Card]:
    draft, book, build = builder.draft, builder.book, builder.build
    bought = {e.specialisation: line for line, e in draft.recent_lines_of(BuySpecialisation)}
    held = [book.specialisations[slug] for slug in build.specialisations]
    cards = []
    for slug, each in offered(book.specialisations, bought).items():
        if each in held and slug not in bought:
            continue
        if slug in bought:
            control = controls.undo(f"pick-{slug}", draft, bought[slug])
        else:
            offer = draft.offer_specialisation(slug)
            buy = controls.buy(f"pick-{slug}", offer, action="specialisation", specialisation=slug)
            control = controls.judged(buy, builder.barred("specialisation", each))
        cards.append(trees.specialisation_card(book, each, held, (control,), query, plans=True))
    return cards


def talent_tree(
    builder: DarkSunBuilder, specialisation: Specialisation, route: Route | None
) -> Drawing:
    draft, slug, tree = builder.draft, specialisation.slug, specialisation.tree
    lines = {e.cell: (line, e) for line, e in draft.lines_of(BuyTalent) if e.tree == slug}
    planned = route.steps_in(BuyTalent, slug) if route else {}

    def drawn(key: str) -> Node:
        cell = tree.cells[key]
        id_, talent = f"cell-{slug}-{key}", builder.book.talents[cell.talent]
        if key in lines:
            line, entry = lines[key]
            shown = _owned(builder, id_, line, ", ".join(entry.chosen(builder.build)))
        else:
            offer = draft.offer_cell(slug, key)
            offer.refusal = builder.barred("talent", talent) or offer.refusal
            shown = _offered(id_, offer, action="talent", tree=slug, cell=key)
            shown |= {"plan": plan_query(f"{CELL}:{slug}:{key}"), "planned": planned.get(key, 0)}
        return node(f"tree-{slug}", tree, cell, talent, **shown)

    bases = {key: None if key in planned else draft.basis_of_cell(slug, key) for key in tree.cells}
    nodes = builder.reused(f"tree-{slug}", drawn, bases)
    return drawing(f"tree-{slug}", specialisation.name, tree, nodes, lines)


def power_tree(builder: DarkSunBuilder, power: Power, route: Route | None) -> Drawing:
    draft, slug, tree = builder.draft, power.slug, power.tree
    lines = {entry.cell: line for line, entry in draft.lines_of(BuyPower) if entry.power == slug}
    owned = builder.build.powers.get(slug, [])
    nodes, planned = [], route.steps_in(BuyPower, slug) if route else {}
    for key, cell in tree.cells.items():
        id_ = f"cell-{slug}-{key}"
        if key in owned:
            shown = _owned(builder, id_, lines.get(key), "" if key in lines else "From a talent")
        else:
            offer = draft.offer(BuyPower(power=slug, cell=key))
            shown = _offered(id_, offer, action="power", power=slug, cell=key)
            shown |= {"plan": plan_query(f"{POWER}:{slug}:{key}"), "planned": planned.get(key, 0)}
        label = power_label(power, cell)
        nodes.append(node(f"power-{slug}", tree, cell, cell, label=label, **shown))
    return drawing(f"power-{slug}", power.name, tree, nodes, owned)


def _owned(builder: DarkSunBuilder, id_: str, line: Line[Build] | None, remark: str) -> Context:
    draft = builder.draft
    control = controls.undo(id_, draft, line) if line and line.uid in draft.recent_uids else None
    return {"state": "owned", "control": control, "remark": remark}


def _offered(id_: str, offer: Offer[Build], **fields: Any) -> Context:
    state = "locked" if offer.refusal else "open"
    return {"state": state, "control": controls.buy(id_, offer, **fields)}
