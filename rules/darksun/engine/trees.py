"""Talent and power trees: cells on a grid, joined by links that run both ways."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

from rules.engine.catalog import Fact

BASE = "base"  # the key of the cell that buys a power itself, above its upgrades


class Cell(Fact):
    row: int
    column: int
    span: int = 1
    cost: int
    links: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"r{self.row}c{self.column}" if self.row else BASE

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.span)

    def touches(self, other: "Cell") -> bool:
        if self.row == other.row:
            return other.column == self.columns.stop or self.column == other.columns.stop
        return abs(self.row - other.row) == 1 and bool(set(self.columns) & set(other.columns))


C = TypeVar("C", bound=Cell)


@dataclass(frozen=True, eq=False)  # hashed by identity, so that drawings can be cached
class Tree(Generic[C]):
    cells: dict[str, C]
    neighbours: dict[str, list[str]]

    def connected(self, key: str, owned: Collection[str]) -> bool:
        return not set(self.neighbours[key]).isdisjoint(owned)

    def links(self) -> list[tuple[C, C]]:
        """Every linked pair of cells once, with the upper or left cell first."""
        pairs = combinations(self.cells.values(), 2)
        return [(one, other) for one, other in pairs if other.key in self.neighbours[one.key]]


def grow(cells: Iterable[C]) -> Tree[C]:
    by_key = {cell.key: cell for cell in sorted(cells, key=lambda cell: (cell.row, cell.column))}
    neighbours = {
        key: [k for k, other in by_key.items() if k in cell.links or key in other.links]
        for key, cell in by_key.items()
    }
    return Tree(by_key, neighbours)
