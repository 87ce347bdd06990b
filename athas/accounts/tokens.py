"""Making and revoking personal tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from athas.accounts.models import Token, User

MAX_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    held, secret = request.user.tokens.order_by("-created_at"), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if held.count() >= MAX_TOKENS:
            form.add_error(None, f"You have {MAX_TOKENS} tokens, the limit. Revoke one first.")
        else:
            secret, form = Token.issue(request.user, form.cleaned_data["name"]), TokenForm()
    return render(request, "account/tokens.html", {"form": form, "tokens": held, "secret": secret})


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=pk, user=request.user)
    token.delete()
    messages.success(request, f"Revoked {token}.")
    return redirect("account_tokens")
