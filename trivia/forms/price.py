from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class GuessForm(forms.Form):
    move = forms.IntegerField(label=pgettext_lazy("in a game", "Move"))
    # These fields are optional here, because the rules give a clearer error when one is missing.
    tile = forms.IntegerField(label=_("Tile"), required=False)
    slot = forms.IntegerField(label=_("Slot"), required=False)
