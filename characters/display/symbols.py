"""A game's drawings, which are the symbols of static/<game>/symbols.svg."""

import re
from functools import cache, lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

EMBLEM = "emblem"  # the game's own emblem, for a race or nation that has none

# The tokens, such as [boost], that rules text may hold: each one's game, and its spoken name.
TOKENS: dict[str, tuple[str, str]] = {}


@lru_cache(maxsize=512)
def symbol(game: str, name: str, label: str = "") -> SafeString:
    """An inline SVG symbol. Without a `label`, screen readers skip it."""
    spoken = format_html('role="img" aria-label="{}"', label) if label else None
    return format_html(
        '<svg class="symbol symbol-{}" {}><use href="{}#{}"/></svg>',
        name,
        spoken or mark_safe('aria-hidden="true"'),
        static(f"{game}/symbols.svg"),
        name,
    )


def emblem_of(game: str, slug: str) -> str:
    return slug if slug in _drawn(game) else EMBLEM


def standalone(game: str, name: str, ink: str) -> str:
    """A symbol as a whole SVG file. A symbol with its own fill is a die, and gets an outline."""
    attributes, shapes = _drawn(game)[name]
    paint = f'stroke="{ink}" stroke-linejoin="round"' if "fill=" in attributes else f'fill="{ink}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" color="{ink}" {paint}{attributes}>{shapes}</svg>'
    )


def is_drawn(game: str, name: str) -> bool:
    return name in _drawn(game)


@cache
def _drawn(game: str) -> dict[str, tuple[str, str]]:
    sprite = Path(str(finders.find(f"{game}/symbols.svg"))).read_text(encoding="utf-8")
    found = re.findall(r'<symbol id="([^"]+)"([^>]*)>(.*?)</symbol>', sprite, re.DOTALL)
    return {name: (attributes, shapes) for name, attributes, shapes in found}
