"""The party as a spreadsheet, and as one PDF."""

from collections.abc import Sequence
from uuid import UUID

from django.http import FileResponse, HttpRequest, HttpResponseBase

from characters import pdf
from characters.files import exporting
from characters.parties import overview
from characters.parties.views.outcomes import visit_or_404
from characters.views.exports import printed
from characters.views.replies import attachment, uncached_get
from rules.catalog.spreadsheets import as_csv


@uncached_get
def spreadsheet(request: HttpRequest, pk: UUID) -> FileResponse:
    visit = visit_or_404(request, pk)
    rows: list[dict[str, object]] = []
    for builder in visit.builders:
        card = overview.card(visit, builder)
        who = {"Character": card.name, "Player": card.player, "Concept": card.concept}
        review = card.standing.words if card.standing else ""
        state = {"Troubles": ", ".join(card.troubles), "Review": review}
        skills = {f"{name} rank": each.rank for name, each in overview.skills_of(builder).items()}
        rows.append({**who, **dict(card.figures), **state, **skills})
    fullest = sorted(rows, key=len, reverse=True)  # a bare draft has no figures
    columns = list(dict.fromkeys(["Character", *(key for row in fullest for key in row)]))
    cells: list[Sequence[object]] = [[row.get(key, "") for key in columns] for row in rows]
    table = [columns, *cells]
    return attachment(as_csv(table), f"{exporting.stem(visit.party.name, 'party')}.csv")


@uncached_get
def sheets(request: HttpRequest, pk: UUID) -> HttpResponseBase:
    """Every sheet in one PDF, without the players' private notes."""
    visit = visit_or_404(request, pk, gm=True)
    pages = [pdf.sheet(each, each.character.picture, notes=False) for each in visit.builders]
    return printed(request, pages or [pdf.blank(visit.ruleset)], visit.party)
