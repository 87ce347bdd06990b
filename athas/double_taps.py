"""A plain form that is sent twice acts once, and both requests get the same answer.

A browser discards the first response once it sends the second request. So the second gets the
first's redirect and cookies; otherwise a player who signs up or joins a party ends up signed out.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

KEPT_FOR = 30  # seconds
UNDER_WAY = "under way"
OUTAGE = (DatabaseError, InterfaceError)  # ignored here, since the view will report it


class DoubleTaps:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.firsts = WeakKeyDictionary[HttpRequest, str]()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := self.firsts.pop(request, None):
            with suppress(*OUTAGE):
                _remember(request, key, response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        if not _is_plain_form(request, view):
            return None
        key = _key(request, request.COOKIES[settings.CSRF_COOKIE_NAME])
        with suppress(*OUTAGE):
            for _ in range(KEPT_FOR * 10):
                if cache.add(key, UNDER_WAY, KEPT_FOR):
                    self.firsts[request] = key
                    return None
                if (answer := cache.get(key, UNDER_WAY)) != UNDER_WAY:
                    response = HttpResponseRedirect(answer["url"])
                    response.cookies = answer["cookies"]
                    return response
                time.sleep(0.1)
        return None


def _is_plain_form(request: HttpRequest, view: Any) -> bool:
    """Taps sent by htmx are left out: their nonce already stops a repeat."""
    return (
        request.method == "POST"
        and "HX-Request" not in request.headers
        and not getattr(view, "csrf_exempt", False)
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and "csrfmiddlewaretoken" in request.POST
    )


def _key(request: HttpRequest, csrf_cookie: str) -> str:
    """Equal only for the same post, from one rendering of the form, in the same browser."""
    files = [(each.name, each.size) for _, some in request.FILES.lists() for each in some]
    sent = request.get_full_path(), csrf_cookie, sorted(request.POST.lists()), files
    return salted_hmac(__name__, repr(sent), algorithm="sha256").hexdigest()


def _remember(request: HttpRequest, key: str, response: HttpResponse) -> None:
    if not isinstance(response, HttpResponseRedirect):
        cache.delete(key)  # no redirect means that nothing was done, so a repeat may run
        return
    answer = {"url": response.url, "cookies": response.cookies}
    cache.set(key, answer, KEPT_FOR)
    if new := response.cookies.get(settings.CSRF_COOKIE_NAME):  # signing in sets a new one
        cache.set(_key(request, new.value), answer, KEPT_FOR)
