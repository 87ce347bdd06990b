"""Dark Sun, as the shared pages see it: its steps, its actions and its sheet."""

from characters.actions.registry import SHARED_ACTIONS
from characters.darksun import sheet
from characters.darksun.actions import custom, dice, encounter, goals, harm, money
from characters.darksun.actions import gear as gear_actions
from characters.darksun.actions import inventory as inventory_actions
from characters.darksun.actions import opening as opening_actions
from characters.darksun.actions import story as story_actions
from characters.darksun.actions import training as training_actions
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.dice.page import DarkSunRoller
from characters.darksun.exports import dossier, foundry
from characters.darksun.party.table import DarkSunTable
from characters.darksun.steps import (
    gear,
    inventory,
    opening,
    planning,
    review,
    story,
    training,
    trees,
)
from characters.display.dossier import Dossier
from characters.games import Context, Export, Step
from characters.views import log


class DarkSunWizard(DarkSunBuilder):
    title = "Dark Sun"
    pitch = (
        "A dying world under a crimson sun, for Genesys. Spend XP on skills, talent trees and"
        " psionics, and arm yourself with bone and obsidian."
    )
    credit = (
        "Dark Sun for Genesys is a fan conversion by Luctius Invictus. Genesys belongs to Fantasy"
        " Flight Games, and Dark Sun to TSR and Wizards of the Coast; thanks also to Athas.org."
    )
    steps = (
        Step("race", "Race", opening.race),
        Step("career", "Career", opening.career),
        Step("free-ranks", "Free ranks", opening.free_ranks),
        Step("characteristics", "Characteristics", training.characteristics, sells=True),
        Step("skills", "Skills", training.skills, sells=True),
        Step("talents", "Talents", planning.talents, sells=True),
        Step("psionics", "Psionics", trees.psionics, sells=True),
        Step("motivation", "Motivation", story.motivation),
        Step("wild-talent", "Wild talent", story.wild_talent),
        Step("gear", "Gear", gear.gear, sells=True),
        Step("details", "Name and details", story.details),
        Step("review", "Review", review.review),
    )
    pages = (
        Step("xp", "XP and grants", training.experience),
        Step("skills", "Skills", training.skills, sells=True),
        Step("talents", "Talents", planning.talents, sells=True),
        Step("psionics", "Psionics", trees.psionics, sells=True),
        Step("inventory", "Money and gear", inventory.inventory),
        Step("shop", "Shop", gear.gear, "gear", sells=True),
        log.PAGE,
    )
    exports = {
        "foundry": Export(
            "Foundry VTT",
            "An actor for the Genesys system. In Foundry, make a character, right-click it and"
            " choose Import Data. It is untried in a running Foundry.",
            foundry.export,
        )
    }
    roller = DarkSunRoller
    table = DarkSunTable()
    actions = SHARED_ACTIONS | {
        "race": opening_actions.SetRace,
        "career": opening_actions.PickSpecialisation,
        "free-rank": opening_actions.PlaceFreeRank,
        "characteristic": training_actions.RaiseCharacteristic,
        "skill": training_actions.RaiseSkill,
        "specialisation": training_actions.AddSpecialisation,
        "talent": training_actions.TakeTalent,
        "power": training_actions.TakePower,
        "follow": goals.FollowPath,
        "pin": goals.PinGoal,
        "award": training_actions.AddStartingXp,
        "motivation": story_actions.PickMotivation,
        "roll-motivation": story_actions.RollMotivation,
        "write-motivation": story_actions.WriteMotivation,
        "wild-talent": story_actions.PickWildTalent,
        "roll-wild-talent": story_actions.RollWildTalent,
        "write-wild-talent": story_actions.WriteWildTalent,
        "finish": story_actions.FinishCreation,
        "item": gear_actions.BuyOne,
        "quantity": gear_actions.SetQuantity,
        "attach": gear_actions.FitAttachment,
        "equip": gear_actions.Equip,
        "earn": training_actions.EarnXp,
        "grant": training_actions.GrantRating,
        "money": money.ChangeMoney,
        "haggle": money.Haggle,
        "haggle-attachment": money.HaggleAttachment,
        "sell": money.SellItem,
        "use": inventory_actions.UseItem,
        "damage": inventory_actions.DamageItem,
        "detach": inventory_actions.RemoveAttachment,
        "write": custom.WriteItem,
        "track": harm.Track,
        "hit": harm.TakeHit,
        "injury": harm.SufferInjury,
        "heal": harm.HealInjury,
        "condition": encounter.SetCondition,
        "commit": encounter.Commit,
        "tick": encounter.Tick,
        "end-encounter": encounter.EndEncounter,
        "new-session": encounter.NewSession,
        "companion": encounter.ChooseCompanion,
        "spend": dice.SpendPips,
        "favourite": dice.KeepSpell,
    }

    def summary(self) -> Context:
        return sheet.summary(self)

    def sheet_context(self) -> Context:
        return sheet.context(self)

    def dossier(self) -> Dossier:
        return dossier.of(self)
