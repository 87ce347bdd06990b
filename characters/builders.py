"""How shared pages reach a game: a Builder is one character, opened under its game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar
from uuid import UUID

from django.http import QueryDict

from characters.models import Character
from characters.symbols import emblem_of
from rules import releases
from rules.engine.draft import Draft

if TYPE_CHECKING:
    from characters.actions import Action

D = TypeVar("D", bound=Draft[Any])
Context = dict[str, Any]
Progress = Literal["locked", "open", "done"]


@dataclass(frozen=True)
class Step:
    """A page of the wizard. Its template is in characters/<game>/steps/."""

    slug: str
    title: str
    context: Callable[[Any, QueryDict], Context]
    template: str = ""  # if not named for the slug


@dataclass(frozen=True)
class Change:
    """What an action does: a new ledger, new values for the character's other fields, or both."""

    summary: str
    draft: Draft[Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    reason: str = ""
    warns: bool = False  # the summary tells of something that the player should not miss


@lru_cache(maxsize=256)
def _last_draft(character: UUID, release: str) -> dict[str, Any]:
    """Only a shortcut: a draft found here is used if its ledger equals the stored one."""
    return {}


class Builder(ABC, Generic[D]):
    do_not_call_in_templates = True  # pages are also given the class, to name its game

    game: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    credit: ClassVar[str]
    play_keys: ClassVar[Sequence[str]] = ()  # the keys of a character file that are play state
    actions: ClassVar[Mapping[str, type["Action[Any]"]]]

    def __init__(self, character: Character, draft: D | None = None) -> None:
        self.character = character
        self.book = releases.rulebook(character.release_id)
        # The draft that one tap leaves is the one that the next would have to replay.
        last = _last_draft(character.pk, character.release_id)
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
    def warnings(self) -> list[str]:
        """What the player and the GM should note."""

    @property
    def emblem(self) -> str:
        return emblem_of(self.game, self.origin)

    def play_after(self, draft: D) -> dict[str, Any]:
        """The play state, less whatever a new ledger no longer supports."""
        return dict(self.character.play)

    def after(self, change: Change) -> Self:
        return type(self)(self.character, change.draft or self.draft)  # type: ignore[arg-type]

    def template(self, name: str) -> str:
        return f"characters/{self.game}/{name}.html"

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


BUILDERS: dict[str, type[Builder[Any]]] = {}


def register(builder: type[Builder[Any]]) -> None:
    BUILDERS[builder.game] = builder


def open_character(character: Character) -> Builder[Any]:
    return BUILDERS[character.game](character)
