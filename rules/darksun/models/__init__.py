from rules.darksun.models.core import CoreRules, Skill, Term
from rules.darksun.models.equipment import (
    Armour,
    ArmourQuality,
    Attachment,
    Gear,
    Mount,
    Quality,
    Weapon,
    WeaponQuality,
)
from rules.darksun.models.origins import (
    Motivation,
    MotivationCategory,
    Race,
    RaceAbility,
    WildTalent,
)
from rules.darksun.models.trees import Power, PowerUpgrade, Specialisation, Talent, TalentCell

__all__ = [
    "Armour",
    "ArmourQuality",
    "Attachment",
    "CoreRules",
    "Gear",
    "Motivation",
    "MotivationCategory",
    "Mount",
    "Power",
    "PowerUpgrade",
    "Quality",
    "Race",
    "RaceAbility",
    "Skill",
    "Specialisation",
    "Talent",
    "TalentCell",
    "Term",
    "Weapon",
    "WeaponQuality",
    "WildTalent",
]
