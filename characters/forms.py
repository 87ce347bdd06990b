"""The bases of every action: a form that checks what a tap asks for, then decides a Change."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import SystemRandom
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar
from urllib.parse import parse_qs

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from characters.builder import Change, W
from characters.display.controls import act
from rules.engine.catalog import Named
from rules.engine.draft import Revision
from rules.engine.entries import Offer
from rules.engine.problems import Code, Refusal, Stale

T = TypeVar("T")
R = TypeVar("R", bound="Request")
Fields: TypeAlias = "MultiValueDict[str, str]"

MAX_ACT_LENGTH = 1200
MAX_REASON = 200
MOST_LISTED = 12  # more options than this go in a drop-down
MOST_TOLD = 100  # the most lost entries that a dialog lists
DICE = SystemRandom()


class BadRequest(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(Code.BAD_CHOICE, f"{cause} Nothing was changed.")


@dataclass(frozen=True)
class Choice:
    """Something to pick in a question. The answer is posted under `name`."""

    name: str
    label: str
    options: Sequence[Named]
    picked: Sequence[str] = ()
    several: bool = False

    @property
    def long(self) -> bool:
        return len(self.options) > MOST_LISTED and not self.several


@dataclass
class Question(Exception):
    """Raised to ask the player something first. `act` is sent again with their answer."""

    title: str
    text: str
    button: str
    act: str
    items: Sequence[str] = ()
    choices: Sequence[Choice] = ()
    note: str = ""  # the label of a line of free text, if one is asked for
    form: forms.Form | None = None
    error: str = ""
    changes: Sequence[tuple[str, object, object]] = ()  # names, each with before and after
    answers: Sequence[tuple[str, str]] = ()  # given to earlier questions, and posted again
    outline: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Elsewhere(Exception):
    """Raised by an action that needs its party's lock, which must be taken before a character's.

    The character's own write is abandoned, and `write` is then given the one-use key. It raises
    Http404 if the character is no longer in that party.
    """

    write: Callable[[str], Change]


class TextField(forms.CharField):
    """Counts a line break as one character, as the browser's own limit does."""

    def __init__(self, *, lines: bool = False, **kwargs: Any) -> None:
        super().__init__(**{"required": False, **kwargs})
        self.lines = lines

    def to_python(self, value: Any) -> str:
        return ("\n" if self.lines else " ").join((super().to_python(value) or "").splitlines())


def number_field(least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, **options)


def reason_field(label: str = "Reason") -> TextField:
    return TextField(label=label, max_length=MAX_REASON)


def form_with(**fields: forms.Field) -> type[forms.Form]:
    """A form class, for fields that depend on a rulebook or a character."""
    return type("Form", (forms.Form,), fields)


class Reason(forms.Form):
    note = reason_field()


class Unseen(forms.Form):
    """For a frequent tap's form that is never drawn, and alters no field.

    It shares its fields, since copying them would be most of its cost.
    """

    def __init__(self, data: Fields) -> None:
        self.base_fields = {}  # type: ignore[misc]  # what Django would copy
        super().__init__(data)
        self.fields = dict(self.declared_fields)


class Request(forms.Form):
    """What any button asks for, of a character or of a party."""

    data: Fields
    query: QueryDict  # of the page that sent it

    def again(self, **changes: object) -> str:
        """This action as it was sent, for a question to send again."""
        return act(**(_carried(self.data).dict() | changes))

    @contextmanager
    def asking(
        self, title: str, text: str, button: str, form: Callable[..., forms.Form], /, **initial: Any
    ) -> Iterator[dict[str, Any]]:
        """Show a form in a dialog and yield its answers. A Refusal in the block shows it again."""
        question = Question(title, text, button, self.again(answered=1))
        if "answered" not in self.data:
            raise replace(question, form=form(initial=initial))
        answers = question.form = form(self.data)
        try:
            if answers.is_valid():
                yield answers.cleaned_data
                return
        except Refusal as refusal:
            question.error = refusal.message
        raise question

    def asked(
        self,
        title: str,
        text: str,
        button: str,
        form: Callable[..., forms.Form],
        then: Callable[[dict[str, Any]], T],
        **initial: Any,
    ) -> T:
        """`asking`, with the function `then` in place of a block."""
        with self.asking(title, text, button, form, **initial) as answers:
            return then(answers)

    def confirm(self, title: str, text: str, button: str) -> None:
        """Raise a yes-or-no Question, unless this request is the yes."""
        self.asked(title, text, button, forms.Form, lambda answers: None)


