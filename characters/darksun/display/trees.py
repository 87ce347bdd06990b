"""Talent and power trees, laid out for drawing."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import QueryDict

from characters.darksun.display.planning import plan_query
from characters.display.controls import Control, act
from rules.darksun.engine.advisor.goals import CELL
from rules.darksun.engine.rulebook import Power, Rulebook, Skill, Specialisation
from rules.darksun.engine.trees import Cell, Tree
from rules.engine.catalog import Named
from rules.engine.problems import listed


class Node(NamedTuple):
    id: str
    place: str  # the CSS classes that put it on the grid
    entry: Named
    label: str
    state: str  # "owned", "open" or "locked"; empty in a preview
    where: str  # its place and links in words, for a screen reader
    remark: str = ""
    control: Control | None = None
    plan: str = ""  # the query that plans a path to it
    planned: int = 0  # its number on the path to the goal


class Drawing(NamedTuple):
    id: str
    name: str
    columns: int
    nodes: tuple[Node, ...]
    links: tuple[str, ...]  # the CSS classes of each line between two nodes


class Card(NamedTuple):
    """A specialisation on offer."""

    entry: Specialisation
    held: bool
    skills: tuple[tuple[Skill, bool], ...]  # true if an owned specialisation has the skill too
    controls: tuple[Control, ...]
    look: str  # the link that shows or hides its tree
    preview: Drawing | None


def node(tree_id: str, tree: Tree[Any], cell: Cell, entry: Named, **shown: Any) -> Node:
    place, where = _placed(tree, cell)
    shown = {"label": entry.name, "state": ""} | shown
    return Node(f"{tree_id}-{cell.key}", place, entry, where=where, **shown)


@lru_cache(maxsize=4096)
def _placed(tree: Tree[Any], cell: Cell) -> tuple[str, str]:
    """Where a cell stands: as classes for the grid, and in words."""
    top = min(each.row for each in tree.cells.values())
    others = [_where(tree.cells[key]) for key in tree.neighbours[cell.key]]
    links = f"Linked to {listed(others)}." if others else "It has no links."
    place = f"r{cell.row - top + 1} c{cell.column} s{cell.span}"
    return place, f"{_where(cell).capitalize()}. {links}"


def drawing(
    tree_id: str, name: str, tree: Tree[Any], nodes: list[Node], owned: Collection[str] = ()
) -> Drawing:
    columns, links = _lines(tree, frozenset(owned))
    return Drawing(tree_id, name, columns, tuple(nodes), links)


@lru_cache(maxsize=1024)
def _lines(tree: Tree[Any], owned: frozenset[str]) -> tuple[int, tuple[str, ...]]:
    """The number of columns, and the classes of each link."""
    top = min((cell.row for cell in tree.cells.values()), default=0)
    links = []
    for first, second in tree.links():
        bought = [cell for cell in (first, second) if cell.key in owned]
        ends = ("", "half", "lit")[len(bought)]
        if first.row == second.row:
            links.append(f"across r{first.row - top + 1} c{first.columns[-1]} {ends}")
        else:
            shared = [column for column in first.columns if column in second.columns]
            links.append(f"down r{first.row - top + 1} c{shared[0]} s{len(shared)} {ends}")
    columns = max((cell.columns[-1] for cell in tree.cells.values()), default=1)
    return columns, tuple(links)


def talent_preview(book: Rulebook, specialisation: Specialisation, plans: bool = False) -> Drawing:
    """A tree to look at, with prices and no controls."""
    tree_id, tree = f"tree-{specialisation.slug}", specialisation.tree
    nodes = []
    for key, cell in tree.cells.items():
        talent, price = book.talents[cell.talent], f"{cell.cost} XP"
        plan = plan_query(f"{CELL}:{specialisation.slug}:{key}") if plans else ""
        nodes.append(node(tree_id, tree, cell, talent, remark=price, plan=plan))
    return drawing(tree_id, specialisation.name, tree, nodes)


def power_preview(power: Power) -> Drawing:
    tree_id, tree = f"power-{power.slug}", power.tree
    nodes = [
        node(tree_id, tree, cell, cell, label=power_label(power, cell), remark=f"{cell.cost} XP")
        for cell in tree.cells.values()
    ]
    return drawing(tree_id, power.name, tree, nodes)


def power_label(power: Power, cell: Named) -> str:
    return cell.name.removeprefix(f"{power.name} ")


def specialisation_card(
    book: Rulebook,
    entry: Specialisation,
    held: list[Specialisation],
    controls: tuple[Control, ...],
    query: QueryDict,
    plans: bool = False,
) -> Card:
    """`?look=` names the one card that shows its tree."""
    others = {slug for each in held if each is not entry for slug in each.career_skills}
    looking = query.get("look") == entry.slug and entry not in held
    return Card(
        entry=entry,
        held=entry in held,
        skills=tuple((book.skills[slug], slug in others) for slug in entry.career_skills),
        controls=controls,
        look="?" + act(tree=query.get("tree", ""), look="" if looking else entry.slug),
        preview=talent_preview(book, entry, plans) if looking else None,
    )


def _where(cell: Cell) -> str:
    return f"row {cell.row} column {cell.column}" if cell.row else "the basic power"
