from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.rules.groups.gradebook import MAX_NIGHTS


class BestNightsForm(forms.Form):
    best_nights = forms.IntegerField(
        label=_("Best nights that count"),
        help_text=_("Leave it empty to count every night."),
        required=False,
        min_value=1,
        max_value=MAX_NIGHTS,
    )
