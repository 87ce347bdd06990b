"""Around every request: size and rate limits, the client's address, retries, outages, the log."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, TooManyFilesSent
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from characters.importing.uploads import TOO_MANY
from characters.limits import TooOften
from rules.catalog.releases import NewerRelease

logger = logging.getLogger("athas.requests")

DEADLOCK = "40P01"  # PostgreSQL's error code
SLOW = 2  # seconds, after which a request is logged as a warning


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        if settings.PROXIES:
            _trust_proxies(request)
        response = _too_large(request) or self.get_response(request)
        seconds = time.perf_counter() - began
        level = logging.WARNING if seconds > SLOW or response.status_code == 429 else logging.INFO
        # Log the URL pattern, since the path may hold the secret of a share link or an invite.
        route = request.resolver_match.route if request.resolver_match else "?"
        line = request.META.get("REMOTE_ADDR"), request.method, route, response.status_code
        logger.log(level, "%s %s /%s %d %.0f ms", *line, seconds * 1000)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooOften):
            response = render(request, "429.html", {"cause": error}, status=429)
            response["Retry-After"] = error.wait
            return response
        if isinstance(error, NewerRelease):
            return render(request, "503.html", {"cause": error}, status=503)
        if _lost_a_race(error) and (match := request.resolver_match):
            # Run the view once more, so that it sees the other request's change. Nothing is saved
            # twice: the first try was rolled back, or its nonce stops the repeat.
            again: HttpResponse = match.func(request, *match.args, **match.kwargs)
            return again
        return _outage(error)


def _lost_a_race(error: Exception) -> bool:
    """Whether another request may have caused this, by a deadlock or by deleting a row in use.

    Any integrity error or missing row counts. One that is a bug fails again on the second try.
    """
    deadlock = getattr(error.__cause__, "sqlstate", "") == DEADLOCK
    return deadlock or isinstance(error, IntegrityError | ObjectDoesNotExist)


def _outage(error: BaseException | None) -> HttpResponse | None:
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    logger.error("The database failed: %s", error)
    # Rendered without the request, since looking up its user needs the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also fail outside a view, as when a session is saved to a full disk."""
    return _outage(sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        return HttpResponse(render_to_string("400.html", {"cause": TOO_MANY}), status=400)
    return defaults.bad_request(request, exception)


def _trust_proxies(request: HttpRequest) -> None:
    """Take the client's address from what our proxies appended. Earlier ones may be forged."""
    addresses = request.headers.get("X-Forwarded-For", "").split(",")
    with suppress(IndexError, ValueError):
        request.META["REMOTE_ADDR"] = str(ip_address(addresses[-settings.PROXIES].strip()))


def _too_large(request: HttpRequest) -> HttpResponse | None:
    """Django would read an upload of any size before a view could refuse it."""
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and (
        len(length) > 12 or int(length) > settings.FILE_UPLOAD_MAX_MEMORY_SIZE
    ):
        cause = "It is larger than the limit of 64 MB."
        return render(request, "400.html", {"cause": cause}, status=413)
    return None
