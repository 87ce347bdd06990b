"""What it takes to add a play action, and that a game written for 0.1.0 still runs."""

from dataclasses import dataclass, replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django import forms

from characters.actions.play import forms_for
from characters.games import GAME_PAGES
from characters.parties.tables import TABLES
from rules.darksun.engine.play.state import Action
from rules.engine.play import Damage, Played


@dataclass(frozen=True)
class Rest(Action):
    do = "rest"

    nights: Damage = 1

    def apply(self, sheet, state):
        return Played(replace(state, wounds=max(0, state.wounds - self.nights)), "Rested.", "rest")


def test_an_engine_class_alone_makes_an_action_that_is_checked_logged_and_undone(
    rikka, monkeypatch
):
    [(name, form)] = forms_for(SimpleNamespace(Rest=Rest)).items()
    monkeypatch.setitem(GAME_PAGES["darksun"].actions, name, form)
    rikka.send("action=track&track=wounds&by=5").send("action=rest&nights=2").send("action=rest")
    assert (rikka.notice, rikka.character.play["wounds"]) == ("Rested.", 2)
    assert rikka.character.events.latest("pk").summary == "Rested."
    assert rikka.tap("undo-hurt").character.play["wounds"] == 3
    assert rikka.send("action=rest&nights=-1").response.status_code == 400
    assert rikka.notice.startswith("Nights: Ensure this value is greater than or equal to 0.")


@pytest.mark.parametrize(
    "name",
    [
        *(f"characters.builders.{each}" for each in ("Builder", "register", "Step", "Change")),
        *(f"characters.actions.{each}" for each in ("Action", "Purchase", "Cascading", "Question")),
        "characters.shared_actions.SHARED_ACTIONS",
        "characters.finishing.Finishing",
        "characters.log.PAGE",
        "characters.controls.Control",
        "characters.dossier.Dossier",
        "characters.rolling.Roller",
        "characters.hurts.reverted",
        "characters.changes.completed",
        "characters.sizes.check",
        "characters.writes.change",
        "characters.parties.tables.Table",
        "characters.parties.writes.change",
        "rules.admin.EntryAdmin",
        "rules.compendium.Article",
        "rules.engine.entries.judge",
        "rules.games.Game",
        "rules.games.register",
    ],
)
def test_a_name_that_the_docs_have_offered_still_imports(name):
    module, _, member = name.rpartition(".")
    assert hasattr(import_module(module), member)


@pytest.fixture
def one_class_iroas(monkeypatch):
    """Iroas as one Builder with a dict for its play state, as adding-a-game.md had it in 0.1.0."""
    from characters.builders import Builder, Change, register
    from characters.hurts import Count, hurt
    from characters.shared_actions import SHARED_ACTIONS

    from characters.actions import Action as OldAction
    from characters.iroas.builder import IroasBuilder
    from characters.iroas.table import IroasTable
    from rules.iroas.engine import house_rules
    from rules.iroas.engine.draft import IroasDraft
    from rules.iroas.engine.health import Harm

    now = GAME_PAGES["iroas"]

    class Bleed(OldAction):
        stage = "play"
        by = forms.IntegerField()

        def perform(self, builder):
            lethal = builder.play.get("lethal", 0) + self.cleaned_data["by"]
            return Change("Bled.", fields={"play": hurt(builder.play, "bleeding", lethal=lethal)})

    class OldTable(IroasTable):
        figures = now.tracker.figures
        barrable, content = staticmethod(house_rules.barrable), staticmethod(house_rules.content)

    class Old(Builder):
        game, title, pitch, credit, pending_key = "iroas", "Old Iroas", "", "", "waiting"
        play_shapes, headings, table = {"lethal": Count}, {}, OldTable()
        advisor, roller, pages = now.advisor, now.roller, now.pages
        actions = SHARED_ACTIONS | {"bleed": Bleed, "step": now.actions["step"]}
        build, concept, origin = IroasBuilder.build, IroasBuilder.concept, IroasBuilder.origin
        sheet = property(IroasBuilder.sheet.func)
        steps = property(now.wizard.steps)
        track = property(lambda self: Harm(self.play.get("lethal", 0)))
        sheet_context, dossier = now.sheet_context, now.dossier

        def open_draft(self):
            return IroasDraft.open(self.book, self.character.ledger)

        def progress(self):
            return now.wizard.progress(self)

        def summary(self):
            return now.wizard.summary(self)

        def numbers(self):
            return now.comparer.numbers(self)

    monkeypatch.setitem(GAME_PAGES, "iroas", now)
    monkeypatch.setitem(TABLES, "iroas", TABLES["iroas"])
    register(Old)


def test_a_game_written_as_one_class_is_built_played_undone_and_exported(one_class_iroas, owner):
    assert "Build for Old Iroas" in owner.visit("/").text("main")
    assert owner.start("iroas").tap("option-aspida").character.ledger[0]["option"] == "aspida"
    assert owner.copy("corky", "iroas").send("action=bleed&by=2").character.play["lethal"] == 2
    assert owner.tap("undo-hurt").notice == "Undid bleeding. Damage: 0 of 16. Lethal: 0."
    assert owner.visit(f"/characters/{owner.pk}/file/").response.status_code == 200
