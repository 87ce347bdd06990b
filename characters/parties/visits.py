"""One member at their party, for the length of a request."""

import hashlib
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from characters import access, writes
from characters.builder import Builder, Change
from characters.games import GAME_PAGES, Ruleset, open_character
from characters.models import Character
from characters.parties.models import Membership, Party
from characters.statements import Select
from rules.engine.problems import Stale


def present(party: UUID) -> QuerySet[Character]:
    """A party's characters in their seats' order, less any that are deleted."""
    return _seated(party).filter(deleted_at=None)


def _seated(party: UUID) -> QuerySet[Character]:
    return Character.objects.filter(seat__party=party).order_by("seat")


# Every roll at the table asks for these, by its party's id.
WITH_SEATS = Select(lambda pk: present(pk).select_related("seat").defer("seat__approved"))
LOCKED = Select(lambda pk: present(pk).select_for_update(of=["self"]).only("pk"))


@lru_cache(maxsize=256)
def _to_change(party: UUID) -> Select[Character]:
    return access.locking(_seated(party))


class Visit:
    def __init__(self, membership: Membership, key: str = "") -> None:
        self.membership = membership
        self.party: Party = membership.party
        self.player = membership.player
        self.gm = membership.gm
        self.key = key  # the one-use key, if this request is a write
        self.game = GAME_PAGES[self.party.game]

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.game, self.party.release_id)

    @property
    def book(self) -> Any:
        return self.ruleset.book

    @property
    def seated(self) -> QuerySet[Character]:
        """Includes deleted characters, which keep their seats while they can be restored."""
        return _seated(self.party.pk)

    @property
    def characters(self) -> QuerySet[Character]:
        return present(self.party.pk)

    @cached_property
    def builders(self) -> list[Builder[Any]]:
        return [self._opened(each) for each in WITH_SEATS(self.party.pk)]

    @cached_property
    def members(self) -> list[Membership]:
        return list(self.party.memberships.select_related("player__user"))

    def owner_of(self, character: Character) -> str:
        return next((str(e) for e in self.members if e.player_id == character.owner_id), "")

    def owns(self, builder: Builder[Any]) -> bool:
        return builder.character.owner_id == self.player.pk

    def builder(self, pk: object, own: bool = False) -> Builder[Any]:
        for each in self.builders:
            if each.character.pk == pk and (self.owns(each) or not own):
                return each
        raise Stale(f"That is not one of {'your' if own else 'the'} characters in this party.")

    def builder_or_404(self, pk: object) -> Builder[Any]:
        character = self.characters.select_related("seat").filter(pk=pk).first()  # type: ignore[misc]
        if character is None:
            raise Http404
        return self._opened(character)

    def write(
        self, builder: Builder[Any], decide: Callable[[Builder[Any]], Change], own: bool = False
    ) -> Builder[Any]:
        """Change one of the party's characters, as it stands under its lock."""
        by = None if own else self.player
        seated = _to_change(self.party.pk)
        return writes.change(seated, builder.character.pk, self.key, decide, by=by)[0]

    def stamp(self, characters: list[tuple[Any, Any]] | None = None) -> str:
        """Changes whenever anything that this member can see may have."""
        if characters is None:
            characters = list(self.characters.values_list("pk", "updated_at"))
        versions = self.party.version, self.gm and self.party.gm_version, self.gm, self.player.pk
        times = [(pk.hex, at.timestamp()) for pk, at in characters]
        return hashlib.sha256(repr((versions, times)).encode()).hexdigest()[:16]

    def _opened(self, character: Character) -> Builder[Any]:
        if character.seat:
            character.seat.party = self.party
        builder = open_character(character)
        builder.editable = False
        return builder