class Action(Request, Generic[W]):
    stage: ClassVar[Literal["creation", "play", "any"]] = "creation"
    buys: ClassVar[bool] = False  # it is a purchase, which a player may preview

    def perform(self, builder: W) -> Change:
        raise NotImplementedError


class Cascading(Action[W]):
    """An edit that may drop other choices, and that asks the player first if so."""

    revision = forms.IntegerField(required=False)

    def confirmed(
        self, builder: W, revision: Revision[Any], title: str, text: str, button: str, **resent: str
    ) -> None:
        """Raise a Question if anything would be lost, unless this request confirms the loss."""
        seen, current = self.cleaned_data["revision"], builder.character.revision
        if revision.lost and seen != current:
            changed = "" if seen is None else "The character has changed since you were asked."
            again = self.again(revision=current, **resent)
            raise Question(title, text, button, again, shortened(revision.lost), error=changed)


def shortened(items: Sequence[str], most: int = MOST_TOLD) -> list[str]:
    more = len(items) - most
    return [*items[:most], f"and {more:,} more"] if more > 0 else list(items)


class Purchase(Action[W]):
    """Carries the target and price that were shown, so that a stale tab buys nothing else."""

    buys = True

    shown = forms.CharField()
    price = forms.IntegerField()

    def agree(self, offer: Offer[Any]) -> None:
        shown, price = self.cleaned_data["shown"], self.cleaned_data["price"]
        if offer.refusal and offer.title in (shown, ""):
            raise offer.refusal
        if (offer.title, offer.price) != (shown, price):
            was = f"{shown[:80]} for {offer.entry.cost(price)}"
            now = f"It is now {offer.title} for {offer.cost}."
            why = offer.refusal.message if offer.refusal else now
            raise Stale(f"{was} is no longer on offer. {why}")


def one_use_key(post: QueryDict, purpose: str) -> str:
    """The key that makes a repeated post do nothing: a hash of the page's nonce and the fields."""
    nonce = post.get("nonce")
    if not nonce:
        raise BadRequest("The request has no one-use key; reload the page and try again.")
    fields = sorted(pair for pair in post.lists() if pair[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(repr((purpose, fields)).encode()).hexdigest()


@lru_cache(maxsize=1024)
def _parsed(asked: str) -> Fields:
    return MultiValueDict(parse_qs(asked, keep_blank_values=True))


def _carried(post: Fields) -> Fields:
    """The fields that a post's button carries in `act`."""
    asked = str(post.get("act", ""))
    if len(asked) > MAX_ACT_LENGTH:
        raise BadRequest("The request is longer than any that these pages send.")
    return _parsed(asked)


def action_name(post: Fields) -> str:
    return str(_carried(post).get("action", post.get("action")))


def named(kinds: Mapping[str, type[R]], post: Fields) -> R:
    """The form for the action that a post names."""
    kind = kinds.get(action_name(post))
    if kind is None or not post.get("act"):
        raise BadRequest("The request names no action that this page offers.")
    sent = dict(post.lists())
    carried = {name: sent.get(name, []) + values for name, values in _carried(post).lists()}
    return kind(MultiValueDict(sent | carried))


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise BadRequest(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def styled(form: forms.Form) -> forms.Form:
    """For a form whose template prints its widgets directly."""
    for each in form.fields.values():
        chooses = isinstance(each, forms.ChoiceField)
        each.widget.attrs["class"] = "form-select" if chooses else "form-control"
    return form
