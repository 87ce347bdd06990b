"""The site, plus the bare view that a click is measured against."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from athas.urls import urlpatterns as site


@login_required
def bare(request):
    return HttpResponse(request.user.username)


urlpatterns = [path("bare/", bare), *site]
