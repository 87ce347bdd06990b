"""Importing: choose files, look them over, keep them, and repair what the rules refused."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access, limits, players, writes
from characters.files.portraits import data_url
from characters.importing import uploads
from characters.importing.arrivals import Arrival, arrive
from characters.models import Upload
from characters.views.outcomes import leave, outcome_of, reply, uncached_page
from characters.views.replies import refusals_as_messages
from rules import checking
from rules.engine.files import NotACharacterFile
from rules.engine.problems import Refusal, counted
from rules.engine.salvage import missing_content

MOST_SHOWN = 100


class Preview(NamedTuple):
    upload: Upload
    arrival: Arrival | None
    cause: str = ""  # why the upload is not a character file

    @property
    def was_deleted(self) -> bool:
        return self.upload.name.startswith(uploads.DELETED)


def _preview(upload: Upload) -> Preview:
    try:
        arrival = arrive(checking.read_file(bytes(upload.content)))
    except NotACharacterFile as cause:
        return Preview(upload, None, str(cause))
    arrival.builder.portrait_url = data_url(arrival.portrait)
    return Preview(upload, arrival)


@uncached_page
def choose(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "characters/import.html")
    limits.IMPORTS.spend(request)
    try:
        files = uploads.unpacked(request.FILES.getlist("files"))
    except Refusal as refusal:
        return render(request, "characters/import.html", {"error": refusal.message}, status=400)
    return redirect("characters:preview", uploads.hold(players.current_or_new(request), files))


@uncached_page
@refusals_as_messages
def preview(request: HttpRequest, batch: UUID) -> HttpResponse:
    held = access.uploads(request).filter(batch=batch).order_by("pk")
    previews = [_preview(each) for each in held]
    if not previews:
        if access.owned(request).filter(events__key__startswith=str(batch)).exists():
            messages.info(request, "Those files are already imported.")
            return redirect("characters:list")
        error = "These files have been imported, or are no longer held. Choose them again."
        return render(request, "characters/import.html", {"error": error}, status=404)
    chosen = request.POST.getlist("keep")
    kept = [(p.upload, p.arrival) for p in previews if p.arrival and str(p.upload.pk) in chosen]
    if not kept:
        context = {
            "previews": previews,
            "usable": any(each.arrival for each in previews),
            "error": "Tick a character to import." if request.method == "POST" else "",
        }
        return render(request, "characters/import.html", context)
    with transaction.atomic():
        made = []
        for upload, arrival in kept:
            key, summary, new = f"{batch} {upload.pk}", "Imported from a file.", arrival.character
            made.append(writes.create(upload.player, new, key, summary, arrival.portrait))
        held.delete()
    if len(made) > 1:
        messages.success(request, f"Imported {counted(len(made), 'character')}.")
        return redirect("characters:list")
    messages.success(request, f"Imported {made[0]}.")
    return redirect("characters:repair", made[0].pk) if made[0].refused else redirect(made[0])


@uncached_page
def repair(request: HttpRequest, pk: UUID) -> HttpResponse:
    builder, outcome = outcome_of(request, pk)
    refused = builder.character.refused
    if not refused:
        return leave(request, outcome, builder.character.get_absolute_url())
    context = {
        "title": "Repair",
        "repairing": True,
        "refused": refused[:MOST_SHOWN],
        "unshown": max(0, len(refused) - MOST_SHOWN),
        "missing": missing_content(builder.draft, refused),
    }
    return reply(request, builder, outcome, "characters/repair.html", context)
