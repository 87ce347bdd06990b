"""A tree as a grid to edit: a picker and a price in each cell, and a tick box on each link."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from django import forms
from django.template.loader import render_to_string

from rules.catalog.snapshots import Row
from rules.darksun.engine.trees import BASE
from rules.darksun.models.bases import MAX_COLUMNS, MAX_ROWS

MAX_COST = 999
Place = tuple[int, int]


@dataclass
class Grid:
    """A tree as the form holds it. A link is its direction and its upper or left-hand place."""

    cells: dict[Place, dict[str, Any]] = field(default_factory=dict)
    links: set[tuple[str, int, int]] = field(default_factory=set)

    @classmethod
    def of(cls, rows: list[dict[str, Any]], picks: str) -> "Grid":
        grid, by_key = cls(), {f"r{row['row']}c{row['column']}": row for row in rows}
        for row in rows:
            place = row["row"], row["column"]
            grid.cells[place] = {"pick": row[picks], "cost": row["cost"]}
            grid.cells[place]["span"] = row.get("span", 1)
            for key in row["links"]:
                if key == BASE:
                    grid.links.add(("down", 0, row["column"]))
                elif other := by_key.get(key):
                    first, second = sorted([place, (other["row"], other["column"])])
                    if first[0] == second[0]:
                        grid.links.add(("across", first[0], second[1] - 1))
                    else:
                        grid.links.add(("down", first[0], max(first[1], second[1])))
        return grid

    def rows(self, picks: str, wide: bool) -> list[dict[str, Any]]:
        covering: dict[Place, dict[str, Any]] = {}
        for (row, column), cell in sorted(self.cells.items()):
            if (row, column) in covering:
                message = f"The cell in row {row}, column {column} lies under a wider one."
                raise forms.ValidationError(message)
            span = _number(cell["span"], 1, MAX_COLUMNS - column + 1, "width", row, column)
            made = {"row": row, "column": column, picks: cell["pick"], "links": []}
            made |= {"cost": _number(cell["cost"], 0, MAX_COST, "price", row, column)}
            made |= {"span": span} if wide else {}
            covering |= dict.fromkeys(((row, column + n) for n in range(span)), made)
        for way, row, column in sorted(self.links):
            first = covering.get((row, column))
            second = covering.get((row + 1, column) if way == "down" else (row, column + 1))
            base = BASE if wide and row == 0 else ""  # row 0 stands for a power's basic power
            key = f"r{first['row']}c{first['column']}" if first else base
            if key and second and second is not first and key not in second["links"]:
                second["links"] = sorted([*second["links"], key])
        return list({id(each): each for each in covering.values()}.values())


def without(rows: list[Row], gone: Callable[[Row], bool]) -> list[Row]:
    """A tree's cells without those that are `gone`, and without the links to them."""
    keys = {f"r{row['row']}c{row['column']}" for row in rows if gone(row)}
    kept = (row for row in rows if not gone(row))
    return [row | {"links": [key for key in row["links"] if key not in keys]} for row in kept]


def _number(text: object, least: int, most: int, what: str, row: int, column: int) -> int:
    try:
        return int(forms.IntegerField(min_value=least, max_value=most).clean(text))
    except forms.ValidationError:
        message = f"The cell in row {row}, column {column} needs a {what} from {least} to {most}."
        raise forms.ValidationError(message) from None


class GridWidget(forms.Widget):
    use_fieldset = True
    options: dict[str, str]
    picks: str
    wide: bool  # a power's tree: its cells have widths, and hang from the basic power

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Grid:
        grid = Grid()
        for row, column in product(range(MAX_ROWS + 1), range(1, MAX_COLUMNS + 1)):
            at = f"{name}-r{row}c{column}"
            if row and (pick := data.get(at)):
                cost, span = data.get(f"{at}-cost"), data.get(f"{at}-span", 1)
                grid.cells[row, column] = {"pick": pick, "cost": cost, "span": span}
            grid.links |= {(w, row, column) for w in ("down", "across") if f"{at}-{w}" in data}
        return grid

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        grid = value if isinstance(value, Grid) else Grid.of(value or [], self.picks)
        height = max([4 if self.wide else 5, *(row for row, _ in grid.cells)])
        width = max([4 if self.wide else 3, *(column for _, column in grid.cells)])
        # A spare row and column are drawn hidden, for the buttons that add one to reveal.
        rows = range(1, min(height + 1, MAX_ROWS) + 1)
        columns = range(1, min(width + 1, MAX_COLUMNS) + 1)

        def place(row: int, column: int, reaches: Place) -> dict[str, Any]:
            spare = " spare-row" if reaches[0] > height else ""
            spare += " spare-column" if reaches[1] > width else ""
            return {"row": row, "column": column, "name": f"{name}-r{row}c{column}", "spare": spare}

        items = []
        for row, column in product([0, *rows] if self.wide else rows, columns):
            if row:
                cell = grid.cells.get((row, column), {"pick": "", "cost": 5 * row, "span": 1})
                items.append(place(row, column, (row, column)) | cell)
            for way, to in (("across", (row, column + 1)), ("down", (row + 1, column))):
                if to[0] in rows and to[1] in columns:
                    link = {"way": way, "on": (way, row, column) in grid.links, "to": to}
                    items.append(place(row, column, to) | link)
        context = {"items": items, "options": self.options, "wide": self.wide, "noun": self.picks}
        context |= {"more_rows": height < MAX_ROWS, "more_columns": width < MAX_COLUMNS}
        context["most"] = MAX_COST
        return render_to_string("admin/darksun/tree.html", context)


class TreeField(forms.Field):
    widget: Any = GridWidget

    def offer(self, picks: str, options: dict[str, str], wide: bool) -> None:
        self.widget.picks, self.widget.options, self.widget.wide = picks, options, wide

    def clean(self, value: Grid) -> list[dict[str, Any]]:
        for (row, column), cell in value.cells.items():
            if cell["pick"] not in self.widget.options:
                message = f"What was in row {row}, column {column} no longer exists."
                raise forms.ValidationError(message)
        return value.rows(self.widget.picks, self.widget.wide)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.clean(data) != self.clean(Grid.of(initial or [], self.widget.picks))
        except forms.ValidationError:
            return True
