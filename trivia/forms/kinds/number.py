import re

from django.utils.translation import gettext_lazy as _

from trivia.forms.kinds.base import RIGHT, AnswersForm, EntryField, blaming, fault
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.number import CLOSEST_WINS, MAX_UNIT, Number
from trivia.rules.text import numbers


class NumberForm(AnswersForm):
    """Numbers are shown and read as the page's language writes them."""

    entry_fields = {"correct": RIGHT}
    switch_labels = {
        CLOSEST_WINS: (
            _("Closest wins"),
            _("In a live room, the nearest answer wins. An assignment uses the tolerance."),
        )
    }

    correct = EntryField(_("Right number"), numbers.MAX_LENGTH)
    tolerance = EntryField(
        _("Tolerance"),
        numbers.MAX_LENGTH,
        help_text=_("How far off is still right: a number, or a share such as 2%."),
    )
    unit = EntryField(_("Unit"), MAX_UNIT, help_text=_("Players may leave it out."))

    def show(self, question: Number) -> None:
        super().show(question)
        number, _sign, tolerance = self.initial["correct"].partition(" ± ")
        self.initial.update(correct=number, tolerance=tolerance)

    def read(self) -> Kind:
        number = self.cleaned_data["correct"]
        if not number:
            raise fault("correct", _("Give the number that is right."))
        question = super().read()
        if tolerance := re.sub(r"^(±|\+/?-)", "", self.cleaned_data["tolerance"]):
            with blaming("tolerance"):
                return self.checked(self.written()._replace(correct=(f"{number} ± {tolerance}",)))
        return question
