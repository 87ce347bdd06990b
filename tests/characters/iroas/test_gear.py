def test_a_trade_can_be_undone_with_what_it_paid_for(corky):
    corky.tap("trade", "buy-the-wall")
    assert (corky.figure("wealth"), corky.figure("points")) == ("5", "0")
    assert "The Wall" in corky.tap("untrade").question
    corky.answer()
    assert (corky.figure("wealth"), corky.figure("points")) == ("7", "1")


def test_a_stale_tab_does_not_trade_again(corky):
    trade = corky.act("trade")
    assert "1 trade by now" in corky.send(trade).send(trade).notice
    assert corky.figure("wealth") == "5"


def test_gear_sets_a_floor_under_wealth(corky):
    corky.step("gear", "?shelf=starter").tap("take-bronze-panoply")
    assert "Your gear needs Wealth 6" in corky.text("#trade")
    corky.tap("less-bronze-panoply", "trade")
    assert "Needs Wealth 6" in corky.text("#take-bronze-panoply")


def test_all_seventeen_ravdoi_are_shown_with_their_price_or_their_lock(corky):
    assert len(corky.page.select(".ware")) == 17
    assert corky.text("#buy-eternal-torch").startswith("1 point")
    assert "2 points short" in corky.text("#buy-the-caress")
    assert "Only in play" in corky.text("#buy-skyship")


def test_the_warlords_mark_takes_a_level_and_a_boon_for_each(corky):
    corky.tap("trade", "trade", "buy-warlords-mark-3")
    first, *later = corky.page.select("dialog select")
    assert (len(later), first.find(value="wits"), later[0].find(value="wits").text) == (
        2,
        None,
        "Wits +1d6",
    )
    corky.answer(boon0="lore", boon1="lore", boon2="wits")
    assert "Level 3 Lore +1 Lore +3 Wits +1d6" in corky.sheet().text()
    assert "+1d6 when you roll it" in corky.text("#why-wits")


def test_the_starter_list_is_marked_as_house_content_and_warns_of_weight(corky):
    corky.step("gear", "?shelf=starter")
    assert "this project’s own, and model-written" in corky.text(".step")
    assert "Too heavy: needs Strength 5" in corky.text("#ware-double-axe")
    assert "needs Strength 5" in corky.tap("take-double-axe").notice
    assert "Double Axe House content Too heavy" in corky.sheet().text()


def test_a_weapon_armor_and_item_can_be_written(corky):
    weapon = {"name": "Κοπίς <b>", "skill": "edged-weapons", "accuracy": -1, "damage": 3}
    corky.step("gear", "?shelf=weapon").submit("write-weapon", **weapon, text="Curved")
    corky.step("gear", "?shelf=armor").submit("write-armor", name="Scales", rating=2, penalty=1)
    corky.step("gear", "?shelf=item").submit("write-item", name="Lyre", wealth=2)
    text = corky.sheet().text()
    assert "Κοπίς <b> Wealth 1 Edged Weapons Accuracy −1 Damage 3d6 Strength 1 Curved" in text
    assert "Scales Wealth 1 Armor 2 Penalty 1" in text
    assert "Lyre Wealth 2" in text
    assert (corky.figure("attack-0-hit"), corky.figure("attack-0-parry")) == ("2d6+2", "8")


def test_a_written_weapon_asks_for_its_numbers_before_its_text(corky):
    fields = corky.step("gear", "?shelf=weapon").page.select("#write-weapon :is(input, select)")
    names = [each["name"] for each in fields if each.get("type") != "hidden"]
    assert names == ["name", "wealth", "skill", "accuracy", "damage", "strength", "text"]


def test_a_refused_stat_block_says_why_and_keeps_what_was_typed(corky):
    corky.step("gear", "?shelf=item").submit("write-item", name="Palace", wealth=8, text="Marble")
    assert corky.notice == "Palace needs Wealth 8, and yours is 7."
    assert corky.page.find(id="item-text")["value"] == "Marble"
    assert "Name: This field is required." in corky.submit("write-item", name=" ", wealth=1).notice
