"""Reading the adversary JSON that Genesys and Star Wars GMs share: `athas foes`.

Nothing in a foe is a reason to refuse it. What has no meaning here is kept, as text, in `unread`.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.darksun.engine.dice.results import BREACH
from rules.darksun.engine.play.stat_blocks import MAX_RATING, MOST_LISTED
from rules.darksun.engine.rulebook import CHARACTERISTICS, RANGES, Rulebook
from rules.engine.entries import as_number
from rules.engine.files import FileTooLarge, NotACharacterFile
from rules.engine.play import MAX_HARM, on_track
from rules.engine.problems import listed
from rules.engine.wording import folded

MAX_ENTRIES = 10_000
NOT_HERE = "not in this game."
TIERS = ("minion", "rival", "nemesis")
# Names that only one edition has, which a file may use whichever is played.
MORE_SKILLS = (
    *("arcana", "arcana-attack", "arcana-barrier", "arcana-dispel", "arcana-enchantment"),
    *("arcana-illusion", "primal", "primal-augment", "primal-conjure", "primal-curse"),
    "primal-shape",
)
MORE_QUALITIES = {BREACH: True, "cortosis": False, "linked": True, "strapped": False}  # if rated
MORE_TALENTS = (
    *("adversary", "bring-it-down", "heightened-awareness", "hunters-quarry", "intense-focus"),
    *("improved-hunters-quarry", "improved-potent-defiler", "knowledge-specialization"),
    *("mental-fortress", "natural-communion", "natural-hunter", "natural-scholar", "outdoorsman"),
    *("physician", "researcher", "resolve", "respected-scholar", "stroke-of-genius"),
    *("supreme-inspiring-rhetoric", "well-rounded"),
)
RATED = re.compile(r"(.*?)[\s:(]+\+?([0-9]{1,2})\)?")
IMPROVED = re.compile(r"(.*?)\W*\b(improved|supreme)\W*", re.IGNORECASE)


def _key(name: object) -> str:
    """A name, less its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", folded(str(name)))


def _text(value: object) -> str:
    """Any value of a file in words, as in "(name: Net; qualities: Ensnare 3, Pierce 1)"."""
    if isinstance(value, dict) and value:
        return f"({'; '.join(f'{name}: {_text(each)}' for name, each in value.items())})"
    if isinstance(value, list) and value:
        return ", ".join(map(_text, value))
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _number(value: object, most: int = MAX_HARM) -> int | None:
    number = as_number(value)
    return number if type(number) is int and 0 <= number <= most else None


def _fields(value: object) -> dict[str, Any]:
    return {_key(name): each for name, each in value.items()} if isinstance(value, dict) else {}


def _items(value: object) -> list[Any]:
    """A list, or one thing in its place, less anything blank."""
    some = value if isinstance(value, list) else [value]
    return [each for each in some if each is not None and _text(each) not in ("", "{}", "[]")]


def _rated(value: object) -> Iterator[tuple[str, Any]]:
    """Names with any ratings, from a list such as ["Pierce 2"], a sentence, or an object."""
    if isinstance(value, dict):
        yield from ((name.strip(), rating) for name, rating in value.items() if name.strip())
        return
    for each in _items(value.split(",") if isinstance(value, str) else value):
        name = " ".join(_text(_fields(each).get("name", each)).split())
        found = RATED.fullmatch(name) if len(name) < MOST_LISTED else None
        yield (found[1], found[2]) if found else (name, None)


class Names:
    """A rulebook's slugs, by every spelling."""

    def __init__(self, book: Rulebook) -> None:
        def of(table: Mapping[str, Any], *more: str) -> dict[str, str]:
            names = {_key(each.name): slug for slug, each in table.items()}
            return names | {_key(slug): slug for slug in (*table, *more)}

        self.skills = of(book.skills, *MORE_SKILLS) | {"melee": "melee-light", "gunnery": "ranged"}
        self.talents = of(book.talents, *MORE_TALENTS)
        self.qualities = of(book.qualities, *MORE_QUALITIES)
        self.rated = MORE_QUALITIES | {slug: each.rated for slug, each in book.qualities.items()}

    def skill(self, name: str) -> str | None:
        return self.skills.get("ranged" if _key(name).startswith("ranged") else _key(name))

    def talent(self, name: str) -> str | None:
        better = IMPROVED.fullmatch(name) if len(name) < MOST_LISTED else None
        return self.talents.get(_key(better[2] + better[1] if better else name))


