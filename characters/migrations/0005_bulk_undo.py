from django.db import migrations


def convert(apps, schema_editor):
    """Finish for me kept its way back under "before", which a duplicate also inherited."""
    characters = apps.get_model("characters", "Character").objects
    for character in characters.filter(wizard__has_key="before").iterator():
        old = character.wizard.pop("before")
        finishing = character.events.filter(
            revision=old["revision"], summary__endswith=" is finished."
        )
        if old["revision"] == character.revision and finishing.exists():
            same = {"refused": character.refused, "release_id": character.release_id}
            equipped = {key: each for key, each in character.play.items() if key == "equipped"}
            character.wizard["bulk"] = {
                "words": "The advisor finished this character for you.",
                "ledger": old["ledger"],
                "before": same | {"name": "", "play": old["play"], "pending": old["pending"]},
                "after": same
                | {"name": old["named"], "play": old["play"] | equipped, "pending": []},
            }
        character.save(update_fields=["wizard"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_limits_and_last_visits")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
