"""My characters: the list, and what is done to a character as a whole."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters import access, actions, details, files, writes
from characters.actions import one_use_key
from characters.builders import BUILDERS, open_character
from characters.models import Character
from characters.parties.reviews import waiting
from characters.views.replies import refusals_as_messages

PAGE_SIZE = 24


def _with_character(
    view: Callable[[HttpRequest, Character], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Find the character first, so that a stranger gets a 404 whatever they ask."""

    @wraps(view)
    def found(request: HttpRequest, pk: UUID) -> HttpResponse:
        return view(
            request, get_object_or_404(access.owned(request) | access.restorable(request), pk=pk)
        )

    return found


@require_safe
@never_cache
def my_characters(request: HttpRequest) -> HttpResponse:
    owned = access.owned(request).select_related("seat__party").order_by("-updated_at")
    page = Paginator(owned, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(open_character(each), details.form_fields(each)["name"]) for each in page],
        "deleted": access.restorable(request).order_by("-deleted_at").only("name", "deleted_at"),
        "waiting": waiting(request),
        "games": BUILDERS.values(),
        "days": access.RESTORABLE_FOR.days,
    }
    return render(request, "characters/list.html", context)


@_with_character
@require_safe
@never_cache
def download(request: HttpRequest, character: Character) -> HttpResponse:
    options = {"indent": 1, "ensure_ascii": False}
    response = JsonResponse(files.export(character), json_dumps_params=options)
    name = slugify(character.name, allow_unicode=True) or "character"
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.json"))
    return response


@_with_character
@require_POST
@refusals_as_messages
def rename(request: HttpRequest, character: Character) -> HttpResponse:
    key = one_use_key(request.POST, request.path)
    post = request.POST.copy()
    post["act"] = "action=details"
    _, change = writes.change(
        access.owned(request), character.pk, key, lambda builder: actions.decide(builder, post)
    )
    messages.success(request, change.summary)
    return redirect("characters:list")


@_with_character
@require_POST
@refusals_as_messages
def duplicate(request: HttpRequest, original: Character) -> HttpResponse:
    key = one_use_key(request.POST, request.path)
    suffix = " (copy)"
    copy = Character(
        game=original.game,
        release_id=original.release_id,
        name=str(original)[: details.TEXTS["name"].max_length - len(suffix)] + suffix,
        ledger=original.ledger,
        details=original.details,
        play=original.play,
        wizard=original.wizard,
    )
    made = writes.create(original.owner, copy, key, f"Duplicated from {original}.")
    messages.success(request, f"Made {made}.")
    return redirect("characters:list")


@_with_character
@require_POST
@refusals_as_messages
def delete(request: HttpRequest, character: Character) -> HttpResponse:
    writes.set_deleted(character, one_use_key(request.POST, request.path), True)
    undo = reverse("characters:restore", args=[character.pk])
    messages.success(request, f"Deleted {character}.", extra_tags=undo)
    return redirect("characters:list")


@_with_character
@require_POST
@refusals_as_messages
def restore(request: HttpRequest, character: Character) -> HttpResponse:
    writes.set_deleted(character, one_use_key(request.POST, request.path), False)
    messages.success(request, f"{character} is back.")
    return redirect("characters:list")
