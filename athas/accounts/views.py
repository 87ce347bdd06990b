"""A player's own account."""

from typing import TypeVar, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from athas.accounts import data
from athas.accounts.forms import DeletionForm, EmailForm, WithPassword
from athas.accounts.models import User
from characters import access, limits
from characters.views.outcomes import page_or_action
from characters.views.replies import attachment

F = TypeVar("F", bound=WithPassword)


@login_required
@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html")


@login_required
@require_safe
@never_cache
def download(request: HttpRequest) -> FileResponse:
    limits.DOWNLOADS.spend(request)
    return attachment(data.as_zip(cast(User, request.user)), "athas-data.zip")


@login_required
@page_or_action
@never_cache
def email(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL:
        raise Http404
    form = _form(EmailForm, request)
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    form.user.email = form.cleaned_data["email"]
    form.user.save(update_fields=["email"])
    messages.success(request, f"Your address is {form.user.email or 'removed'}.")
    return redirect("account")


@login_required
@page_or_action
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    form = _form(DeletionForm, request)
    if not form.is_valid():
        context = {"form": form, "characters": access.owned(request).count()}
        return render(request, "account/delete.html", context)
    data.erase(form.user, form.cleaned_data)
    auth.logout(request)
    messages.success(request, "Your account and your characters are deleted.")
    return redirect("characters:home")


def _form(kind: type[F], request: HttpRequest) -> F:
    if request.method == "POST":
        limits.PASSWORDS.spend(request)
    return kind(cast(User, request.user), request.POST if request.method == "POST" else None)
