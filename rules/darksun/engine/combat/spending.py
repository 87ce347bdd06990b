"""The tables for spending advantage, Triumph, threat and Despair."""

from typing import Any, Literal, NamedTuple

from rules.darksun.engine import effects as fx

Kind = Literal["combat", "social", "any"]
NO_DEFENSE = -99
BOTH: tuple[fx.Against, ...] = ("melee", "ranged")


class Spend(NamedTuple):
    """With no `use`, the table settles what it means. `price` 0 means only a Triumph or Despair."""

    slug: str
    text: str
    price: int  # in advantage or threat
    use: fx.Use | None = None
    kind: Kind = "any"
    rare: int = 1  # the Triumphs or Despairs that pay for it instead


def _use(does: str, to: str = "self", **more: Any) -> fx.Use:
    return fx.Use.model_construct(kind="use", does=does, to=to, **more)


def _defense(*against: fx.Against) -> fx.Use:
    return _use("defense", against=against, until="turn")


NEXT_ALLY = Spend("boost-next-ally", "[boost] for the next ally to roll", 1)
GOOD = (
    Spend("shed-strain", "Shed 1 strain", 1, _use("heal-strain")),
    NEXT_ALLY,
    Spend("setback-target", "[setback] on the target's next roll", 2, _use("setback", "foe")),
    Spend("boost-any-ally", "[boost] on the next roll of", 2, _use("boost", "ally")),
    Spend("notice", "Spot a useful detail", 1),
    Spend("free-maneuver", "Take a free maneuver", 2, kind="combat"),
    Spend("learn-strength-or-flaw", "Learn the target's Strength or Flaw", 2, kind="social"),
    Spend(
        "negate-defense",
        "The target has no defense this round",
        3,
        _use("defense", "foe", amount=NO_DEFENSE, against=BOTH, until="round"),
        "combat",
    ),
    Spend(
        "raise-melee", "+1 melee defense, through your next turn", 3, _defense("melee"), "combat"
    ),
    Spend(
        "raise-ranged", "+1 ranged defense, through your next turn", 3, _defense("ranged"), "combat"
    ),
    Spend("disarm", "The target drops a weapon", 3, kind="combat"),
    Spend("disable", "Briefly disable the foe or an item, instead of harm", 3, kind="combat"),
    Spend("ignore-environment", "Ignore the surroundings through your next turn", 3, kind="combat"),
    Spend("learn-desire-or-fear", "Learn the target's Desire or Fear", 3, kind="social"),
    Spend("hide-goal", "Hide what you are really after", 3, kind="social"),
    Spend("learn-goal", "See what the target is really after", 3, kind="social"),
    Spend(
        "hinder-target",
        "Upgrade the difficulty of the target's next roll",
        0,
        _use("upgrade-difficulty", "foe"),
    ),
    Spend("upgrade-ally", "Upgrade the next roll of", 0, _use("upgrade-ability", "ally")),
    Spend("learn-any-motivation", "Learn one motivation of anyone here", 0, kind="social"),
    Spend("turn-the-tide", "Pull off something decisive", 0),
    Spend("destroy-item", "Wreck an item that the target is using", 0, kind="combat", rare=2),
)
BAD = (
    Spend("take-strain", "Take 1 strain", 1, _use("strain")),
    Spend("lose-maneuver-benefit", "Lose the benefit of a maneuver", 1, kind="combat"),
    Spend("sidetracked", "Be sidetracked", 1, kind="social"),
    Spend("boost-target", "[boost] on the target's next roll", 2, _use("boost", "foe")),
    Spend("setback-ally", "[setback] on the next roll of", 2, _use("setback", "ally")),
    Spend("enemy-maneuver", "An enemy takes a free maneuver", 2, kind="combat"),
    Spend("reveal-strength-or-flaw", "Let slip a Strength or Flaw", 2, kind="social"),
    Spend(
        "fall-prone",
        "Fall prone",
        3,
        _use("condition", condition="prone", until="encounter"),
        "combat",
    ),
    Spend("hand-over-advantage", "Hand the enemy a real edge", 3, kind="combat"),
    Spend("reveal-desire-or-fear", "Let slip a Desire or Fear", 3, kind="social"),
    Spend("reveal-goal", "Let slip the real goal", 3, kind="social"),
    Spend(
        "hinder-ally",
        "Upgrade the difficulty of the next roll of",
        0,
        _use("upgrade-difficulty", "ally"),
    ),
    Spend("reveal-ally-motivation", "Give away an ally's motivation", 0, kind="social"),
    Spend("false-motivation", "Misread one of the target's motivations", 0, kind="social"),
    Spend("tied-up", "Be tied up in trivia next round", 0, kind="social"),
)
