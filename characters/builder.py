"""A Builder is one character, opened under its rules. A Change is what an action does to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, cast
from uuid import UUID

from characters.models import Character, Roll
from rules import scope
from rules.catalog import releases
from rules.engine.advice import retired
from rules.engine.catalog import Named
from rules.engine.draft import Draft, Held
from rules.engine.entries import Raw
from rules.engine.play import Stored, StoredState
from rules.engine.problems import Refusal

D = TypeVar("D", bound=Draft[Any])
E = TypeVar("E")
T = TypeVar("T")
Context = dict[str, Any]
HELD = "held"  # the key of a SetAside in Character.play, while creation is open again


class SetAside(TypedDict):
    """What is put away while a finished character's creation is reopened."""

    entries: list[Held]  # the ledger from the finish entry onwards
    play: Stored  # the part of the play state that needs those entries
    ledger: list[Raw]  # creation before reopening, in case the player discards their edits


class BulkChange(TypedDict, total=False):
    """The data that undoes a change to several entries, kept until the ledger next changes."""

    words: str
    step: str  # of the wizard, where it was made
    undoes: bool  # this change undid another bulk change, so its button says Redo
    ledger: list[Raw]
    before: dict[str, Any]  # the character's other fields
    after: dict[str, Any]


@dataclass(frozen=True)
class WizardState(StoredState):
    """Character.wizard: what the site remembers while building. Never exported."""

    previews: bool = False  # each purchase is shown before it is made
    pending: list[Any] = field(default_factory=list)  # half-made choices, which no ledger can hold
    bulk: BulkChange | None = None
    unrepaired: Stored | None = None  # an imported file's whole play state, until it is repaired

    @classmethod
    def of(cls, stored: Stored, pending_key: str) -> Self:
        pending = stored.get(pending_key) or []  # 0.1.0 stored a single choice without a list
        return cls.read(stored | {"pending": pending if isinstance(pending, list) else [pending]})

    def stored(self, pending_key: str) -> Stored:
        keys = {"pending": pending_key}
        return {keys.get(key, key): value for key, value in self.stored_over({}).items()}


@dataclass(frozen=True)
class Change:
    """What an action does: a new ledger, new values for the character's other fields, or both."""

    summary: str
    draft: Draft[Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    reason: str = ""
    warns: bool = False  # the summary tells of something that the player should not miss
    roll: Roll | None = None  # new or changed
    portrait: bytes | None = None  # b"" removes the portrait, and None leaves it
    aside: str = ""  # side effects, worded so that a preview can show them too
    undo: str = ""  # the change's name on the tracker's Undo button; if empty, it has no Undo
    bulk: str = ""  # what to show beside the Undo of a change to many entries, if not the summary
    step: str = ""  # of the wizard, if one sent it
    restores: bool = False  # it restores earlier data, so skips the barred and size checks
    undoes_bulk: bool = False
    wizard: WizardState | None = None
    closes: bool = False  # it finishes with a roll, so the roll over the sheet can close

    @property
    def told(self) -> str:
        return f"{self.summary} {self.aside}".strip()


@lru_cache(maxsize=256)
def _memory(character: UUID, release: str) -> dict[str, Any]:
    """A cache for one character across requests. Each reader checks that its value is current."""
    return {}


class Builder(ABC, Generic[D]):
    game: ClassVar[str]
    pending_key: ClassVar[str]  # where the game stores `WizardState.pending`
    party_stage: object = None  # once opened, a sheet and the roll over it share it

    def __init__(self, character: Character, draft: D | None = None) -> None:
        self.character = character
        self.editable = character.saved  # not for a sample, nor for a GM who is reading it
        self.book = releases.rulebook(character.release_id)
        self._memory = _memory(character.pk, character.release_id) if character.saved else {}
        # Reusing the draft that the last tap left saves replaying the ledger.
        draft = draft or self._memory.get("draft")
        if draft is None or draft.ledger != character.ledger:
            draft = self.draft_of(self.book, character.ledger)
        self.draft: D = draft
        self._memory["draft"] = draft

    @classmethod
    @abstractmethod
    def draft_of(cls, book: Any, ledger: list[Raw]) -> D: ...

    @property
    @abstractmethod
    def state(self) -> Any:
        """The game's typed play state."""

    @property
    @abstractmethod
    def sheet(self) -> Any:
        """The game's derived numbers, with their `warnings`."""

    @property
    @abstractmethod
    def concept(self) -> str:
        """Who the character is, in a few words."""

    @property
    @abstractmethod
    def origin(self) -> str:
        """The slug of the character's race or nation, once that is chosen."""

    @property
    def edition(self) -> str:
        """Its edition's slug, or empty for the game's first."""
        return releases.edition_of(self.character.release_id)

    @property
    def address(self) -> str:
        """Its game and edition, as the site's addresses name them."""
        return scope.address(self.game, self.edition)

    @property
    def warnings(self) -> list[str]:
        """What the player and the GM should note."""
        return [*self.draft.standing_warnings, *(each.message for each in self.sheet.warnings)]

    @property
    def set_aside(self) -> SetAside | None:
        return cast(SetAside | None, self.character.play.get(HELD))

    @property
    def held(self) -> list[Held]:
        """The entries that are set aside: none unless creation was finished and then reopened."""
        return self.set_aside["entries"] if self.set_aside else []

    @property
    def wizard(self) -> WizardState:
        return WizardState.of(self.character.wizard, self.pending_key)

    @cached_property
    def portrait_url(self) -> str:
        if tag := self.character.portrait_tag:
            return f"{self.character.get_absolute_url()}portrait/?v={tag}"
        return ""

    def barred(self, kind: str, entry: Named) -> Refusal | None:
        if not (entry.retired or self.character.seat_id):
            return None
        house = self.character.house_rules
        return retired(kind, entry) or house.refusal(f"{kind}:{entry.slug}", entry.name)

    def remembered(self, name: str, key: object, make: Callable[[], T]) -> T:
        """Cache `make()` under `name` until the ledger or `key` changes."""
        made_from, made = self._memory.get(name, (None, None))
        if made_from != (self.draft, key):
            made = make()
            self._memory[name] = (self.draft, key), made
        return cast(T, made)

    def reused(self, name: str, make: Callable[[E], T], made_from: Mapping[E, object]) -> list[T]:
        """`make` of each key, or its last result while the key's value is the same and not None.

        Unlike what is `remembered`, these outlast a change to the ledger.
        """
        house = self.character.house_rules
        then, had = self._memory.get(name, (house, {}))
        made = {}
        for each, basis in made_from.items():
            was, row = had.get(each, (None, None))
            same = basis is not None and basis == was and house == then
            made[each] = basis, row if same else make(each)
        self._memory[name] = house, made
        return [row for _, row in made.values()]

    def supposing(self, draft: D, play: Stored, release: str = "") -> Self:
        """An unsaved copy, with another ledger or play state, and perhaps under other rules."""
        release = release or self.character.release_id
        copy = Character(game=self.game, release_id=release, ledger=draft.ledger, play=play)
        return type(self)(copy, draft)


W = TypeVar("W", bound=Builder[Any])
