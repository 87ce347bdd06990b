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
    """A tree as it is typed. A link is named for the place above it or to its left."""

    cells: dict[Place, dict[str, Any]] = field(default_factory=dict)
    links: set[tuple[str, int, int]] = field(default_factory=set)

    @classmethod
    def of(cls, rows: list[dict[str, Any]], picks: str) -> "Grid":
        grid, by_key = cls(), {f"r{row['row']}c{row['column']}": row for row in rows}
        for row in rows:
            place = row["row"], row["column"]
            grid.cells[place] = {
                "pick": row[picks],
                "cost": row["cost"],
                "span": row.get("span", 1),
            }
            for key in row["links"]:
                if key == BASE:
                    grid.links.add(("down", 0, row["column"]))
                elif other := by_key.get(key):
                    first, second = sorted([place, (other["row"], other["column"])])
                    across = "across", first[0], second[1] - 1
                    grid.links.add(
                        across
                        if first[0] == second[0]
                        else ("down", first[0], max(first[1], second[1]))
                    )
        return grid

    def rows(self, picks: str, wide: bool) -> list[dict[str, Any]]:
        covering: dict[Place, dict[str, Any]] = {}
        for (row, column), cell in sorted(self.cells.items()):
            if (row, column) in covering:
                raise forms.ValidationError(
                    f"The cell in row {row}, column {column} lies under a wider one."
                )
            span = _number(cell["span"], 1, MAX_COLUMNS - column + 1, "width", row, column)
            made = {"row": row, "column": column, picks: cell["pick"], "links": []}
            made |= {"cost": _number(cell["cost"], 0, MAX_COST, "price", row, column)}
            made |= {"span": span} if wide else {}
            covering |= dict.fromkeys(((row, column + n) for n in range(span)), made)
        for way, row, column in sorted(self.links):
            first = covering.get((row, column))
            second = covering.get((row + 1, column) if way == "down" else (row, column + 1))
            key = f"r{first['row']}c{first['column']}" if first else BASE * (wide and not row)
            if key and second and second is not first and key not in second["links"]:
                second["links"] = sorted([*second["links"], key])
        return list({id(each): each for each in covering.values()}.values())


def without(rows: list[Row], gone: Callable[[Row], bool]) -> list[Row]:
    """A tree less some cells, and less the links to them."""
    keys = {f"r{row['row']}c{row['column']}" for row in rows if gone(row)}
    return [
        row | {"links": [key for key in row["links"] if key not in keys]}
        for row in rows
        if not gone(row)
    ]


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
                grid.cells[row, column] = {
                    "pick": pick,
                    "cost": data.get(f"{at}-cost"),
                    "span": data.get(f"{at}-span", 1),
                }
            grid.links |= {
                (way, row, column) for way in ("down", "across") if f"{at}-{way}" in data
            }
        return grid

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        grid = value if isinstance(value, Grid) else Grid.of(value or [], self.picks)
        height = max([4 if self.wide else 5, *(row for row, _ in grid.cells)])
        width = max([4 if self.wide else 3, *(column for _, column in grid.cells)])
        # One more of each is drawn hidden, for the buttons that add a row or a column.
        rows, columns = (
            range(1, min(height + 1, MAX_ROWS) + 1),
            range(1, min(width + 1, MAX_COLUMNS) + 1),
        )

        def place(row: int, column: int, spare_row: bool, spare_column: bool) -> dict[str, Any]:
            spare = " spare-row" * spare_row + " spare-column" * spare_column
            return {"row": row, "column": column, "name": f"{name}-r{row}c{column}", "spare": spare}

        items = []
        for row, column in product([0] * self.wide + list(rows), columns):
            if row:
                cell = grid.cells.get((row, column), {"pick": "", "cost": 5 * row, "span": 1})
                items.append(place(row, column, row > height, column > width) | cell)
            for way, below, right in (("across", 0, 1), ("down", 1, 0)):
                if row + below in rows and column + right in columns:
                    link = {
                        "way": way,
                        "on": (way, row, column) in grid.links,
                        "to": (row + below, column + right),
                    }
                    items.append(
                        place(row, column, row + below > height, column + right > width) | link
                    )
        context = {
            "items": items,
            "options": self.options,
            "wide": self.wide,
            "noun": self.picks,
            "most": MAX_COST,
        }
        context |= {"more_rows": height < MAX_ROWS, "more_columns": width < MAX_COLUMNS}
        return render_to_string("admin/darksun/tree.html", context)


class TreeField(forms.Field):
    widget: Any = GridWidget

    def offer(self, picks: str, options: dict[str, str], wide: bool) -> None:
        self.widget.picks, self.widget.options, self.widget.wide = picks, options, wide

    def clean(self, value: Grid) -> list[dict[str, Any]]:
        for (row, column), cell in value.cells.items():
            if cell["pick"] not in self.widget.options:
                raise forms.ValidationError(
                    f"What was in row {row}, column {column} no longer exists."
                )
        return value.rows(self.widget.picks, self.widget.wide)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.clean(data) != self.clean(Grid.of(initial or [], self.widget.picks))
        except forms.ValidationError:
            return True
