"""Links that another device must be able to open."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from characters import players
from characters.models import Player

SHOW_RECOVERY = "?recovery"  # on a party's URL: shows the recovery link even beside a message


class Link(NamedTuple):
    url: str
    reachable: bool

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.url)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    import segno  # imported here, since few pages need it and it slows start-up

    code = segno.make(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def recovery(request: HttpRequest, guest: Player) -> Link:
    return link(request, reverse("parties:recover", args=[players.recovery_key(guest)]))


def link(request: HttpRequest, path: str) -> Link:
    if not _is_local(split_domain_port(request.get_host())[0]):
        return Link(request.build_absolute_uri(path), True)
    if settings.PUBLIC_URL:
        return Link(settings.PUBLIC_URL + path, True)
    return Link(request.build_absolute_uri(path), False)


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified
