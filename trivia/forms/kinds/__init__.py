"""The editor's fields for each kind of question. `kinds/NAME/edit.html` lays them out."""

from trivia.forms.kinds.base import AnswersForm
from trivia.forms.kinds.choices import ChoiceForm, SeveralForm
from trivia.forms.kinds.lines import AnyKindForm, OrderForm, PollForm, TypedForm
from trivia.forms.kinds.match import MatchForm
from trivia.forms.kinds.number import NumberForm
from trivia.forms.kinds.party import HangmanForm, PriceForm, StopForm
from trivia.rules.kinds.base import Kind

_FORMS: dict[str, type[AnswersForm]] = {
    "choice": ChoiceForm,
    "several": SeveralForm,
    "typed": TypedForm,
    "number": NumberForm,
    "order": OrderForm,
    "match": MatchForm,
    "poll": PollForm,
    "price": PriceForm,
    "stop": StopForm,
    "hangman": HangmanForm,
}


def form_for(kind: type[Kind]) -> type[AnswersForm]:
    return _FORMS.get(kind.name, AnyKindForm if kind.is_answered else AnswersForm)
