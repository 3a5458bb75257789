from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.models.players import MAX_NAME


class AddForm(forms.Form):
    name = forms.CharField(
        label=_("Their account’s name"),
        max_length=MAX_NAME,
        widget=forms.TextInput(attrs={"dir": "auto", "autocomplete": "off"}),
    )


class RemoveForm(forms.Form):
    remove = forms.IntegerField(min_value=1, max_value=2**62)
