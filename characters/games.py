"""How shared pages reach a game: a Builder is one character, opened under its game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar, cast
from uuid import UUID

from django.http import QueryDict
from django.utils.crypto import salted_hmac

from characters.display.dossier import Dossier
from characters.display.symbols import emblem_of
from characters.models import Character, Roll
from rules.catalog import releases
from rules.engine.advice import Advisor, retired
from rules.engine.catalog import Named
from rules.engine.draft import Draft, Held
from rules.engine.house_rules import NO_HOUSE_RULES, HouseRules
from rules.engine.problems import Refusal

if TYPE_CHECKING:
    from characters.display.dice_page import Roller
    from characters.forms import Action
    from characters.parties.tables import Table

D = TypeVar("D", bound=Draft[Any])
T = TypeVar("T")
Play = dict[str, Any]
Context = dict[str, Any]
Progress = Literal["locked", "open", "done"]

HELD = "held"  # in Character.play, while creation is open again: what came after it


@dataclass(frozen=True)
class Step:
    """A page of the wizard, or of play. Its template is in characters/<game>/steps/."""

    slug: str
    title: str
    context: Callable[[Any, QueryDict], Context]
    template: str = ""  # if not named for the slug; a whole path for one that games share
    sells: bool = False  # so it offers to preview each purchase


@dataclass(frozen=True)
class Export:
    """A JSON file for another program."""

    title: str
    text: str
    make: Callable[[Any], bytes]


@dataclass(frozen=True)
class Change:
    """What an action does: a new ledger, new values for the character's other fields, or both."""

    summary: str
    draft: Draft[Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    reason: str = ""
    warns: bool = False  # the summary tells of something that the player should not miss
    roll: Roll | None = None  # new or changed
    portrait: bytes | None = None  # empty to remove it
    aside: str = ""  # what else follows, in words that suit a preview too
    undo: str = ""  # a few words for the tracker's Undo, if that is to offer it
    bulk: str = ""  # in place of the summary, beside the Undo of a change to many entries
    restores: bool = False  # it brings back what was had, so no bar applies

    @property
    def told(self) -> str:
        return f"{self.summary} {self.aside}".strip()


@lru_cache(maxsize=256)
def _last_seen(character: UUID, release: str) -> dict[str, Any]:
    """Only a shortcut: what is found here is used if it was made from what is now stored."""
    return {}


class Builder(ABC, Generic[D]):
    do_not_call_in_templates = True  # pages are also given the class, to name its game

    game: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    credit: ClassVar[str]
    play_shapes: ClassVar[Mapping[str, Any]]  # the type of each key of its own play state
    exports: ClassVar[Mapping[str, Export]] = {}
    actions: ClassVar[Mapping[str, type["Action[Any]"]]]
    pages: ClassVar[Sequence[Step]]  # where a finished character changes
    roller: ClassVar[type["Roller[Any]"]]
    table: ClassVar["Table[Any]"]
    advisor: ClassVar[type[Advisor[Any]]]
    headings: ClassVar[Mapping[str, str]]  # under which a preview lists each kind of entry
    pending_key: ClassVar[str]  # in Character.wizard: the half-made choices of creation

    def __init__(self, character: Character, draft: D | None = None) -> None:
        self.character = character
        self.editable = character.saved  # not for a sample, nor for a GM who is reading it
        self.book = releases.rulebook(character.release_id)
        # The draft that one tap leaves is the one that the next would have to replay.
        last = self._last = (
            _last_seen(character.pk, character.release_id) if character.saved else {}
        )
        if draft is None:
            draft = last.get("draft")
        if draft is None or draft.ledger != character.ledger:
            draft = self.open_draft()
        self.draft: D = draft
        last["draft"] = draft

    @abstractmethod
    def open_draft(self) -> D: ...

    @property
    @abstractmethod
    def steps(self) -> Sequence[Step]: ...

    @abstractmethod
    def progress(self) -> dict[str, Progress]:
        """The state of each step, by its slug."""

    @abstractmethod
    def summary(self) -> Context:
        """The figures that stay in view: `funds`, `ratings` and `derived`."""

    @abstractmethod
    def sheet_context(self) -> Context:
        """For characters/<game>/sheet.html."""

    @abstractmethod
    def dossier(self) -> Dossier: ...

    @abstractmethod
    def numbers(self) -> dict[str, object]:
        """Every number on the sheet, by its name."""

    def whole_sheet(self) -> dict[str, object]:
        """The numbers and all else that the rules decide, to compare under other rules."""
        return self.numbers()

    def chances(self) -> dict[str, Fraction]:
        """The exact odds of the rolls that have a usual difficulty, by name."""
        return {}

    @property
    def pending(self) -> list[Any]:
        held = self.character.wizard.get(self.pending_key) or []
        return held if isinstance(held, list) else [held]

    @property
    def creation_dice(self) -> Random:
        """They fall the same way for one character, so that no preview or undo rolls them again."""
        return Random(salted_hmac("creation", str(self.character.pk)).digest())

    @property
    @abstractmethod
    def concept(self) -> str:
        """Who the character is, in a few words."""

    @property
    @abstractmethod
    def origin(self) -> str:
        """The slug of the race or nation whose emblem the character bears, if there is one yet."""

    @property
    @abstractmethod
    def sheet(self) -> Any:
        """The game's derived numbers, with their `warnings`."""

    @property
    def warnings(self) -> list[str]:
        """What the player and the GM should note."""
        return [*self.draft.standing_warnings, *(each.message for each in self.sheet.warnings)]

    @property
    def play(self) -> Play:
        return dict(self.character.play)

    @property
    def held(self) -> list[Held]:
        """Empty unless creation was finished and then reopened."""
        return list(self.character.play.get(HELD, {}).get("entries", ()))

    @property
    def changes_on_finishing(self) -> list[str]:
        """What finishing again would do to the entries that are held."""
        try:
            return self.draft.resumed(self.held).lost
        except Refusal:  # it cannot be finished yet, as the page already says
            return []

    @cached_property
    def house(self) -> HouseRules:
        seat = self.character.seat
        return seat.party.rules if seat else NO_HOUSE_RULES

    def barred(self, kind: str, entry: Named) -> Refusal | None:
        return retired(kind, entry) or self.house.refusal(f"{kind}:{entry.slug}", entry.name)

    def remembered(self, name: str, key: object, make: Callable[[], T]) -> T:
        """Something made from the ledger and `key` alone, kept until either changes."""
        made_from, made = self._last.get(name, (None, None))
        if made_from != (self.draft, key):
            made = make()
            self._last[name] = (self.draft, key), made
        return cast(T, made)

    @property
    def emblem(self) -> str:
        return emblem_of(self.game, self.origin)

    @cached_property
    def portrait_url(self) -> str:
        if tag := self.character.portrait_tag:
            return f"{self.character.get_absolute_url()}portrait/?v={tag}"
        return ""

    def play_after(self, draft: D, play: Play) -> Play:
        """A play state, less whatever a new ledger no longer supports."""
        return play

    def entered(self, change: Change) -> Change:
        """A change that adds entries, with what they do to the play state."""
        return change

    def unspent(self, roll: Roll) -> Roll:
        """A roll as it fell, once what was paid to change it is undone."""
        return roll

    def after(self, change: Change) -> Self:
        return type(self)(self.character, change.draft or self.draft)  # type: ignore[arg-type]

    def supposing(self, draft: D, play: Play) -> Self:
        """An unsaved twin, with another ledger or play state."""
        twin = Character(
            game=self.game, release_id=self.character.release_id, ledger=draft.ledger, play=play
        )
        return type(self)(twin, draft)

    def at_rest(self) -> Self:
        """The character with no play state: unhurt, and with nothing equipped."""
        return self.supposing(self.draft, {})

    def template(self, name: str) -> str:
        return f"characters/{self.game}/{name}.html"

    def step_template(self, step: Step) -> str:
        name = step.template or step.slug
        return name if "/" in name else self.template(f"steps/{name}")

    @property
    def glossary_template(self) -> str:
        """Popovers for the game's words, given `book`."""
        return self.template("glossary")

    def resume_url(self) -> str:
        """The sheet of a finished character, and for a draft the step last used."""
        if self.draft.finished:
            return self.character.get_absolute_url()
        reached = [slug for slug, state in self.progress().items() if state != "locked"]
        last = self.character.wizard.get("step")
        return self.character.step_url(last if last in reached else reached[0])


W = TypeVar("W", bound=Builder[Any])
GAME_PAGES: dict[str, type[Builder[Any]]] = {}


def register(builder: type[Builder[Any]]) -> None:
    GAME_PAGES[builder.game] = builder


def open_character(character: Character) -> Builder[Any]:
    return GAME_PAGES[character.game](character)
