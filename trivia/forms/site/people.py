"""The forms of the admin's Find a person page."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.services.people import records


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Name or email address"),
        max_length=254,
        required=False,
        widget=forms.TextInput(attrs={"dir": "auto", "autocomplete": "off"}),
    )
    page = forms.IntegerField(
        min_value=1,
        required=False,
        error_messages=dict.fromkeys(["invalid", "min_value"], _("There is no such page.")),
    )


class TicksField(forms.Field):
    widget = forms.MultipleHiddenInput
    default_error_messages = {
        "required": _("Tick the rows that are this person’s first."),
    }

    def clean(self, value: Any) -> records.Selection:
        tokens = super().clean(value)
        if not all(re.match(records.TOKEN, token) for token in tokens):
            raise forms.ValidationError(
                _("That selection cannot be read, so nothing was changed. Tick the rows again.")
            )
        return records.Selection(tokens)


class TicksForm(forms.Form):
    record = TicksField()
