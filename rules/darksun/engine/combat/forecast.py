"""How a fight is likely to go, by playing a plain one many times. docs/api.md says how plain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from rules.darksun.engine import dice
from rules.darksun.engine.combat import aiming, hits
from rules.darksun.engine.combat.fighters import Enemy, Fighter, Hero
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import Foe
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import from_net
from rules.darksun.engine.dice.spells import Casting, castable
from rules.darksun.engine.play.dice_costs import strain_of
from rules.darksun.engine.play.fights import minions_standing
from rules.darksun.engine.rulebook import AdversaryAttack
from rules.engine.problems import Code, Refusal

MAX_ROUNDS = MAX_CHARACTERS = 20
MOST_ATTACKS = 10  # of a foe's that are weighed; each is worked out against every character
PLACE = 1024  # a face is one number, so that a roll is a sum: its Triumphs, advantage, successes
HALF = PLACE // 2


class Forecast(NamedTuple):
    party_wins: float
    rounds: float
    down: list[float]  # by character


def _packed(symbols: Sequence[str]) -> int:
    triumph, advantage, success = (
        dice.tally(e, symbols) for e in ("triumph", "advantage", "success")
    )
    return (triumph * PLACE + advantage) * PLACE + success


class Swing:
    """One attack on one target. The attack rules work out each kind of result once."""

    def __init__(self, check: Check, target: Fighter, strain: int = 0) -> None:
        assert check.attack
        band = "short" if check.attack.ranged else aiming.ENGAGED
        self.check, self.target, self.strain = aiming.attacking(check, target, band), target, strain
        hand = self.check.hand
        automatic = _packed([symbol for symbol in dice.SYMBOLS for _ in range(hand[symbol])])
        self.start = automatic + HALF * PLACE + HALF  # so that neither lower place goes under 0
        self.dice = [
            (tuple(map(_packed, faces)), len(faces))
            for die, faces in dice.FACES.items()
            for _ in range(hand[die])
        ]
        self.takes_criticals = isinstance(target, Enemy) and target.is_minion
        self.rating = check.attack.critical.value if check.attack.critical else HALF
        self.harm = cache(self._harm)

    def _harm(self, success: int, advantage: int = 0, triumph: int = 0) -> tuple[int, int]:
        """The wounds and the strain of a hit."""
        result = from_net(self.check, success, advantage, triumph, 0)
        hit = hits.hit_of(result, self.target)
        assert hit
        if hit.track == "strain":
            return 0, hit.taken
        if isinstance(self.target, Enemy) and self.takes_criticals:
            critical = hits.critical_bonus(result, self.target)
            return hit.taken + (self.target.critical_wounds if critical else 0), 0
        return hit.taken, 0

    @property
    def mean_harm(self) -> tuple[float, float]:
        spread = dice.spread_of(self.check.hand, "success")
        wounds = strain = 0.0
        success = 1
        while reached := spread.at_least(success):
            chance, harm = float(reached - spread.at_least(success + 1)), self.harm(success)
            wounds, strain, success = (
                wounds + chance * harm[0],
                strain + chance * harm[1],
                success + 1,
            )
        return wounds, strain

    def roll(self, random: Random) -> tuple[int, int]:
        total, unit = self.start, random.random
        for faces, sides in self.dice:
            total += faces[int(unit() * sides)]
        success = total % PLACE - HALF
        if success < 1:
            return 0, 0
        if not self.takes_criticals:
            return self.harm(success)
        triumph, advantage = divmod(total // PLACE, PLACE)
        return self.harm(
            success, self.rating if advantage - HALF >= self.rating else 0, min(triumph, 1)
        )


def _of_hero(hero: Hero, target: Fighter) -> list[Swing]:
    sheet = hero.sheet
    wielded = (each for each in sheet.own_attacks if each in sheet.loadout.equipped)
    weapons = [checks.attack_check(sheet, id_, False) for id_ in wielded]
    usable = [each for each in weapons if not each.obstacle] or [
        checks.attack_check(sheet, "", False)
    ]
    spells = (Casting(sheet, each) for each in castable(sheet) if each.damage_characteristic)
    cast = [
        Swing(each.check, target, strain_of(each.check, each))
        for each in spells
        if not each.check.obstacle
    ]
    return [*(Swing(each, target) for each in usable), *cast]


def _of_foe(foe: Foe, target: Fighter) -> list[Swing]:
    if not foe.adversary.attacks:
        core = foe.book.core
        fists = AdversaryAttack(
            name="Unarmed",
            skill=core.unarmed_skill,
            damage=foe.adversary.brawn,
            critical=core.unarmed_critical,
            range=aiming.ENGAGED,
            qualities={},
            empowered={},
        )
        foe = replace(foe, adversary=foe.adversary.model_copy(update={"attacks": (fists,)}))
    hardest = sorted(foe.attacks.values(), key=lambda each: -each.damage.value)[:MOST_ATTACKS]
    return [Swing(foe.attack_check(each.id), target) for each in hardest]


class Runner:
    """A fighter, with only the numbers that change in a plain fight."""

    def __init__(self, fighter: Fighter, kind: object) -> None:
        self.fighter, self.kind = fighter, kind  # those of one kind attack and are hit alike
        if isinstance(fighter, Enemy):
            self.number, self.most_wounds = fighter.state.number, fighter.adversary.wounds
            self.most_strain = fighter.adversary.strain or 0
        else:
            assert isinstance(fighter, Hero)
            self.number, self.most_wounds = 1, fighter.sheet.wound_threshold.value
            self.most_strain = fighter.sheet.strain_threshold.value
        self.rest()

    def rest(self) -> None:
        self.wounds, self.strain, self.standing = 0, 0, self.number

    def swings(self, target: "Runner") -> list[Swing]:
        """Its attacks on a target, the most harmful first."""
        if isinstance(self.fighter, Hero):
            swings = _of_hero(self.fighter, target.fighter)
        else:
            assert isinstance(self.fighter, Enemy)
            swings = _of_foe(replace(self.fighter.sheet, number=self.standing), target.fighter)
        for each in swings:
            dice.check_size(each.check.hand)
        return sorted(swings, key=lambda each: each.mean_harm, reverse=True)


class Simulation:
    def __init__(self, heroes: Sequence[Hero], foes: Sequence[Enemy], random: Random) -> None:
        self.party = [Runner(each, each) for each in heroes]
        self.foes = [Runner(each, each.adversary) for each in foes]
        self.random = random
        self.known: dict[tuple[object, int, object], list[Swing]] = {}

    def fight(self) -> tuple[bool, int]:
        """Whether the party wins, and in how many rounds."""
        party, foes = list(self.party), list(self.foes)
        order = [*((each, foes) for each in party), *((each, party) for each in foes)]
        for runner, _ in order:
            runner.rest()
        self.random.shuffle(order)
        for round_ in range(1, MAX_ROUNDS + 1):
            for runner, others in order:
                if runner.standing:
                    self._turn(runner, others)
                    if not others:
                        return others is foes, round_
        return False, MAX_ROUNDS

    def _turn(self, runner: Runner, others: list[Runner]) -> None:
        target = others[int(self.random.random() * len(others))]
        key = runner.kind, runner.standing, target.kind
        if key not in self.known:
            self.known[key] = runner.swings(target)
        for swing in self.known[key]:
            if not swing.strain or runner.strain + swing.strain <= runner.most_strain:
                break
        runner.strain += swing.strain
        wounds, strain = swing.roll(self.random)
        if wounds or strain:
            target.wounds += wounds
            target.strain += strain
            target.standing = minions_standing(target.number, target.wounds, target.most_wounds)
            if target.strain > target.most_strain or not target.standing:
                target.standing = 0
                others.remove(target)


def forecast(heroes: Sequence[Hero], foes: Sequence[Enemy], runs: int, random: Random) -> Forecast:
    if len(heroes) > MAX_CHARACTERS:
        raise Refusal(Code.OVER_LIMIT, f"A forecast takes {MAX_CHARACTERS} characters at most.")
    simulation = Simulation([each.unhurt() for each in heroes], foes, random)
    wins, rounds, down = 0, 0, [0] * len(heroes)
    for _ in range(runs):
        won, took = simulation.fight()
        wins, rounds = wins + (1 if won else 0), rounds + took
        for place, runner in enumerate(simulation.party):
            down[place] += 0 if runner.standing else 1
    return Forecast(wins / runs, rounds / runs, [each / runs for each in down])
