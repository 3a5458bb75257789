"""Finding, filing and sharing quizzes."""

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.rules.quizzes import MAX_TITLE


class QuizFilterForm(forms.Form):
    q = forms.CharField(label=_("Search"), max_length=100, required=False)
    folder = forms.CharField(label=_("Folder"), max_length=MAX_TITLE, required=False)


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder"),
        max_length=MAX_TITLE,
        required=False,
        help_text=_("Pick a folder or type a new name. Leave it empty for no folder."),
        widget=forms.TextInput(attrs={"dir": "auto", "list": "folders", "autocomplete": "off"}),
    )


class ShareForm(forms.Form):
    link = forms.ChoiceField(choices=[("on", "on"), ("off", "off")])
