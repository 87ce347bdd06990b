"""The public API under /api/v1/."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja import NinjaAPI, Schema

from rules import checking
from rules.engine.files import MAX_BYTES, FileTooLarge, NotACharacterFile

api = NinjaAPI(title="Athas", version="1", urls_namespace="api", docs_url=None)


class Finding(Schema):
    entry: int | None
    code: str
    message: str


class Report(Schema):
    legal: bool
    problems: list[Finding]
    warnings: list[Finding]
    sheet: dict[str, Any]


class Error(Schema):
    error: str


@api.post(
    "/check",
    response={200: Report, 400: Error, 413: Error},
    openapi_extra={
        "requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}
    },
)
def check(request: HttpRequest) -> JsonResponse:
    """Check the character file that is the request's body."""
    try:
        file = checking.read_file(request.read(MAX_BYTES + 1))
    except NotACharacterFile as cause:
        status = 413 if isinstance(cause, FileTooLarge) else 400
        return JsonResponse({"error": str(cause)}, status=status)
    return JsonResponse(checking.check(file).as_json())
