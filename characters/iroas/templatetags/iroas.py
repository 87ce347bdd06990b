from django import template

from characters.iroas.actions.gear import WRITTEN, WriteItem
from rules.iroas.engine.rulebook import Rulebook

register = template.Library()


@register.simple_tag
def stat_block(kind: str, book: Rulebook, playing: bool, typed: dict[str, str] | None) -> WriteItem:
    """The form for writing an item: blank, or as it was typed when it was refused."""
    return WRITTEN[kind](initial=typed, auto_id=f"{kind}-%s").fitted_to(book, playing)
