"""Upgrade the draft and its history to schema 2. Releases are upgraded when they are read."""

from django.db import migrations

from rules.darksun.upgrades import to_schema_2

# The fingerprints of Psionic Hunter, the one fixture that the upgrade changes. Left with the old
# one, the fixture sync would report an admin's edit to that entry as a conflict.
SCHEMA_1 = "ec26fc323412c2d5be4c8e798631f810ca0d50edeab78888249984e2bd32ea4e"
SCHEMA_2 = "4d68e72563ed2de546fb34ba0755479d7a42da685071e6c665784e54486bdc42"


def upgrade(apps, schema_editor):
    models = apps.get_app_config("darksun").get_models()
    columns = [(model.objects.all(), "effects") for model in models if hasattr(model, "effects")]
    edits = apps.get_model("rules", "Edit").objects.filter(game="darksun")
    for rows, column in [*columns, (edits, "before"), (edits, "after")]:
        for pk, value in rows.values_list("pk", column):
            if (upgraded := to_schema_2(value)) != value:
                rows.filter(pk=pk).update(**{column: upgraded})
    shipped = apps.get_model("rules", "ShippedRow").objects
    shipped.filter(fingerprint=SCHEMA_1).update(fingerprint=SCHEMA_2)


class Migration(migrations.Migration):
    dependencies = [("darksun", "0002_provisions"), ("rules", "0002_announcements")]
    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
