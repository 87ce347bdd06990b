"""Taps at random whatever a character's pages offer, for tests of what must always hold."""

from urllib.parse import parse_qs

from characters.games import game_of, open_character

SHELVES = {
    "darksun": ["weapons", "armour", "attachments", "adventuring", "alchemical", "owned"],
    "iroas": ["ravdoi", "starter", "weapon", "armor", "owned"],
}


def action_of(act):
    return parse_qs(act)["action"][0]


def steps_of(character):
    builder = open_character(character)
    return game_of(builder).wizard.steps(builder)


def pages(visitor):
    """The address of each page that can change the character."""
    builder = open_character(visitor.character)
    root = builder.character.get_absolute_url()
    if builder.draft.finished:
        found = [root, *(f"{root}play/{each.slug}/" for each in game_of(builder).pages)]
    else:
        reached = (
            slug
            for slug, state in game_of(builder).wizard.progress(builder).items()
            if state != "locked"
        )
        found = [f"{root}build/{slug}/" for slug in reached]
    found += [f"{url}?tree=%2B" for url in found if url.endswith("/talents/")]
    found += [f"{url}?show=all" for url in found if url.endswith("/skills/")]
    shops = [url for url in found if url.endswith(("/gear/", "/shop/"))]
    return found + [f"{url}?shelf={shelf}" for url in shops for shelf in SHELVES[builder.game]]


def offers(visitor, dice):
    """By action, each thing that the page would send."""
    found = {}
    for control in visitor.page.select("#page [name=act]:not([aria-disabled])"):
        form = None if control.get("form") else control.find_parent("form")
        fields = (filled(form, dice) if form else {}) | {"act": control["value"]}
        found.setdefault(action_of(control["value"]), []).append(fields)
    return found


def filled(form, dice):
    fields = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        name, kind = field["name"], field.get("type", field.name)
        if kind == "select":
            fields[name] = dice.choice([e.get("value", e.text) for e in field.select("option")])
        elif kind in ("radio", "checkbox"):
            fields[name] = dice.choice(form.select(f"[name='{name}']")).get("value", "on")
        elif kind == "number":
            fields[name] = field.get("value") or (9 if name == "damage" else dice.randint(1, 2))
        elif name != "nonce":
            fields[name] = field.get("value") or ("Words" if field.has_attr("required") else "")
    return fields


def agree(visitor, dice, until=lambda: False):
    """Answer whatever the last tap asked."""
    for _ in range(4):
        if not visitor.question or until():
            break
        visitor.send(**filled(visitor.page.select_one("dialog form"), dice))
    return visitor
