"""The compendium's pages, open to all. They show each game's newest rules."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import select_template
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from characters.games import GAME_PAGES, Ruleset
from rules import compendium
from rules.compendium import Article
from rules.engine.catalog import Named
from rules.games import GAMES

PAGE_SIZE = 60


def _opened(game: str) -> tuple[Ruleset, dict[tuple[str, str], Article]]:
    rules = Ruleset.newest_or_404(game)
    return rules, compendium.articles(game, rules.book)


@require_safe
@vary_on_headers("HX-Request")
def search(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "").strip()[: compendium.MAX_SEARCH]
    game, kind = request.GET.get("game", ""), request.GET.get("kind", "")
    if game not in GAME_PAGES:
        game = ""
    if not (game and kind in GAMES[game].kinds):
        kind = ""
    sought = compendium.Search(words)
    ranked = [
        found
        for slug in ([game] if game else GAME_PAGES)
        for article in _opened(slug)[1].values()
        if (found := sought.hit(slug, article))
    ]
    hits = [hit for _, hit in sorted(ranked, key=lambda each: each[0])]
    counts = Counter((hit.game, hit.article.kind) for hit in hits)
    shelves = [
        (each, [(k, name, n) for k, name in GAMES[slug].kinds.items() if (n := counts[slug, k])])
        for slug, each in GAME_PAGES.items()
        if game in ("", slug)
    ]
    shown = [hit for hit in hits if kind in ("", hit.article.kind)] if words or kind else []
    context = {
        "words": words,
        "kind": kind,
        "game": GAME_PAGES.get(game),
        "shelves": shelves,
        "asks_for_rulings": sought.asks_for_rulings,
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    part = "#found" if getattr(request, "htmx", False) else ""
    return render(request, f"characters/compendium/search.html{part}", context)


@require_safe
def article(request: HttpRequest, game: str, kind: str, slug: str) -> HttpResponse:
    rules, articles = _opened(game)
    if (kind, slug) not in articles:
        raise Http404
    found, own = articles[kind, slug], rules.game.template(f"articles/{kind}")
    context = {
        "game": rules.game,
        "book": rules.book,
        "article": found,
        "entry": found.entry,
        "section": GAMES[game].kinds[kind],
    }
    page = select_template([own, "characters/compendium/article.html"])
    return HttpResponse(page.render(context, request))


@require_safe
def rulings(request: HttpRequest, game: str) -> HttpResponse:
    rules, articles = _opened(game)
    notes: dict[tuple[str, str], list[tuple[Article, Named]]] = {}  # several may share one
    for article in articles.values():
        for entry in article.notes:
            notes.setdefault((entry.ruling, entry.erratum), []).append((article, entry))
    context = {
        "game": rules.game,
        "rulings": [(*texts, alike) for texts, alike in notes.items() if texts[0]],
        "errata": [(*texts, alike) for texts, alike in notes.items() if not texts[0]],
    }
    return render(request, "characters/compendium/rulings.html", context)


@require_safe
def guide(request: HttpRequest, game: str) -> HttpResponse:
    """How to play. `?from=` is the path of the sheet that links here."""
    if game not in GAME_PAGES or not GAME_PAGES[game].guide:
        raise Http404
    back = request.GET.get("from", "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    context = {"game": GAME_PAGES[game], "back": back if ours else ""}
    return render(request, "characters/guide.html", context)
