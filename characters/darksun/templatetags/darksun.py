"""Rules text with its dice drawn."""

import re
from functools import lru_cache

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from characters.darksun.rows import Dice
from characters.templatetags.pages import symbol, with_terms
from rules.darksun.engine.rulebook import Rulebook

register = template.Library()

DICE = ("boost", "setback", "ability", "difficulty", "proficiency", "challenge", "psionic")
SYMBOLS = (
    "success",
    "failure",
    "advantage",
    "threat",
    "triumph",
    "despair",
    "light",
    "dark",
    "pip",
)
TOKEN = re.compile(rf"\[({'|'.join(DICE + SYMBOLS)})\]")
RUN = re.compile(rf"(?:{TOKEN.pattern})+")


@register.filter
@lru_cache(maxsize=4096)
def rules(text: str, book: Rulebook | None = None) -> SafeString:
    """Given the rulebook, game words in the text also explain themselves on a tap."""
    html = with_terms(text, book) if book else escape(text)
    return mark_safe(RUN.sub(_explained, html))


@register.filter
def drawn(text: str) -> SafeString:
    """With nothing to tap, for a dialog, which no popover can cover."""
    return mark_safe(TOKEN.sub(_drawn, escape(text)))


@register.filter
def spoken(pool: tuple[Dice, ...]) -> str:
    return ", ".join(dice.spoken for dice in pool) or "no dice"


def _explained(run: re.Match[str]) -> str:
    # Out of the tab order: each symbol has its name, and there would be dozens of stops.
    opens = '<button type="button" class="symbols" tabindex="-1" popovertarget="term-symbols">'
    return f"{opens}{TOKEN.sub(_drawn, run[0])}</button>"


def _drawn(token: re.Match[str]) -> str:
    name = token[1]
    return symbol("darksun", name, f"{name} die" if name in DICE else name)
