"""Numbers that are legal, but so far from all others of their kind that they may be slips."""

from collections.abc import Iterator
from typing import Any

from rules.catalog import snapshots
from rules.catalog.snapshots import Key
from rules.games import Game, Snapshot

TIMES = 3  # a number is queried above this many times the largest of its kind
NOT_AMOUNTS = ("build", "position", "row", "column", "span", "roll_from", "roll_to")
Path = tuple[str, ...]


def between(game: Game, old: Snapshot, new: Snapshot) -> list[tuple[Key, str]]:
    """Each number in a changed entry that dwarfs its kind in `old`, or is their first under 1."""
    usual: dict[Path, list[int]] = {}
    had = snapshots.keyed(old)
    for (table, _), row in had.items():
        for path, number in _numbers(row, (table,)):
            usual.setdefault(path, []).append(number)
    found = []
    for key, row in snapshots.keyed(new).items():
        for path, number in dict.fromkeys(_numbers(row, key[:1]) if row != had.get(key) else ()):
            least, most = (pick(usual.get(path, [1])) for pick in (min, max))
            huge = abs(number) > TIMES * max(most, -least, 3)
            if (huge or number <= 0 < least) and (path in usual or number > 0):
                known = f"{least:,}" if least == most else f"{least:,} to {most:,}"
                so_far = f", where the rules have had {known}" if path in usual else ""
                found.append((key, f"{row['name']}: {_label(game, path)} is {number:,}{so_far}."))
    return found


def _numbers(value: Any, path: Path) -> Iterator[tuple[Path, int]]:
    if isinstance(value, dict):
        path += (value["kind"],) if len(path) > 1 and isinstance(value.get("kind"), str) else ()
        for name, each in value.items():
            if name not in NOT_AMOUNTS:
                yield from _numbers(each, (*path, name))
    elif isinstance(value, list):
        for each in value:
            yield from _numbers(each, path)
    elif type(value) is int:
        yield path, value


def _label(game: Game, path: Path) -> str:
    table, *names = path
    fields = {each.name: str(each.verbose_name) for each in game.catalog[table]._meta.fields}
    return ", ".join(fields.get(name, name.replace("_", " ")) for name in names)
