"""The names that 0.1.0 offered to the author of a game. Nothing in this project uses them."""

import sys
from importlib import import_module

# Modules that have moved whole, or whose old contents this package rebuilds.
MODULES = {
    **dict.fromkeys(("builders", "hurts", "wares"), "characters.compat.builders"),
    "shared_actions": "characters.actions.registry",
    "changes": "characters.actions.changes",
    "finishing": "characters.actions.finishing",
    "controls": "characters.display.controls",
    "dossier": "characters.display.dossier",
    "figures": "characters.display.figures",
    "meters": "characters.display.meters",
    "rolling": "characters.display.dice_page",
    "symbols": "characters.display.symbols",
    "sizes": "characters.files.sizes",
    "log": "characters.views.log",
    "parties.house_rules": "rules.engine.house_rules",
    "parties.actions.base": "characters.parties.forms",
}
# These were in characters.actions, which is now a package.
FORMS = (
    *("Action", "Purchase", "Cascading", "Question", "Choice", "Reason", "TextField"),
    *("BadRequest", "Stale", "DICE", "reason_field", "cleaned"),
)


def install() -> None:
    for old, new in MODULES.items():
        package, _, name = f"characters.{old}".rpartition(".")
        module = sys.modules[f"{package}.{name}"] = import_module(new)
        setattr(import_module(package), name, module)
    actions, forms = import_module("characters.actions"), import_module("characters.forms")
    for name in FORMS:
        setattr(actions, name, getattr(forms, name))
