import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "athas.settings")
_site = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """The site, which reads every request as UTF-8.

    Django would read even the address in the charset that a client names, and fail on some of
    them before any middleware could answer.
    """
    kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
    boundary = (each for each in parameters if each.partition("=")[0].strip().lower() == "boundary")
    environ["CONTENT_TYPE"] = ";".join([kind, *boundary])
    return _site(environ, start_response)
