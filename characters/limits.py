"""Rate limits, counted in the database so that every process sees the same count."""

from ipaddress import ip_network
from time import time
from typing import NamedTuple

from django.db.models import Case, F, Q, When
from django.http import HttpRequest

from characters.models import Tally
from rules.engine.problems import counted

MINUTE, HOUR = 60, 3600


class TooOften(Exception):
    def __init__(self, limit: "Limit", wait: int) -> None:
        period = "a minute" if limit.seconds == MINUTE else "an hour"
        pause = counted(wait, "second") if wait <= MINUTE else counted(wait // MINUTE + 1, "minute")
        super().__init__(f"The limit is {limit.most} {limit.what} {period}. Try again in {pause}.")
        self.wait = wait


class Limit(NamedTuple):
    what: str
    most: int
    seconds: int

    def spend(self, request: HttpRequest) -> None:
        """Count one use by this account, or for a guest by this address."""
        if not self.allows(_who(request)):
            raise TooOften(self, self.seconds - int(time()) % self.seconds)

    def allows(self, who: str = "") -> bool:
        key, now = f"{self.what} {who}", int(time())
        ends = now - now % self.seconds + self.seconds
        Tally.objects.bulk_create([Tally(key=key)], ignore_conflicts=True)
        # One statement, so that requests which arrive together are all counted.
        room = Tally.objects.filter(Q(ends__lt=ends) | Q(count__lt=self.most), key=key)
        count = Case(When(ends__lt=ends, then=1), default=F("count") + 1)
        return bool(room.update(count=count, ends=ends))


GUESTS = Limit("new guests", 600, HOUR)
IMPORTS = Limit("imports", 120, MINUTE)
PDFS = Limit("PDFs", 120, MINUTE)
ADVICE = Limit("requests to the advisor", 120, MINUTE)
DOWNLOADS = Limit("whole downloads", 10, MINUTE)
PASSWORDS = Limit("tries of your password", 10, MINUTE)
RESETS = Limit("password resets", 60, HOUR)


def _who(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"user {request.user.pk}"
    address = request.META.get("REMOTE_ADDR") or "0.0.0.0"
    # One IPv6 household has a whole /64 to pick from.
    return address if "." in address else str(ip_network((address, 64), strict=False))
