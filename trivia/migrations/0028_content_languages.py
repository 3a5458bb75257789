"""Give categories a language, label the starter content, and key Arabic Stop! words anew."""

import re
from typing import Any

from django.db import migrations, models

STOP_CATEGORIES = ("Animal", "Country", "Food", "City", "Occupation", "Sport")
HANGMAN_CATEGORIES = (
    *("Animals", "Body", "Clothes", "Food", "Home", "Jobs", "Music and art", "Nature", "School"),
    *("Science", "Sport", "Travel"),
)
ARABIC = "[\u0620-\u06ff]"
VARIANTS = str.maketrans("أإآٱؤئىةیک", "ااااوييهيك", "\u0670\u0640")


def label_starter_content(apps: Any, schema_editor: Any) -> None:
    """Nothing is known about the site's own categories, so they stay without a language."""
    starter = apps.get_model("trivia", "Question").objects.filter(
        source__startswith="Triviasite starter bank"
    )
    for model, which in {
        "Category": {"pk__in": starter.values("category")},
        "WordCategory": {"name__in": STOP_CATEGORIES},
        "HangmanWord": {"category__in": HANGMAN_CATEGORIES},
    }.items():
        apps.get_model("trivia", model).objects.filter(**which).update(language="en")


def new_key(key: str) -> str:
    return re.sub(r"^ال(?=\w\w)(?!له$)", "", key.replace("\u0640", "")).translate(VARIANTS)


def key_arabic_words(apps: Any, schema_editor: Any) -> None:
    """A word whose new key is taken is another spelling of that word, and keeps its old key."""
    for model in ("ValidAnswer", "Suggestion"):
        rows = apps.get_model("trivia", model).objects
        for row in list(rows.filter(key__regex=ARABIC)):
            if not rows.filter(category=row.category_id, key=new_key(row.key)).exists():
                rows.filter(pk=row.pk).update(key=new_key(row.key))
    for model, field in (
        ("ValidAnswer", "main_key"),
        ("Submission", "main_key"),
        ("Submission", "matched_key"),
    ):
        rows = apps.get_model("trivia", model).objects
        for pk, key in list(rows.filter(**{f"{field}__regex": ARABIC}).values_list("pk", field)):
            rows.filter(pk=pk).update(**{field: new_key(key)})


class Migration(migrations.Migration):
    dependencies = [
        ("trivia", "0027_languages"),
    ]

    operations = [
        *(
            migrations.AddField(
                model_name=model,
                name="language",
                field=models.CharField(blank=True, max_length=15, verbose_name="language"),
            )
            for model in ("category", "hangmanword", "wordcategory")
        ),
        migrations.RunPython(label_starter_content, migrations.RunPython.noop),
        migrations.RunPython(key_arabic_words, migrations.RunPython.noop),
    ]
