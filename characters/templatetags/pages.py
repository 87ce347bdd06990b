"""Tags that every game's pages use."""

import secrets
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters import games as registry
from characters.builder import Builder
from characters.display import prose, symbols
from characters.display.controls import Control, as_button
from characters.display.fragments import SHOWN, for_browser, rendered
from characters.display.version import site_version
from characters.games import GAME_PAGES, GamePages
from rules import scope
from rules.admin import editing
from rules.catalog import editions
from rules.engine.problems import Refusal

register = template.Library()
register.simple_tag(symbols.symbol)
register.simple_tag(prose.term)
register.simple_tag(site_version)
register.filter(prose.rules)
register.filter(prose.drawn)
register.filter(registry.resume_url)


@register.simple_tag(takes_context=True)
def fragment(context: template.Context, template_name: str, **values: Any) -> SafeString:
    """Include a template that is a pure function of some hashable values, and remember it.

    Rendering is the main cost of a click, and a click changes few of a page's rows.
    """
    return piece(context, rendered(template_name, **values))


@register.simple_tag(takes_context=True)
def fragments(
    context: template.Context, template_name: str, rows: Iterable[Hashable], **values: Any
) -> SafeString:
    """A fragment for each `row`, without the cost of a template loop."""
    shown = context.get(SHOWN)
    each_row = (rendered(template_name, row=row, **values) for row in rows)
    return SafeString("".join([for_browser(html, shown) for html in each_row]))


@register.simple_tag(takes_context=True)
def piece(context: template.Context, html: SafeString) -> SafeString:
    """HTML that was rendered ahead, and that the browser may already hold."""
    return SafeString(for_browser(html, context.get(SHOWN)))


@register.filter
def button(control: Control | None) -> str:
    return as_button(control) if control else ""


class Tab(NamedTuple):
    number: int
    slug: str
    name: str
    held: int


@register.filter
def numbered(tabs: Iterable[tuple[str, str, int]]) -> list[Tab]:
    return [Tab(number, *tab) for number, tab in enumerate(tabs, 1)]


@register.filter
def or_nothing(parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return parts or [("Nothing gives you any", "0")]


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """The CSRF token, and the nonce from which a post's one-use key is made."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="nonce" value="{}">',
        context["csrf_token"],
        secrets.token_hex(8),
    )


@register.simple_tag(takes_context=True)
def tap_keys(context: template.Context) -> SafeString:
    """`form_keys` for a form that htmx posts. Once taps.js is running, it fills these in itself."""
    if getattr(context.get("request"), "htmx", False):
        return SafeString('<input type="hidden" name="nonce">')
    return form_keys(context)


@register.simple_tag
def games() -> list[GamePages[Any]]:
    return list(GAME_PAGES.values())


@register.simple_tag(takes_context=True)
def drafts(context: template.Context) -> list[dict[str, object]]:
    """For the admin: each game in each of its editions, and whether that one was last chosen."""
    found: list[dict[str, object]] = []
    for slug, game in GAME_PAGES.items():
        known, last = editions.of(slug), editing.last_chosen(context["request"], slug)
        for key, title in {e.key: f"{game.title}, {e}" for e in known}.items() or [
            ("", game.title)
        ]:
            named = {"address": scope.address(slug, key), "title": title}
            found.append(named | {"chosen": key == last, "has_others": bool(known)})
    return found


@register.filter
def retyped(posted: dict[str, str], field: dict[str, str]) -> str:
    """A refused form shows what was typed, so that none of it is lost."""
    return posted.get(field["key"], field["text"])


@register.filter
def seen_version(posted: dict[str, str], field: dict[str, str]) -> str:
    return posted.get(f"{field['key']}_version", field["version"])


@register.simple_tag
def tokens(game: str) -> list[tuple[str, SafeString]]:
    """Each token that a game's rules text may hold, and its drawing."""
    own = (token for token, (whose, _) in symbols.TOKENS.items() if whose == game)
    return [(token, prose.drawn(f"[{token}]")) for token in own]


@register.filter
def game_title(builder: Builder[Any]) -> str:
    return f"{registry.game_of(builder).title} {builder.edition}".strip()


@register.filter
def emblem(builder: Builder[Any]) -> str:
    return symbols.emblem_of(builder.game, builder.origin)


@register.filter
def changes_on_finishing(builder: Builder[Any]) -> list[str]:
    """What finishing a reopened creation would do to the entries that are set aside."""
    try:
        return list(builder.draft.resumed(builder.held).lost)
    except Refusal:  # it cannot be finished yet, as the page already says
        return []