class Reader:
    """One foe of a file."""

    def __init__(self, names: Names, given: dict[str, Any]) -> None:
        self.names, self.fields = names, _fields(given)
        self.unread: list[str] = []
        self.unknown: dict[str, dict[str, None]] = {"skill": {}, "talent": {}, "quality": {}}

    def foe(self) -> dict[str, Any]:
        take = self.fields.pop
        name = _text(take("name", None) or "") or "Unnamed foe"
        derived = _fields(take("derived", None))
        given = _fields(take("characteristics", None))
        ratings = {s: self._needed(given, s, 1, MAX_RATING) for s in CHARACTERISTICS}
        skills, strain = take("skills", None), derived.pop("strain", None)
        tier = self._tier(take("type", None), skills, strain)
        foe = {
            "name": name,
            "type": tier,
            "soak": self._needed(derived, "soak", ratings["brawn"]),
            "wounds": self._needed(derived, "wounds", 1),
            "strain": self._number("strain", strain) or None,
            "characteristics": ratings,
            "defenses": self._defenses(derived.pop("defence", derived.pop("defense", None))),
            "talents": self._talents(take("talents", None)),
            "skills": self._skills(skills, tier),
            "attacks": self._attacks(take("weapons", None), ratings["brawn"]),
            "abilities": [self._ability(each) for each in _items(take("abilities", None))],
            "gear": [_text(each) for each in _items(take("gear", None))],
            "tags": [_text(each) for each in _items(take("tags", None))],
            "description": _text(take("description", None) or ""),
        }
        for key, value in (given | derived | self.fields).items():
            self._keep(key, value)
        return foe | {"unread": [*self._unknown_in_words(), *self.unread]}

    def _keep(self, what: str, value: object) -> None:
        if _items(value):
            self.unread.append(f"{what[:1].upper()}{what[1:]}: {_text(value)}")

    def _at_most(self, some: list[Any]) -> list[Any]:
        self._keep(f"past the first {MOST_LISTED}", some[MOST_LISTED:])
        return some[:MOST_LISTED]

    def _unknown_in_words(self) -> Iterator[str]:
        for kind, names in self.unknown.items():
            if len(names) == 1:
                yield f"The {kind} {listed(names)} is {NOT_HERE}"
            elif names:
                several = "qualities" if kind == "quality" else f"{kind}s"
                yield f"The {several} {listed(names)} are {NOT_HERE}"

    def _number(self, what: str, value: object, most: int = MAX_HARM) -> int | None:
        number = _number(value, most)
        if number is None and _key(value or ""):  # a dash means none
            self._keep(what, value)
        return number

    def _needed(
        self, fields: dict[str, Any], key: str, otherwise: int, most: int = MAX_HARM
    ) -> int:
        number = self._number(key, fields.pop(key, None), most)
        if number is None:
            self.unread.append(f"It has no number for {key}, so {otherwise} is used.")
        return otherwise if number is None else number

    def _tier(self, given: object, skills: object, strain: object) -> str:
        words: list[str] = re.findall("[a-z]+", str(given).lower())
        if named := next((word for word in words if word in TIERS), None):
            if _key(given) != named:
                self._keep("type", given)
            return named
        tier = "nemesis" if strain else "minion" if isinstance(skills, list) else "rival"
        self._keep("type", given)
        self.unread.append(f"It is not called a minion, rival or nemesis, so is read as a {tier}.")
        return tier

    def _defenses(self, given: object) -> dict[str, int]:
        if isinstance(given, dict):
            pair = [_fields(given).get(kind) for kind in ("melee", "ranged")]
        elif isinstance(given, str):
            pair = list(re.split(r"[/|,]", given))
        else:
            pair = given if isinstance(given, list) else [given]
        melee, ranged, *more = pair * 2 if len(pair) == 1 else pair or [0, 0]
        self._keep("defense", more)
        both = {"melee": melee, "ranged": ranged}
        return {k: self._number(f"{k} defense", n, MAX_RATING) or 0 for k, n in both.items()}

    def _named(self, kind: str, name: str, slug: str | None) -> str:
        if slug is None:
            self.unknown[kind][name] = None
        return slug or name

    def _skills(self, given: object, tier: str) -> dict[str, int | None]:
        ranks: dict[str, int] = {}
        for name, rank in self._at_most(list(_rated(given))):
            skill = self._named("skill", name, self.names.skill(name))
            number = self._number(name, rank, MAX_RATING)
            ranks[skill] = max(ranks.get(skill, 0), 1 if number is None else number)
        return dict.fromkeys(ranks) if tier == "minion" else dict(ranks)

    def _talents(self, given: object) -> dict[str, int]:
        ranks: dict[str, int] = {}
        for name, rank in self._at_most(list(_rated(given))):
            talent = self._named("talent", name, self.names.talent(name))
            ranks[talent] = max(ranks.get(talent, 0), self._number(name, rank, MAX_RATING) or 1)
        for each in map(_fields, _items(given) if isinstance(given, list) else ()):
            self._keep(_text(each.get("name", "talent")), each.get("description"))
        return ranks

    def _attacks(self, given: object, brawn: int) -> list[dict[str, Any]]:
        attacks = []
        for weapon in self._at_most(_items(given)):
            if attack := self._attack(_fields(weapon), brawn):
                attacks.append(attack)
            else:
                self._keep("weapon", weapon)
        return attacks

    def _attack(self, fields: dict[str, Any], brawn: int) -> dict[str, Any] | None:
        skill, band = fields.pop("skill", None), _key(fields.pop("range", None))
        written, plus = fields.pop("damage", None), fields.pop("plusdamage", None)
        if isinstance(written, str) and written.strip().startswith("+"):
            written, plus = None, written
        damage, added = _number(written), as_number(plus)
        if not damage and type(added) is int:
            damage = on_track(brawn + added)
        else:
            fields["plus-damage"] = plus
        if damage is None or band not in RANGES or not (isinstance(skill, str) and _key(skill)):
            return None
        name = _text(fields.pop("name", None) or "Attack")
        attack = {
            "name": name,
            "skill": self._named("skill", skill.strip(), self.names.skill(skill)),
            "damage": damage,
            "critical": self._number(f"{name}, critical", fields.pop("critical", None), MAX_RATING)
            or None,
            "range": band,
            "qualities": self._qualities(fields.pop("qualities", None)),
        }
        if fields.get("spell") is True:  # our own export's key
            attack["spell"] = fields.pop("spell")
        for key, value in fields.items():
            self._keep(f"{name}, {key}", value)
        return attack

    def _qualities(self, given: object) -> dict[str, int | None]:
        ratings = {}
        for name, rating in self._at_most(list(_rated(given))):
            quality = self._named("quality", name, self.names.qualities.get(_key(name)))
            number = self._number(name, rating, MAX_RATING)
            ratings[quality] = 1 if number is None and self.names.rated.get(quality) else number
        return ratings

    def _ability(self, given: object) -> dict[str, str]:
        fields = _fields(given)
        if fields.keys() <= {"name", "description"} and fields.get("name"):
            return {"name": _text(fields["name"]), "text": _text(fields.get("description") or "")}
        return {"name": _text(given), "text": ""}


def answer(book: Rulebook, data: object) -> dict[str, Any]:
    """`data` is a list of foes, or one alone, or an object whose one list holds them."""
    if isinstance(data, dict):
        lists = [each for each in data.values() if isinstance(each, list)]
        is_one = {"characteristics", "derived"} & _fields(data).keys()
        data = [data] if is_one else lists[0] if len(lists) == 1 else None
    if not isinstance(data, list):
        raise NotACharacterFile("An adversary file should be a JSON list of foes, in brackets.")
    if len(data) > MAX_ENTRIES:
        raise FileTooLarge(f"The file has {len(data):,} foes; the limit is {MAX_ENTRIES:,}.")
    names, entries = Names(book), _items(data)
    foes = [Reader(names, each).foe() for each in entries if isinstance(each, dict)]
    others = [f"Not a foe: {_text(each)}" for each in entries if not isinstance(each, dict)]
    return {"foes": foes} | ({"unread": others} if others else {})
