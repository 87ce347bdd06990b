"""The party as a spreadsheet."""

import csv
from collections.abc import Sequence
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.parties import overview
from characters.parties.views.outcomes import visit_or_404
from rules.spreadsheets import neutralised


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    visit = visit_or_404(request, pk)
    rows: list[dict[str, object]] = []
    for builder in visit.builders:
        card = overview.card(visit, builder)
        who = {"Character": card.name, "Player": card.player, "Concept": card.concept}
        state = {
            "Troubles": ", ".join(card.troubles),
            "Review": card.standing.words if card.standing else "",
        }
        skills = {name: each.rank for name, each in overview.skills_of(builder).items()}
        rows.append({**who, **dict(card.figures), **state, **skills})
    columns = list(dict.fromkeys(["Character", *(key for row in rows for key in row)]))
    response = HttpResponse(
        "\ufeff", content_type="text/csv; charset=utf-8"
    )  # Excel needs the mark
    name = slugify(visit.party.name, allow_unicode=True) or "party"
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.csv"))
    table: list[Sequence[object]] = [
        columns,
        *([row.get(key, "") for key in columns] for row in rows),
    ]
    csv.writer(response).writerows(map(neutralised, row) for row in table)
    return response
