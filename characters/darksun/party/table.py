"""Dark Sun, as a party's pages see it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from characters.darksun.actions.money import MAX_COINS, coin_field
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.party import destiny, fight, fighting
from characters.games import Context, Step
from characters.parties.models import Party
from characters.parties.tables import Competence, Handover, Table
from characters.parties.visits import Visit
from rules.darksun.engine import dice
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.inventory import Sell
from rules.darksun.engine.creation.entries.story import MAX_AWARD, Award, Money
from rules.darksun.engine.creation.handovers import receiving
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.money import BITS_PER_CP, COINS, coins
from rules.darksun.engine.play.fights import Fight
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.catalog import Named
from rules.engine.draft import stamped
from rules.engine.entries import Entry, Raw
from rules.engine.house_rules import HouseRules
from rules.engine.party_entries import HOUSE
from rules.engine.problems import Code, Refusal


class AwardForm(forms.Form):
    xp = forms.IntegerField(label="XP each", min_value=1, max_value=MAX_AWARD, required=False)
    amount = forms.IntegerField(
        label="Money each", min_value=1, max_value=MAX_COINS, required=False
    )
    coin = coin_field()


class PiecesField(forms.IntegerField):
    """Typed in ceramic pieces, and kept in bits."""

    def clean(self, value: Any) -> int | None:
        pieces = super().clean(value)
        return None if pieces is None else int(pieces * BITS_PER_CP)


class DarkSunTable(Table[DarkSunBuilder]):
    actions = destiny.ACTIONS | fighting.ACTIONS
    pages = (Step("fight", "Fight", fight.context),)
    award_heading = "Award XP or money"
    matrix_key = (
        "Each cell is the chance of success at Average difficulty, with any rank in brackets."
    )

    def forget(self, party: Party, character: str) -> None:
        if "fight" in party.state:
            running = Fight.model_validate(party.state["fight"])
            running.drop(character)
            party.state["fight"] = running.model_dump(mode="json")

    def figures(self, builder: DarkSunBuilder) -> dict[str, str | int]:
        sheet, play = builder.sheet, builder.character.play
        return {
            "Wounds": f"{play.get('wounds', 0)} of {sheet.wound_threshold.value}",
            "Strain": f"{play.get('strain', 0)} of {sheet.strain_threshold.value}",
            "Soak": sheet.soak.value,
            "Melee defense": sheet.melee_defense.value,
            "Ranged defense": sheet.ranged_defense.value,
            "XP left": builder.build.xp_available,
            "Money": coins(builder.build.bits),
        }

    def troubles(self, builder: DarkSunBuilder) -> list[str]:
        book, sheet, play = builder.book, builder.sheet, builder.character.play
        tracks = {"wounds": sheet.wound_threshold, "strain": sheet.strain_threshold}
        down = any(play.get(key, 0) > threshold.value for key, threshold in tracks.items())
        injuries = (book.critical_injuries[each.slug].name for each in builder.status.injuries)
        conditions = (book.conditions[slug].name for slug in builder.status.conditions)
        slowed = ["Overloaded: no free maneuver"] if sheet.loses_free_maneuver else []
        return [*["Out of the fight"] * down, *injuries, *conditions, *slowed]

    def skills(self, builder: DarkSunBuilder) -> dict[str, Competence]:
        found = {}
        for pool in builder.sheet.pools.values():
            chance = float(dice.at_average(pool))
            shown = f"{chance:.0%}" + (f" ({pool.rank})" if pool.rank else "")
            found[pool.skill.name] = Competence(pool.rank, shown, chance)
        return found

    def barrable(self, book: Rulebook) -> dict[str, Mapping[str, Named]]:
        groups: dict[str, tuple[str, Mapping[str, Named]]] = {
            "Races": ("race", book.races),
            "Specialisations": ("specialisation", book.specialisations),
            "Weapons": ("item", book.weapons),
            "Armour": ("item", book.armour),
            "Gear": ("item", book.gear),
            "Mounts": ("item", book.mounts),
            "Attachments": ("attachment", book.attachments),
        }
        return {
            heading: {f"{kind}:{slug}": each for slug, each in table.items()}
            for heading, (kind, table) in groups.items()
        }

    def content(self, draft: DarkSunDraft) -> Counter[str]:
        build = draft.build
        had = Counter([f"race:{build.race.slug}"] if build.race else [])
        had.update(f"specialisation:{slug}" for slug in build.specialisations)
        for held in build.possessions.values():
            had[f"item:{held.item.slug}"] += held.quantity
            had.update(f"attachment:{each.slug}" for each in held.attachments)
        return had

    def award_form(self, book: Rulebook, *data: Any) -> forms.Form:
        return AwardForm(*data)

    def award(self, book: Rulebook, answers: dict[str, Any]) -> Sequence[Entry[Any]]:
        entries: list[Entry[Any]] = [Award(xp=answers["xp"])] if answers["xp"] else []
        entries += (
            [Money(bits=answers["amount"] * COINS[answers["coin"]])] if answers["amount"] else []
        )
        if not entries:
            raise Refusal(Code.BAD_CHOICE, "Enter some XP, some money, or both.")
        return entries

    def gifts(self, builder: DarkSunBuilder) -> dict[str, str]:
        bits = builder.build.bits
        money = {
            f"coin {c}": f"Money in {c} (you have {bits // COINS[c]:,})" for c in ("cp", "bits")
        }
        return money | {
            f"item {id_}": held.label for id_, held in builder.build.possessions.items()
        }

    def hand_over(
        self, giver: DarkSunBuilder, receiver: DarkSunBuilder, key: str, quantity: int
    ) -> Handover:
        kind, which = key.split(" ", 1)
        if kind == "coin":
            bits = quantity * COINS[which]
            return Handover(coins(bits), [Money(bits=-bits)], [Money(bits=bits)])
        parting = Sell(id=which, quantity=quantity)
        held = parting.held(giver.build)
        parting.check(giver.build)
        words = held.item.name + (f" ×{quantity}" if quantity > 1 else "")
        return Handover(words, [parting], receiving(Shop(receiver.draft), held, quantity))

    def context(self, visit: Visit) -> Context:
        return destiny.context(visit)

    def allowance_fields(self, book: Rulebook, rules: HouseRules) -> dict[str, forms.Field]:
        bits = rules.starting_money
        return {
            "extra_xp": forms.IntegerField(
                label="Extra starting XP",
                min_value=0,
                max_value=MAX_AWARD,
                required=False,
                initial=rules.extra_xp,
            ),
            "starting_money": PiecesField(
                label="Starting money, in cp",
                help_text=f"Leave it blank for the book's {coins(book.core.starting_bits)}.",
                min_value=0,
                max_value=MAX_COINS,
                required=False,
                initial=None if bits is None else bits // BITS_PER_CP,
            ),
        }

    def allowances(self, rules: HouseRules) -> list[str]:
        words = [f"{rules.extra_xp} extra starting XP."] if rules.extra_xp else []
        bits = rules.starting_money
        return words + ([] if bits is None else [f"Starting money is {coins(bits)}."])

    def housed(self, draft: DarkSunDraft, rules: HouseRules) -> DarkSunDraft:
        """XP and money are apart, so that having spent too much of one leaves the other due."""
        if draft.finished or not draft.build.career:
            return draft
        bits = _starting_bits(draft.book, rules) - draft.book.core.starting_bits
        draft = _allowing(draft, Award(xp=rules.extra_xp).raw(), "xp")
        return _allowing(draft, Money(bits=bits).raw(), "bits")

    def differences(self, builder: DarkSunBuilder, rules: HouseRules) -> list[str]:
        if not builder.build.career:
            return []
        entries = [line.entry for line in builder.draft.lines[: builder.draft.end_of_creation]]
        xp = sum(each.xp for each in entries if isinstance(each, Award))
        bits = builder.book.core.starting_bits + sum(
            e.bits for e in entries if isinstance(e, Money)
        )
        due, found = _starting_bits(builder.book, rules), []
        if xp != rules.extra_xp:
            found.append(f"It starts with {xp} extra XP, where the party gives {rules.extra_xp}.")
        if bits != due:
            found.append(f"It starts with {coins(bits)}, where the party gives {coins(due)}.")
        if self._overspent(builder.draft, rules.extra_xp, due - builder.book.core.starting_bits):
            found.append("It has spent more than that leaves. Undo some, and the rule will apply.")
        return found

    def _overspent(self, draft: DarkSunDraft, xp: int, bits: int) -> bool:
        given = [raw for raw in draft.ledger if raw.get(HOUSE)]
        have = tuple(sum(raw.get(key, 0) for raw in given) for key in ("xp", "bits"))
        return not draft.finished and have != (xp, bits)


def _allowing(draft: DarkSunDraft, wanted: Raw, key: str) -> DarkSunDraft:
    """The draft with this as its house rule's entry, unless that would lose it a purchase."""
    have = [raw for raw in draft.ledger if raw.get(HOUSE) and key in raw]
    if sum(raw[key] for raw in have) == wanted[key]:
        return draft
    new = [stamped(wanted | {"note": "House rule", HOUSE: True})] if wanted[key] else []
    revision = draft.settle([*new, *(raw for raw in draft.ledger if raw not in have)])
    return draft if revision.lost else revision.draft


def _starting_bits(book: Rulebook, rules: HouseRules) -> int:
    return book.core.starting_bits if rules.starting_money is None else rules.starting_money
