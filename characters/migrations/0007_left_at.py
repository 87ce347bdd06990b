from django.db import migrations, models


def keep_the_step(apps, schema_editor):
    characters = apps.get_model("characters", "Character").objects
    for pk, step in list(
        characters.filter(wizard__has_key="step").values_list("pk", "wizard__step")
    ):
        characters.filter(pk=pk).update(left_at=str(step)[:200])


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_guests_signed_out"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="left_at",
            field=models.CharField(
                blank=True,
                help_text="The wizard's step that was last open, and its tab.",
                max_length=200,
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="wizard",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="Any half-made choice, and the last bulk change.",
            ),
        ),
        migrations.RunPython(keep_the_step, migrations.RunPython.noop),
    ]
