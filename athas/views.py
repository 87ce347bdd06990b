from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.games import GAMES
from rules.models import Release


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and every game has rules."""
    try:
        ready = GAMES.keys() <= set(Release.objects.values_list("game", flat=True).distinct())
    except DatabaseError:
        ready = False
    status, words = (200, "ok") if ready else (503, "not ready")
    return HttpResponse(words, status=status, content_type="text/plain")
