"""What is posted. A line is saved in the tap's own transaction, and sent once that commits."""

from typing import Any
from uuid import UUID

from django.db import transaction

from characters.models import Roll
from characters.parties.discord import sending
from characters.parties.discord.client import plain
from characters.parties.models import Award, Webhook
from characters.statements import Select

MOST_WAITING = 200  # for one party
WEBHOOK = Select(lambda pk: Webhook.objects.filter(party=pk).exclude(secret=""))


def say(party: UUID, who: str, what: str, more: str) -> None:
    """Escaped, the three parts at their longest still fit one message."""
    if not (webhook := WEBHOOK.first(party)):
        return
    if webhook.lines.count() >= MOST_WAITING:
        sending.failed(webhook, f"{MOST_WAITING} lines are waiting, so newer ones are not posted.")
        return
    text = f"**{plain(who, 80)}** · {plain(what, 400)}"
    webhook.lines.create(text=f"{text} — {plain(more, 480)}" if more else text)
    transaction.on_commit(sending.wake)


def of_roll(instance: Roll, created: bool, **kwargs: Any) -> None:
    roll = instance
    if roll.party_id and not roll.secret and (created or roll.revised):
        mark = " (rolled offline)" * roll.offline if created else " (changed)"
        say(roll.party_id, str(roll.character or "GM"), roll.title + mark, roll.summary)


def of_award(instance: Award, created: bool, **kwargs: Any) -> None:
    if created:
        say(instance.party_id, "Award", instance.summary, instance.reason)
