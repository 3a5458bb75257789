from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trivia", "0030_reported_questions"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="grade",
            index=models.Index(
                fields=["sitting", "is_under_way", "member", "percent", "points"],
                name="figures_of_grades",
            ),
        ),
    ]
