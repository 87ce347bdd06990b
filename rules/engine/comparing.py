"""How two sheets differ: for a preview, a rules update, its impact, and an import."""

from collections.abc import Mapping

Difference = tuple[str, str, str]  # a name, and its value before and after; empty if it has none


def differences(before: Mapping[str, object], after: Mapping[str, object]) -> list[Difference]:
    found = []
    for name in {**after, **before}:
        was, now = (str(each.get(name, "")) for each in (before, after))
        if was != now:
            found.append((name, *_differing(was, now)))
    return found


def _differing(before: str, after: str) -> tuple[str, str]:
    """Of two lists such as "damage 3, critical 5", only the parts that differ."""
    old, new = before.split(", "), after.split(", ")
    gone, come = (", ".join(e for e in a if e not in b) for a, b in ((old, new), (new, old)))
    return (gone, come or "none") if gone or come else (before, after)
