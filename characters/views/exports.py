"""A character on its way out: as a file, a PDF, a stat block or another program's format."""

from collections.abc import Iterable
from io import BytesIO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from characters import access, limits, pdf
from characters.files import exporting, markdown, samples
from characters.games import Ruleset, game_of, open_character
from characters.models import Character
from characters.pdf.press import PressFailed
from characters.views.links import link
from characters.views.outcomes import outcome_of, reply, uncached_page
from characters.views.replies import attachment, uncached_get, with_character


@uncached_page
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    builder, outcome = outcome_of(request, pk)
    key = builder.character.share_key
    context = {
        "title": "Share and export",
        "link": key and link(request, reverse("characters:shared", args=[key])),
        "stat_block": markdown.stat_block(builder),
    }
    return reply(request, builder, outcome, "characters/share.html", context)


@with_character
@uncached_get
def download(request: HttpRequest, character: Character) -> FileResponse:
    return attachment(exporting.as_bytes(character), f"{exporting.stem(character.name)}.json")


@uncached_get
def download_all(request: HttpRequest) -> FileResponse:
    limits.DOWNLOADS.spend(request)
    characters, content = access.owned(request).select_related("portrait"), BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        exporting.add_to_zip(archive, characters.order_by("created_at").iterator(chunk_size=50))
    return attachment(content.getvalue(), "athas-characters.zip")


@with_character
@uncached_get
def for_program(request: HttpRequest, character: Character, slug: str) -> FileResponse:
    builder = open_character(character)
    if not (export := game_of(builder).exports.get(slug)):
        raise Http404
    content = export.make(builder)
    return attachment(content, f"{exporting.stem(character.name)}-{slug}.json")


@with_character
@uncached_get
def own_pdf(request: HttpRequest, character: Character) -> HttpResponseBase:
    return printed(request, [pdf.sheet(open_character(character), character.picture)], character)


@uncached_get
def sample_pdf(request: HttpRequest, game: str, slug: str) -> HttpResponseBase:
    character = samples.sample_or_404(game, slug)
    return printed(request, [pdf.sheet(open_character(character))], character)


@uncached_get
def blank_pdf(request: HttpRequest, game: str) -> HttpResponseBase:
    rules = Ruleset.newest_or_404(game)
    return printed(request, [pdf.blank(rules)], f"{rules.game.title} character sheet")


def printed(request: HttpRequest, pages: Iterable[pdf.Page], title: object) -> HttpResponseBase:
    paper = request.GET.get("paper", "a4").lower()
    if paper not in pdf.PAPERS:
        return render(request, "400.html", {"cause": "The paper is a4 or letter."}, status=400)
    limits.PDFS.spend(request)
    try:
        content = BytesIO(pdf.render(pages, str(title), paper))
    except PressFailed as cause:
        return render(request, "503.html", {"cause": cause}, status=503)
    return FileResponse(content, filename=f"{exporting.stem(str(title))}.pdf")
