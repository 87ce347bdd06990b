"""The site, plus the two views that a click is measured against."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from athas.urls import urlpatterns as site
from characters import access, writes
from characters.builder import Change
from characters.forms import one_use_key


@login_required
def bare(request):
    return HttpResponse(request.user.username)


def empty_tap(request, pk):
    """All that a tap costs before any rule or page: a sign-in, the lock and a saved event."""
    key = one_use_key(request.POST, "act")
    writes.change(access.owned_to_change(request), pk, key, lambda builder: Change("Nothing."))
    return HttpResponse(status=204)


urlpatterns = [path("bare/", bare), path("empty/<uuid:pk>/", empty_tap), *site]
