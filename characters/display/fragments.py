"""Pieces of HTML that are rendered once, and sent only to a page that lacks them."""

from base64 import b64encode
from functools import cache, lru_cache
from hashlib import blake2s
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString

SHOWN = "fragments_shown"  # in a page's context: the names of the pieces that the browser holds
LEAST_NAMED = 250  # characters; a shorter piece is not worth a name
_template = cache(get_template)


@lru_cache(maxsize=8192, typed=True)
def rendered(template_name: str, **values: Any) -> SafeString:
    return SafeString(_template(template_name).render(values).strip())


def for_browser(html: str, shown: frozenset[str] | None) -> str:
    """The piece between comments that name it, or its name alone. See static/js/pieces.js."""
    if shown is None or len(html) < LEAST_NAMED:
        return html
    name = _name(html)
    return f"<!--={name}-->" if name in shown else f"<!--:{name}-->{html}<!--;-->"


@lru_cache(maxsize=2048)
def _name(html: str) -> str:
    return b64encode(blake2s(html.encode(), digest_size=6).digest()).decode()
