"""Setting a fight up, and attacking in it, through its pages."""

from urllib.parse import urljoin


def begin(table, **foe):
    """One revealed foe, and round 1 with the players first. Returns the foe's id."""
    gm = table.page(table.gm, "fight/").submit("add-foe", "add-seen", **foe)
    [id_] = table.party.state["fight"]["foes"]
    rollers = [each["id"].removeprefix("unrolled-") for each in gm.page.select("#unrolled > li")]
    for place, each in enumerate(rollers):
        gm.tap(f"initiative-{each}-typed").answer(success=9 - place, advantage=0, total=9 - place)
    gm.tap("next-turn")
    return id_


def aim(visitor, link, more=""):
    """Open a roll over the page, as the script does."""
    query = visitor.page.by_id(link)["href"].split("?")[1]
    return visitor.visit(urljoin(visitor.url, f"./?roll=1&{query}{more}"))


def rolled(visitor, link, more="", **symbols):
    return aim(visitor, link, more).tap("real-dice").answer(**symbols)


def take(visitor, key):
    return visitor.tap(visitor.page.select_one(f"[id^=take-][id$='-{key}']")["id"])


def foe_state(table, id_):
    return table.party.state["fight"]["foes"][id_]


def struck(table, owner, captain, **symbols):
    gm = table.page(table.gm, "fight/")
    return rolled(gm, f"strike-{captain}-0-{owner.pk}", **symbols)
