"""Whatever goes wrong, the answer is an object whose `error` names the cause."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from characters.limits import TooOften
from rules.engine.files import FileTooLarge, NotACharacterFile
from rules.engine.problems import Refusal


class Error(Schema):
    error: str


class Refused(Error):
    code: str | None = None


def _invalid(invalid: ValidationError) -> JsonResponse:
    first = invalid.errors[0]
    return _error(422, f"{first['loc'][-1]}: {first['msg']}.")


def _unauthorised(_: AuthenticationError) -> JsonResponse:
    response = _error(401, "Send a personal token, as 'Authorization: Bearer <token>'.")
    response["WWW-Authenticate"] = "Bearer"
    return response


def _too_often(cause: TooOften) -> JsonResponse:
    response = _error(429, cause)
    response["Retry-After"] = cause.wait
    return response


def _error(status: int, cause: object, **more: str) -> JsonResponse:
    return JsonResponse({"error": str(cause)} | more, status=status)


ANSWERS: dict[type[Exception], Callable[[Any], JsonResponse]] = {
    AuthenticationError: _unauthorised,
    FileTooLarge: lambda cause: _error(413, cause),
    Http404: lambda _: _error(404, "There is no such character among yours."),
    HttpError: lambda cause: _error(cause.status_code, cause),
    NotACharacterFile: lambda cause: _error(400, cause),
    Refusal: lambda refusal: _error(422, refusal.message, code=refusal.code),
    OperationalError: lambda _: _error(503, "The database is not answering. Try again shortly."),
    RequestDataTooBig: lambda _: _error(413, "The request is larger than the limit of 2.5 MB."),
    TooOften: _too_often,
    ValidationError: _invalid,
}


def handle(api: NinjaAPI) -> None:
    def answer(request: HttpRequest, error: Any) -> JsonResponse:
        return next(ANSWERS[kind] for kind in type(error).__mro__ if kind in ANSWERS)(error)

    for kind in ANSWERS:
        api.add_exception_handler(kind, answer)
