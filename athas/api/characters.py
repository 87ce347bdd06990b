"""A player's own characters, through the writes and permissions that the pages use."""

import secrets
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from ninja.pagination import paginate
from ninja.security import HttpBearer
from pydantic import StrictInt

from athas.accounts.models import Token, User
from athas.api.errors import Error, Refused
from athas.api.files import FILE_AS_BODY, Finding, Report, file_in
from athas.api.paging import Paging
from characters import access, limits, players, writes
from characters.actions.api_entries import entered
from characters.builder import Builder, Change
from characters.files import exporting
from characters.importing.arrivals import arrive
from characters.models import Character
from rules import checking
from rules.engine.files import CharacterFile
from rules.engine.problems import counted


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.holder(token):
            request.user = user
        return user


router = Router(auth=PersonalToken())


class Summary(Schema):
    id: UUID
    name: str
    game: str
    revision: int = Field(description="Counts changes to the ledger.")
    updated_at: datetime


class Whole(Summary):
    file: dict[str, Any] = Field(description="Its character file.")
    report: Report = Field(description="What /check says of that file.")


class Created(Whole):
    remarks: list[str] = Field(description="On anything that is not kept as it was sent.")


class Illegal(Refused):
    problems: list[Finding] = []


class NewEntry(Schema):
    revision: StrictInt = Field(description="As you last read it.")
    entry: dict[str, Any] = Field(examples=[{"do": "award", "xp": 10, "note": "Crossed the silt"}])


@router.get("", response={200: list[Summary], 401: Error, 422: Error})
@paginate(Paging)
def list_characters(request: HttpRequest) -> QuerySet[Character]:
    """The oldest first."""
    return access.owned(request).only(*Summary.model_fields).order_by("created_at", "pk")


@router.post(
    "",
    response={201: Created, 400: Error, 401: Error, 413: Error, 422: Illegal, 429: Error},
    openapi_extra=FILE_AS_BODY,
)
def create_character(request: HttpRequest, repair: bool = False) -> Status[Any]:
    """Import a character file. One with problems is refused, or with `repair` kept for repair."""
    limits.IMPORTS.spend(request)
    file = file_in(request)
    arrival = arrive(file)
    if (refused := arrival.character.refused) and not repair:
        error = f"The file has {counted(len(refused), 'problem')}. Add ?repair=true to keep it."
        return Status(422, {"error": error, "problems": checking.check(file).problems})
    player = players.current_or_new(request)
    made = writes.create(
        player, arrival.character, _key(), "Created through the API.", arrival.portrait
    )
    return Status(201, _whole(made) | {"remarks": arrival.told})


@router.get("/{id}", response={200: Whole, 401: Error, 404: Error, 422: Error})
def read_character(request: HttpRequest, id: UUID) -> dict[str, Any]:
    return _whole(access.owned_or_404(request, id))


@router.post(
    "/{id}/entries",
    response={201: Whole, 422: Refused} | dict.fromkeys((400, 401, 404, 409, 413), Error),
)
def add_entry(request: HttpRequest, id: UUID, body: NewEntry) -> Status[Any]:
    """Add one ledger entry. If the revision is no longer current, the answer is 409."""

    def decide(builder: Builder[Any]) -> Change:
        if (now := builder.character.revision) != body.revision:
            raise HttpError(409, f"The character has changed: its revision is now {now}.")
        return entered(builder, body.entry)

    builder, _ = writes.change(access.owned(request), id, _key(), decide)
    return Status(201, _whole(builder.character))


def _key() -> str:
    """It is the revision that stops a repeat here, so any key will do."""
    return secrets.token_hex(16)


def _whole(character: Character) -> dict[str, Any]:
    data = exporting.export(character)
    file = CharacterFile(character.game, character.name, data["ledger"], data["release"], data)
    summary = {name: getattr(character, name) for name in Summary.model_fields}
    return summary | {"file": data, "report": checking.check(file).as_json()}
