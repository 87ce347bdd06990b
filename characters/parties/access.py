"""Who may see which parties and rolls. Everyone else gets a 404."""

from django.db.models import QuerySet
from django.http import HttpRequest

from characters.access import theirs
from characters.models import Roll
from characters.parties.models import Membership


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    return theirs(request, Membership, "player")


def rolls_seen(membership: Membership) -> QuerySet[Roll]:
    rolls = Roll.objects.filter(party=membership.party_id)
    return rolls if membership.gm else rolls.filter(secret=False)
