"""Checking a character file, and the schema of one."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema

from athas.api.errors import Error
from characters.files.schema import file_schema
from rules import checking
from rules.engine.files import FORMAT, MAX_BYTES, VERSION, CharacterFile
from rules.games import GAMES

router = Router()

_EXAMPLE = {"format": FORMAT, "version": VERSION, "game": next(iter(GAMES)), "ledger": []}
FILE_AS_BODY = {
    "requestBody": {
        "description": "A character file, as /api/v1/schema describes it.",
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}, "example": _EXAMPLE}},
    }
}


class Finding(Schema):
    entry: int | None
    code: str
    message: str


class Report(Schema):
    legal: bool
    problems: list[Finding]
    warnings: list[Finding]
    sheet: dict[str, Any]


def file_in(request: HttpRequest) -> CharacterFile:
    return checking.read_file(request.read(MAX_BYTES + 1))


@router.post("/check", response={200: Report, 400: Error, 413: Error}, openapi_extra=FILE_AS_BODY)
def check(request: HttpRequest) -> JsonResponse:
    """Check the character file that is the request's body."""
    return JsonResponse(checking.check(file_in(request)).as_json())


@router.get("/schema", response=dict[str, Any])
def schema(request: HttpRequest) -> dict[str, Any]:
    """The JSON Schema of a character file."""
    return file_schema()
