"""Making and revoking personal tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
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
        with transaction.atomic():
            User.objects.select_for_update(no_key=True).get(pk=request.user.pk)
            if cause := _obstacle(request.user, form.cleaned_data["name"]):
                form.add_error(None, cause)
            else:
                secret, form = Token.issue(request.user, form.cleaned_data["name"]), TokenForm()
    return render(request, "account/tokens.html", {"form": form, "tokens": held, "secret": secret})


def _obstacle(user: User, name: str) -> str:
    """Why no token can be made, if so. Unique names stop a reload from making a second one."""
    if user.tokens.filter(name=name).exists():
        return (
            f"You already have a token called “{name}”, so no other was made. If you did not get"
            " to copy it, revoke it and make it again."
        )
    if user.tokens.count() >= MAX_TOKENS:
        return f"You have {MAX_TOKENS} tokens, the limit. Revoke one first."
    return ""


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = Token.objects.filter(pk=pk).first()
    if token and token.user_id != request.user.pk:
        raise Http404
    if token:
        token.delete()
    messages.success(request, f"Revoked {token}." if token else "That token is already revoked.")
    return redirect("account_tokens")
