from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("trivia", "0029_admin_labels"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="report",
            options={
                "verbose_name": "reported question",
                "verbose_name_plural": "reported questions",
            },
        ),
    ]
