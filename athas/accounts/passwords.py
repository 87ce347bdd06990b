"""Changing a password, and resetting one by mail where the site can send any."""

from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import forms, views
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import BooleanField
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse_lazy

from athas.accounts.models import User
from characters import limits
from rules.engine.problems import counted

MAILS = limits.Limit("mails", 5, limits.HOUR)  # reset mails to one account, whoever asks for them


class RevokingTokens(forms.SetPasswordForm):  # type: ignore[type-arg]
    """Offers to revoke API tokens too, since whoever had a leaked password may have made one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and (held := self.user.tokens.count()):
            self.fields["revoke_tokens"] = BooleanField(
                label=f"Also revoke my {counted(held, 'API token')}",
                help_text="Do so if someone else may have had your password.",
                required=False,
            )

    def save(self, commit: bool = True) -> User:
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()
        return cast(User, super().save(commit))


class ChangeForm(RevokingTokens, forms.PasswordChangeForm):
    pass


class Change(SuccessMessageMixin[Any], views.PasswordChangeView):
    form_class = ChangeForm
    template_name = "account/password_change.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        limits.PASSWORDS.spend(request)
        return super().post(request, *args, **kwargs)


class ResetForm(forms.PasswordResetForm):
    def get_users(self, email: str) -> Any:
        return (user for user in super().get_users(email) if MAILS.allows(str(user.pk)))

    def save(self, **options: Any) -> None:  # type: ignore[override]
        # The link uses the public URL, since the Host header can be forged.
        options.update(
            domain_override=urlsplit(settings.PUBLIC_URL).netloc, use_https=settings.HTTPS
        )
        super().save(**options)


class Reset(SuccessMessageMixin[Any], views.PasswordResetView):
    form_class = ResetForm
    template_name = "account/password_reset.html"
    email_template_name = "account/reset_mail.txt"
    subject_template_name = "account/reset_subject.txt"
    success_url = reverse_lazy("account_login")
    success_message = "If an account has that address, a link to reset its password is on its way."

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        if not settings.MAIL:
            raise Http404
        limits.RESETS.spend(request)
        return super().post(request, *args, **kwargs)


class Choose(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    form_class = RevokingTokens
    template_name = "account/password_choose.html"
    success_url = reverse_lazy("account_login")
    success_message = "Your password is set. Sign in with it."
