"""The last look before finishing."""

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.display import controls
from characters.display.controls import Control, act, judged
from rules.darksun.engine.advisor.hints import hints
from rules.darksun.engine.creation.entries.base import MoneyPurchase, XpPurchase
from rules.darksun.engine.creation.entries.story import Finish


def review(builder: DarkSunBuilder, query: QueryDict) -> Context:
    draft, build, core = builder.draft, builder.build, builder.book.core
    offer = draft.offer(Finish(pocket_money=core.pocket_money_dice))
    words = "Finish again" if builder.held else "Finish and roll pocket money"
    finish = Control("finish", act(action="finish"), words, "", "finish")
    spending = {
        heading: [
            (line, controls.undo(f"undo-{line.uid}", draft, line))
            for line in draft.lines
            if isinstance(line.entry, kind)
        ]
        for heading, kind in (("XP spent", XpPurchase), ("Money spent", MoneyPurchase))
    }
    unspent = f"You have {build.xp_available} XP unspent. It is kept, but it can buy"
    advice = [
        (build.xp_available, unspent, "characteristics", "characteristics", " only now."),
        (not builder.character.name, "You have", "details", "no name", " yet."),
        (not build.possessions, "You have bought", "gear", "no gear", "."),
        *((True, *hint) for hint in hints(build)),
    ]
    return {
        "missing": build.missing(),
        "advice": [line for applies, *line in advice if applies],
        "spending": {heading: lines for heading, lines in spending.items() if lines},
        "pocket_dice": f"{core.pocket_money_dice}d{core.pocket_money_sides}",
        "finish": judged(finish, offer.refusal),
    }
