"""The page "Build me a...", and random characters."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import limits, players, writes
from characters.actions import inventing
from characters.builder import WizardState
from characters.forms import DICE, BadRequest, cleaned, form_with, one_use_key
from characters.games import Ruleset, open_character, resume_url
from characters.views.outcomes import uncached_page
from characters.views.replies import create_character, form_post, refusals_as_messages


@uncached_page
@refusals_as_messages
def suggest(request: HttpRequest, game: str) -> HttpResponse:
    rules = Ruleset.newest_or_404(game)
    form = inventing.WishForm(rules, request.GET)
    suggestions = []
    if form.is_valid():
        limits.ADVICE.spend(request)
        suggestions = form.suggestions()
    builds = [open_character(inventing.character_of(rules, each.plan)) for each in suggestions]
    if request.method == "POST":
        chosen = {str(n): each for n, each in enumerate(builds)}.get(request.POST.get("build", ""))
        if chosen is None:
            raise BadRequest("That is not one of the builds that were suggested.")
        last = rules.game.wizard.steps(chosen)[-1]
        chosen.character.wizard = WizardState(step=last.slug).stored_over({})
        character = create_character(request, chosen.character, "Suggested.")
        messages.success(request, f"{character} is your draft. Change anything, then finish.")
        return redirect(resume_url(open_character(character)))
    advisor, cards = rules.game.advisor, list(zip(suggestions, builds, strict=True))
    context = {"measure": advisor.measure, "max_xp": advisor.max_xp, "cards": cards}
    return render(request, "characters/advisor.html", context | {"game": rules.game, "form": form})


@form_post
def invent(request: HttpRequest, game: str) -> HttpResponse:
    rules = Ruleset.newest_or_404(game)
    most = rules.game.advisor.max_xp
    field = forms.IntegerField(label="Earned XP", min_value=0, max_value=most, required=False)
    key = one_use_key(request.POST, request.path)
    xp = cleaned(form_with(xp=field)(request.POST))["xp"] or 0
    limits.ADVICE.spend(request)
    character = inventing.at_random(rules, DICE, xp)
    character = writes.create(players.current_or_new(request), character, key, "Made at random.")
    messages.success(request, f"Meet {character}. To change a choice, reopen creation in the log.")
    return redirect(character)
