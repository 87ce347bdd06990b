"""The account settings, as allauth and the templates read them."""

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN)


def policies(request: HttpRequest) -> dict[str, object]:
    return {
        "signup_open": settings.SIGNUP_OPEN,
        "guest_days": settings.GUEST_DAYS,
        "has_mail": bool(settings.MAIL),
    }
