from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

MAX_BODY = 64 * 1024 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Django would write an upload of any size to disk before a view could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and (len(length) > 12 or int(length) > MAX_BODY):
            cause = "It is larger than the limit of 64 MB."
            return render(request, "400.html", {"cause": cause}, status=413)
        return get_response(request)

    return middleware
