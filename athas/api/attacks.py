"""Working out one attack."""

from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema

from athas.api.errors import Error, Refused
from rules import checking
from rules.engine.files import MAX_BYTES

router = Router()

_EXAMPLE = {
    "game": "darksun",
    "attacker": {"foe": "belgoi-craven", "number": 4, "attack": 1},
    "target": {"foe": "belgoi"},
    "range": "engaged",
    "result": {"success": 2, "advantage": -1, "triumph": 0, "despair": 0},
}
ATTACK_AS_BODY = {
    "requestBody": {
        "description": "An attacker, a target, the range between them, and perhaps a result.",
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}, "example": _EXAMPLE}},
    }
}


class AttackOutcome(Schema):
    hit: bool
    damage: int
    wounds: int
    strain: int
    critical: int | None
    breaks: bool
    standing: int | None = None


class Attack(Schema):
    pool: dict[str, int]
    outcome: AttackOutcome | None = None


@router.post(
    "/attack",
    response={200: Attack, 400: Error, 413: Error, 422: Refused},
    openapi_extra=ATTACK_AS_BODY,
)
def attack(request: HttpRequest) -> JsonResponse:
    """The pool of an attack and, given its result, the outcome. Nothing is stored."""
    return JsonResponse(checking.attack(request.read(MAX_BYTES + 1)))
