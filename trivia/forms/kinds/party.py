"""The party games as rounds of a quiz."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from trivia.forms.kinds.base import ANY, RIGHT, AnswersForm, EntriesField, EntryField
from trivia.rules.hangman import MAX_WORD
from trivia.rules.kinds.number import MAX_UNIT
from trivia.rules.text import numbers
from trivia.services.stop.words import STARTER_CATEGORIES


class PriceForm(AnswersForm):
    entry_fields = {"correct": RIGHT}

    correct = EntryField(_("Price"), numbers.MAX_LENGTH)
    unit = EntryField(_("Currency"), MAX_UNIT, help_text=_("Such as $, € or kr."))


class StopForm(AnswersForm):
    entry_fields = {"correct": ANY}

    correct = EntriesField(
        _("Categories"),
        rows=5,
        help_text=format_lazy(
            _("Up to eight, one a line. The site checks {lists}, and you mark any other."),
            lists=", ".join(STARTER_CATEGORIES),
        ),
    )
    unit = EntryField(_("Letter"), MAX_UNIT, help_text=_("Leave it empty to draw one."))


class HangmanForm(AnswersForm):
    entry_fields = {"correct": RIGHT}

    correct = EntryField(_("Word or phrase"), MAX_WORD)
