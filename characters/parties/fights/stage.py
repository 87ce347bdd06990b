"""A Stage is an engine's scene, opened from the database for one viewer, and saved again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self, cast

from django.db.models import QuerySet

from characters.builder import Builder, Change
from characters.forms import DICE
from characters.games import open_character
from characters.models import Roll
from characters.parties.fights.games import FIGHTS
from characters.parties.forms import Done
from characters.parties.models import Party
from characters.parties.visits import LOCKED, Visit, present
from characters.statements import Select
from rules.catalog import releases
from rules.engine.play import Reverse
from rules.engine.scenes import Aftermath, Option

RECENT = 12


def _recent(rolls: QuerySet[Roll]) -> QuerySet[Roll]:
    return rolls.exclude(aftermath=None).order_by("-pk")[:RECENT]


# Every tap on a seated character's sheet asks for these, by its party's id.
SEATED = Select(present)
RECENT_OPEN_ROLLS = Select(lambda pk: _recent(Roll.objects.filter(party=pk, secret=False)))


@dataclass(frozen=True)
class Moment:
    """What an action on a stage did, beyond changing its scene."""

    words: str
    roll: Roll | None = None  # new or changed
    undo: str = ""  # its name on the tracker's Undo, if it changed only its own character
    warns: bool = False
    private: bool = False  # players can see no difference, in the fight or in the rolls
    closes: bool = False  # it finishes with the roll


class Stage:
    def __init__(
        self,
        game: str,
        book: Any,
        builders: Sequence[Builder[Any]],
        party: Party | None,
        acting: str = "",
        visit: Visit | None = None,
    ) -> None:
        """`acting` is the id of the character whose own page this is."""
        self.fights, self.party, self.acting, self.visit = FIGHTS[game], party, acting, visit
        self.book = book
        self.builders = {str(each.character.pk): each for each in builders}
        self.scene = self.fights.scene(book, party.state if party else {}, builders)
        self.gm = visit.gm if visit else party is None  # alone, a player does the GM's part too
        self.own = {id_ for id_, e in self.builders.items() if visit and visit.owns(e)} | {acting}
        self.instead: dict[str, Change] = {}  # by character, a change to its ledger
        self._party_state = self.scene.party_state() if visit and visit.key else None

    @classmethod
    def alone(cls, builder: Builder[Any]) -> Self:
        acting = str(builder.character.pk) if builder.editable else ""
        return cls(builder.game, builder.book, [builder], None, acting)

    @classmethod
    def around(cls, builder: Builder[Any]) -> Self:
        """For a character's own page: it, and any party that it sits in."""
        own = builder.character
        if not (builder.editable and own.seat):
            return cls.alone(builder)
        if builder.party_stage is None:
            party = own.seat.party
            builders = [builder if e == own else open_character(e) for e in SEATED(party.pk)]
            book = releases.rulebook(party.release_id)
            builder.party_stage = cls(builder.game, book, builders, party, str(own.pk))
        return cast(Self, builder.party_stage)

    @classmethod
    def of(cls, visit: Visit, acting: str = "") -> Self:
        return cls(visit.party.game, visit.book, visit.builders, visit.party, acting, visit)

    @classmethod
    def locked(cls, visit: Visit, acting: str = "") -> Self:
        """For a write, which has the party's lock: no character can change under it either."""
        LOCKED(visit.party.pk)
        return cls.of(visit, acting)

    @property
    def party_changed(self) -> bool:
        return bool(self.scene.party_state() != self._party_state)

    @property
    def whose_slot(self) -> str:
        fight = self.scene.fight
        if not fight.round:
            return "The fight has not begun."
        if not (fight.shares_slots or (fighter := self.scene.fighters[fight.turn]).hidden):
            return f"Round {fight.round}: {fighter.name}'s turn."
        whose = "a player's" if fight.slots[fight.turn].side == "pc" else "the GM's"
        return f"Round {fight.round}: {whose} slot."

    def may_act_for(self, fighter: str) -> bool:
        return self.gm or bool(fighter and fighter in self.own)

    @property
    def rolls(self) -> QuerySet[Roll]:
        """Those that the viewer can see."""
        if self.party is None:
            return Roll.objects.filter(character__in=list(self.builders))
        return self.party.rolls.all() if self.gm else self.party.rolls.filter(secret=False)

    def recent_rolls(self) -> list[Roll]:
        """Those that are searched for something still to be done."""
        if self.party and not self.gm:
            return RECENT_OPEN_ROLLS(self.party.pk)
        return list(_recent(self.rolls))

    def aftermath(self, roll: Roll) -> Aftermath | None:
        if not roll.aftermath:
            return None
        return Aftermath(**roll.aftermath, result=self.scene.result_of(roll.result))

    def options(self, aftermath: Aftermath) -> list[Option]:
        return list(self.fights.options(self.scene, aftermath, DICE))

    def change_to(self, id_: str, moment: Moment) -> Change:
        """What has become of one character, as a write."""
        if id_ in self.instead:
            return replace(self.instead[id_], summary=moment.words)
        builder, hero = self.builders[id_], self.scene.heroes[id_]
        reverse = Reverse.between(vars(builder.state), vars(hero.state))
        fields = {"play": reverse.redone(builder.character.play)} if reverse.after else {}
        undo = moment.undo if id_ == self.acting else ""
        secret = moment.roll and moment.roll.secret and not moment.roll.pk
        words = "The GM made a roll." if secret else moment.words  # its player reads the log
        return Change(words, None, fields, warns=moment.warns, undo=undo)

    def enter(self) -> dict[str, str]:
        """Put each lasting result in its character's ledger. Returns the entries' uids."""
        uids = {}
        for id_, hero in self.scene.heroes.items():
            if hero.entry:
                draft = self.builders[id_].draft.add(hero.entry)
                self.instead[id_] = replace(self.change_to(id_, Moment("")), draft=draft)
                uids[id_] = draft.lines[-1].uid
        return uids

    def save(self, moment: Moment) -> Done:
        """Write the party's stage: each character that changed, the roll, and the fight."""
        visit, roll = self.visit, moment.roll
        assert visit
        is_own_roll = bool(roll and not roll.pk and roll.character_id)
        for id_, builder in self.builders.items():
            change = self.change_to(id_, moment)
            if roll and is_own_roll and str(roll.character_id) == id_:
                change = replace(change, roll=roll)
            if change.fields or change.draft or change.roll:
                visit.write(builder, partial(_decided, change), own=visit.owns(builder))
        if roll and not is_own_roll:
            roll.party = visit.party
            roll.save()
        # A character's own roll already tells every page that shows it.
        private = moment.private or (is_own_roll and not self.party_changed)
        visit.party.state = self.scene.party_state()
        return Done(moment.words, "", private, moment.warns, roll, moment.closes)


def _decided(change: Change, _: Builder[Any]) -> Change:
    return change
