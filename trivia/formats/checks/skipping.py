"""Why a question is left out, in the same words for every format."""

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import choice, entries

NO_ANSWER = choice.NO_ANSWER
TOO_FEW = entries.TOO_FEW
TOO_MANY = entries.TOO_MANY
NO_TEXT = gettext_noop("The question has no text.")
SEVERAL_RIGHT = gettext_noop("It has several right answers.")
NONE_RIGHT = gettext_noop("No choice is marked as right.")
NO_SUCH_CHOICE = gettext_noop("The answer “%(answer)s” matches no choice.")
NO_SUCH_LETTER = gettext_noop("The answer “%(answer)s” is not the letter of a choice.")
NOT_NEXT_CHOICE = gettext_noop("Line %(line)d is not the next choice.")
ONLY_IN_A_QUIZ = gettext_noop(
    "Its kind is “%(kind)s”. The bank holds only single choices, but a quiz would take it."
)
CHOICE_WITH_PICTURE = gettext_noop("A choice has a picture.")
SEVERAL_PICTURES = gettext_noop("It has more than one picture.")
PICTURE_MISSING = gettext_noop("Its picture, “%(name)s”, is not in the file.")
MEDIA_LOST = gettext_noop("It needs a picture, a clip or an equation that cannot be imported.")
TOO_MANY_ANSWERS = gettext_noop("It has more than %(limit)d answers.")
BROKEN_CHARACTER = gettext_noop("It contains a NUL or a broken character.")
ESSAY = gettext_noop("It is an essay question.")
MATCHING = gettext_noop("It is a matching question.")
NUMERICAL = gettext_noop("It is a numerical question.")
SHORT_ANSWER = gettext_noop("It is a short answer question.")
CLOZE = gettext_noop("It is a cloze question, with embedded answers.")
DESCRIPTION = gettext_noop("It is a description, with no answers.")


def other_kind(kind: str) -> BadInput:
    return BadInput(
        gettext_noop("This site has no kind of question like “%(kind)s”."), kind=kind[:40]
    )


def no_such_choice(answer: str) -> BadInput:
    return BadInput(NO_SUCH_CHOICE, answer=answer[:80])
