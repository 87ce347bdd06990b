def names(visitor):
    return [ware["id"].removeprefix("ware-") for ware in visitor.page.select(".ware")]


def test_every_item_and_attachment_is_on_some_shelf(mul, rulebooks):
    shelves = [tab["href"] for tab in mul.step("gear").page.select(".tabs a")][2:]
    stocked = [slug for shelf in shelves for slug in names(mul.step("gear", shelf))]
    book = rulebooks["darksun"]
    assert sorted(stocked) == sorted([*book.items, *book.attachments])


def test_search_looks_everywhere_and_puts_names_first(mul):
    assert names(mul.step("gear", "?q=WATER"))[0] == "waterskin"
    assert "trikal" in names(mul.step("gear", "?q=pierce+heavy"))
    assert "Nothing in the shop matches “<xyz>”" in mul.step("gear", "?q=<xyz>").text()


def test_gear_stacks_and_weapons_stay_apart(mul):
    mul.step("gear", "?q=e").tap("buy-waterskin", "buy-waterskin", "buy-knife", "buy-knife")
    bought = [(raw["id"], raw["quantity"]) for raw in mul.character.ledger if raw["do"] == "buy"]
    assert bought == [("waterskin", 2), ("knife", 1), ("knife-2", 1)]
    assert mul.tap("less-waterskin", "less-knife").figure("money") == "470 cp"


def test_a_quantity_can_be_typed_within_the_money(mul):
    mul.step("gear", "?q=javelin").tap("buy-javelin").step("gear", "?shelf=owned")
    mul.submit("stack-javelin", quantity=4)
    assert (mul.figure("money"), mul.figure("encumbrance")) == ("340 cp", "2")
    assert (
        "9 more would cost 360 cp, and you have 340 cp."
        in mul.submit("stack-javelin", quantity=13).notice
    )
    assert "Quantity" in mul.submit("stack-javelin", quantity=0).notice
    assert mul.figure("money") == "340 cp"


def test_what_fits_is_equipped_on_buying_and_hands_are_counted(mul):
    mul.step("gear", "?q=e").tap("buy-shield", "buy-gouge", "buy-chitin-armour")
    assert (mul.figure("soak"), mul.figure("melee")) == ("5", "1")
    assert "Hands full" in mul.step("gear", "?shelf=owned").text("#equip-gouge")
    assert "put away Shield first" in mul.try_tap("equip-gouge").notice
    mul.tap("equip-shield", "equip-gouge", "undo-chitin-armour")
    assert mul.character.play == {"equipped": ["gouge"]}


def test_an_attachment_is_fitted_and_goes_with_its_item(mul):
    mul.step("gear", "?shelf=weapons").tap("buy-knife")
    mul.step("gear", "?shelf=attachments").tap("fit-knife-serrated-edge")
    mul.step("gear", "?shelf=owned")
    assert "Vicious 1" in mul.text("#owned-knife")
    assert "cannot be stacked" in mul.submit("stack-knife", quantity=2).notice
    assert "Serrated Edge on Knife (75 cp)" in mul.tap("undo-knife").question
    assert mul.answer().figure("money") == "500 cp"


def test_the_running_encumbrance_warns_of_overload(mul):
    mul.step("gear", "?q=ladder").tap("buy-ladder", "buy-ladder")
    assert mul.text(".load").startswith("Encumbrance 10 of 8 : 2")


def test_two_of_one_weapon_can_be_told_apart(mul):
    mul.step("gear", "?shelf=weapons").tap("buy-knife", "buy-knife", "buy-buckler")
    mul.step("gear", "?shelf=owned")
    assert "put away Knife or Knife #2 first" in mul.try_tap("equip-buckler").notice


def test_search_knows_the_books_spelling_of_armour(mul):
    assert names(mul.step("gear", "?q=chitin+armor"))[0] == "chitin-armour"


def test_a_load_over_the_threshold_by_brawn_loses_the_free_maneuver(owner):
    owner.start().tap("race-human").step("career").tap("pick-gladiator", "pick-thug")
    owner.step("gear", "?shelf=adventuring").tap(*["buy-waterskin"] * 8)
    assert "8 of 7" in owner.text(".load")
    assert "maneuver" not in owner.text(".load")
    assert "you lose your free maneuver" in owner.tap("buy-waterskin").text(".load")
    assert "you lose your free maneuver" in owner.sheet().text(".load")


def test_what_costs_too_much_is_locked_and_a_tap_gives_the_sums(mul):
    mul.step("gear", "?shelf=weapons").tap("buy-lotulis")
    assert (mul.locked("buy-cahulaks"), mul.locked("buy-net")) == (True, False)
    assert "Too costly" in mul.text("#buy-cahulaks")
    assert "Cahulaks costs 240 cp and you have 200 cp." in mul.try_tap("buy-cahulaks").notice
    assert not mul.tap("less-lotulis").locked("buy-cahulaks")
