"""The home page, and the ways that it starts a character."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access
from characters.files import samples
from characters.games import GAME_PAGES, Ruleset, open_character, resume_url
from characters.views.replies import create_character, form_post, uncached_get
from characters.views.screens import sheet_context


@uncached_get
def home(request: HttpRequest) -> HttpResponse:
    games = [
        (game, {slug: open_character(each) for slug, each in samples.of_game(game.slug).items()})
        for game in GAME_PAGES.values()
    ]
    recent = [open_character(each) for each in access.owned(request).order_by("-updated_at")[:3]]
    return render(request, "characters/home.html", {"games": games, "recent": recent})


@form_post
def start(request: HttpRequest, game: str) -> HttpResponse:
    blank = Ruleset.newest_or_404(game).new_character()
    character = create_character(request, blank, "Started.")
    return redirect(resume_url(open_character(character)))


@uncached_get
def sample(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    builder = open_character(samples.sample_or_404(game, slug))
    context = {"body": "characters/sheet.html", "sample": slug}
    return render(request, "characters/screen.html", context | sheet_context(builder))


@form_post
def copy_sample(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    copy = samples.sample_or_404(game, slug)
    copy.ledger = open_character(copy).draft.ledger  # less anything that edited rules refuse
    character = create_character(request, copy, "Copied from a sample.")
    messages.success(request, f"{character} is now one of your characters.")
    return redirect(character)
