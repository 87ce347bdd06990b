"""The hooks through which shared writes, undo and imports handle Dark Sun's play state."""

from dataclasses import replace

from characters.actions.play import performed
from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.games import Tracker
from characters.models import Roll
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.money import coins
from rules.darksun.engine.play.gear import FollowEntry
from rules.darksun.engine.play.state import State
from rules.engine.play import Stored


class DarkSunTracker(Tracker[DarkSunBuilder]):
    play_shapes = State.shapes()

    def figures(self, builder: DarkSunBuilder) -> dict[str, str | int]:
        sheet, state = builder.sheet, builder.state
        return {
            "Wounds": f"{state.wounds} of {sheet.wound_threshold.value}",
            "Strain": f"{state.strain} of {sheet.strain_threshold.value}",
            "Soak": sheet.soak.value,
            "Melee defense": sheet.melee_defense.value,
            "Ranged defense": sheet.ranged_defense.value,
            "XP left": builder.build.xp_available,
            "Money": coins(builder.build.bits),
        }

    def fitted(self, draft: DarkSunDraft, play: Stored) -> Stored:
        state = State.read(play).fitted_to(draft.build)
        return state.stored_over({"equipped": []} | play)  # a file always has this key

    def entered(self, builder: DarkSunBuilder, change: Change) -> Change:
        assert isinstance(change.draft, DarkSunDraft)
        then = performed(builder, FollowEntry(change.draft))
        return replace(change, fields=then.fields, aside=then.summary, undo=then.undo)

    def not_restored(self, builder: DarkSunBuilder, draft: DarkSunDraft, play: Stored) -> list[str]:
        state = State.read(play)
        back = set(state.equipped) - set(builder.state.equipped)
        if back - set(state.fitted_to(draft.build).equipped):
            return ["It is only carried, since something else has taken its place."]
        return []

    def unspent(self, builder: DarkSunBuilder, roll: Roll) -> Roll:
        return roll.record(Result.model_validate(roll.result).unspent())


TRACKER = DarkSunTracker()
