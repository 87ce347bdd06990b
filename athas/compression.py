"""Gzip, tuned for taps."""

import gzip
import secrets
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers


class QuickGZip(GZipMiddleware):
    """Django's level costs a tenth of a tap, and saves about a kilobyte of its reply."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        tap = request.method == "POST" and response.has_header("Athas-Reply")
        accepted = "gzip" in request.headers.get("Accept-Encoding", "")
        if not (tap and accepted and isinstance(response, HttpResponse)):
            return super().process_response(request, response)
        # A name of random length hides the compressed size from BREACH, as Django's does.
        packed, name = BytesIO(), "a" * secrets.randbelow(self.max_random_bytes)
        with gzip.GzipFile(name, "wb", compresslevel=2, fileobj=packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Length"], response["Content-Encoding"] = packed.tell(), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
