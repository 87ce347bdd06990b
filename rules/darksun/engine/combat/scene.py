"""A party and its foes: paying for a roll, and how long things last."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat import aiming, hits
from rules.darksun.engine.combat.fighters import Enemy, Fighter, Hero
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.play import encounter
from rules.darksun.engine.play.fights import Fight
from rules.darksun.engine.play.party import PartyState, Side
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import active
from rules.darksun.engine.sheet.lasting import MAX_LASTING, MAX_WORDS, Lasting, What, applies_to
from rules.darksun.engine.sheet.pools import Modifier, modifiers_of
from rules.engine import scenes
from rules.engine.play import Stored
from rules.engine.problems import Code, Refusal

DESTINY = Modifier("Destiny Point", "upgrade-ability", 1, destiny=True)
DESTINY_OF: dict[str, Side] = {"pc": "players", "npc": "gm"}


class Scene(scenes.Scene[Fighter]):
    heroes: dict[str, Hero]
    fight: Fight

    def __init__(self, book: Rulebook, party: PartyState, heroes: Iterable[Hero]) -> None:
        self.book, self.party, self.fight = book, party, party.fight
        self.heroes = {each.id: each for each in heroes}
        for id_, foe in list(self.fight.foes.items()):
            if not (foe.block or foe.adversary in book.adversaries):  # the rules have changed
                self.fight.drop(id_)
        self.fight.drop_absent(self.heroes)
        foes = {id_: Enemy(id_, book, each) for id_, each in self.fight.foes.items()}
        self.fighters = {**self.heroes, **foes}

    def party_state(self) -> Stored:
        return self.party.stored()

    def result_of(self, stored: Stored) -> Result:
        return Result.model_validate(stored)

    def stored(self) -> dict[str, Stored]:
        shared = self.party.model_dump(mode="json", include={"destiny", "passed"})
        return super().stored() | {scenes.PARTY: shared}

    def restore(self, id_: str, stored: Stored) -> None:
        if id_ == scenes.PARTY:
            was = PartyState.model_validate(stored)
            self.party.destiny, self.party.passed = was.destiny, was.passed
        else:
            super().restore(id_, stored)

    def has_destiny(self, fighter: Fighter) -> bool:
        """Where the points are not kept here, the table knows."""
        points = self.party.destiny
        return points is None or points.of(DESTINY_OF[fighter.side]) > 0

    def spend_destiny(self, fighter: Fighter) -> None:
        if self.party.destiny:
            self.party.destiny = self.party.destiny.spent(DESTINY_OF[fighter.side])
            spender = fighter.name if fighter.side == "pc" else "the GM"
            self.party.destiny_spent = f"Most recently spent by {spender}."

    def band(self, check: Check, by: Fighter, target: Fighter) -> fx.Range:
        """The likeliest range: that of their last attack on each other, if this one reaches."""
        foe, hero = (by, target) if isinstance(by, Enemy) else (target, by)
        last = foe.state.ranges.get(hero.id) if isinstance(foe, Enemy) else None
        bands = aiming.bands(check)
        return last if last in bands else "short" if "short" in bands else bands[0]

    def passed_to(self, fighter: Fighter) -> list[Lasting]:
        """The dice that allies left for whoever rolls next."""
        allies = {each.id for each in self.allies(fighter)}
        return [each for each in self.party.passed if each.get("whose") in allies]

    def with_passed(self, check: Check, by: Fighter) -> Check:
        passed = modifiers_of(active.of_lasting(self.passed_to(by)))
        return check if check.power else check.plus(modifier for _, modifier in passed)

    def pass_on(self, giver: Fighter, what: What) -> None:
        if len(self.party.passed) >= MAX_LASTING:
            raise Refusal(Code.OVER_LIMIT, f"{MAX_LASTING} dice are waiting already, the most.")
        passed = self.lasting(f"Passed by {giver.name}", what, 1, "used", whose=giver.id)
        self.party.passed = [*self.party.passed, passed]

    def rolled(
        self, check: Check, by: Fighter, target: Fighter | None, band: fx.Range | None
    ) -> None:
        """Use up what a roll takes from the scene. None of it depends on the result."""
        for _ in range(check.destiny):
            self.spend_destiny(by)
        if not check.power:
            taken = self.passed_to(by)
            self.party.passed = [each for each in self.party.passed if each not in taken]
            rating = check.pool.skill.characteristic
            by.end([each for each in _once(by) if applies_to(each, rating)])
        if target:
            kind = aiming.kind_of(check.attack) if check.attack else "opposed"
            target.end([each for each in _once(target) if kind in each.get("against", ())])
        for foe, other in ((by, target), (target, by)):
            if band and other and isinstance(foe, Enemy):
                foe.update(ranges=foe.state.ranges | {other.id: band})

    def lasting(
        self, source: str, what: What, amount: int, until: fx.Until, **more: Any
    ) -> Lasting:
        given = {key: value for key, value in more.items() if value}
        if "when" in given:
            given["when"] = given["when"][:MAX_WORDS]
        amount = max(-fx.MAX_AMOUNT, min(amount, fx.MAX_AMOUNT))
        fields = {"source": source[:MAX_WORDS], "what": what, "amount": amount, "until": until}
        return cast(Lasting, {"id": secrets.token_hex(4), **fields, **given})

    def round_of_turn(self, fighter: Fighter, acting: Fighter | None, turns: int = 1) -> int:
        """The round in which someone will have had this many more turns; 0 outside a fight."""
        if not self.fight.round:
            return 0
        still_to_act = fighter is not acting and fighter.id not in self.fight.acted
        return self.fight.round + turns - (1 if still_to_act else 0)

    def turn_ended(self, fighter: Fighter) -> None:
        for holder in self.fighters.values():
            timed = (each for each in holder.state.lasting if each["until"] == "turn")
            theirs = (each for each in timed if each.get("whose", holder.id) == fighter.id)
            holder.end([each for each in theirs if each.get("ends", 1) <= self.fight.round])

    def round_began(self) -> list[str]:
        news = []
        for holder in self.fighters.values():
            timed = (each for each in holder.state.lasting if each["until"] in ("turn", "round"))
            holder.end([each for each in timed if each.get("ends", 1) < self.fight.round])
            for fire in (each for each in holder.state.lasting if each["what"] == "burn"):
                if not holder.out:
                    words = holder.suffer("wounds", hits.hit_on(holder, fire["amount"]).taken)
                    news += [] if holder.hidden else [f"{fire['source']}: {words}"]
        return news

    def end_fight(self) -> None:
        """It ends the encounter for everyone, and each is then owed a recovery roll."""
        super().end_fight()
        self.party.passed = []
        for hero in self.heroes.values():
            if hero.sheet.build.finished:
                hero.does(encounter.EndEncounter())
                hero.become(replace(hero.state, recovery_due=True))


def _once(fighter: Fighter) -> list[Lasting]:
    return [each for each in fighter.state.lasting if each["until"] == "used"]
