from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.models import WordCategory
from trivia.rules.stop import MAX_WORD, tidy
from trivia.services.content_languages import is_foreign


def words_typed(data: Mapping[str, Any]) -> dict[int, str]:
    """Return the changed `word-ID` fields by category id, unvalidated because the rules judge them.

    `saved-ID` is the word as this tab last saw it saved. A field that still matches it is left out,
    so that it does not overwrite what another tab has saved since.
    """
    ids = (name.removeprefix("word-") for name in data if name.startswith("word-"))
    return {
        int(n): data[f"word-{n}"]
        for n in ids
        if n.isdecimal() and len(n) < 19 and tidy(data[f"word-{n}"]) != data.get(f"saved-{n}")
    }


class SuggestionForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=MAX_WORD)
    category = forms.ModelChoiceField(
        WordCategory.objects.filter(is_active=True),
        label=_("Category"),
        to_field_name="name",
        empty_label=None,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["category"]
        listed = sorted(field.queryset, key=lambda each: is_foreign(each.language))
        field.choices = [(each.name, each.name) for each in listed]
