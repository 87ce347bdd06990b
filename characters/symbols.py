"""A game's drawings, which are the symbols of static/<game>/symbols.svg."""

import re
from functools import cache, lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

EMBLEM = "emblem"  # the game's own, for whatever has none

# The tokens, such as [boost], that rules text may hold: each one's game, and its spoken name.
TOKENS: dict[str, tuple[str, str]] = {}


@lru_cache(maxsize=512)
def symbol(game: str, name: str, label: str = "") -> SafeString:
    """Without a label it is decoration."""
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


@cache
def _drawn(game: str) -> set[str]:
    sprite = Path(str(finders.find(f"{game}/symbols.svg"))).read_text(encoding="utf-8")
    return set(re.findall(r'<symbol id="([^"]+)"', sprite))
