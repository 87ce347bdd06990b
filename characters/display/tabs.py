"""A sheet's tabs. Most taps change only the tracker, so the tabs' HTML is cached."""

from collections.abc import Callable, Collection
from typing import Any

from django.template.loader import render_to_string

from characters.builder import Builder, Context

# Each is a partial of characters/<game>/sheet.html. The first two are not tabs of their own:
# `guard` stays in view, and `vitals` is on the Skills tab in play, and otherwise on the first.
PARTS = ("guard", "vitals", "play", "skills", "talents", "gear", "story")


def tabs_of(
    builder: Builder[Any], made_from: object, body: Callable[[], Context], guards: Collection[str]
) -> Context:
    """`made_from` is all, besides the ledger, on which `body` depends.

    `guards` are the ids of those of its `derived` figures that stay in view in play.
    """
    playing = builder.editable and builder.draft.finished

    def rendered() -> dict[str, str]:
        context, template = body(), f"characters/{builder.game}/sheet.html"
        derived = context["derived"]
        context["guards"] = tuple(each for each in derived if playing and each.id in guards)
        context["derived"] = tuple(each for each in derived if each not in context["guards"])
        return {part: render_to_string(f"{template}#{part}-tab", context) for part in PARTS}

    return {"tabs": builder.remembered("body", (playing, made_from), rendered)}
