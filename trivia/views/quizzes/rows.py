"""What the editor's list shows of a question."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.formats import get_format
from django.utils.translation import gettext

from trivia import question_html
from trivia.formats.checks import references
from trivia.forms.quizzes.questions import USUAL_KIND
from trivia.models import QuizQuestion
from trivia.rules.kinds.base import Kind


@dataclass
class Row:
    question: QuizQuestion
    # The ids of the questions that this one would go before if moved up or moved down.
    up_before: int | None = None
    down_before: int | None = None

    @cached_property
    def kind(self) -> Kind:
        return self.question.as_kind()

    def is_usual_kind(self) -> bool:
        return self.question.kind == USUAL_KIND

    def title(self) -> str:
        return gettext(self.kind.title)

    def switches(self) -> list[str]:
        return [gettext(switch) for switch in self.kind.written().switches]

    def answers(self) -> list[tuple[str, bool]]:
        """Each answer, and whether it is right. An empty chart has them in the author's order."""
        written, mark = self.kind.written(), get_format("DECIMAL_SEPARATOR")
        # Stop! has categories and a letter in place of answers and a unit.
        are_right = bool(self.kind.solution_lines())
        unit = written.unit if are_right else ""
        answers = [(bar.label, bar.is_correct) for bar in self.kind.tally([])] or [
            (f"{self.kind.localized(line, mark)} {unit}".strip(), are_right)
            for line in written.correct
        ]
        answers += [(line, False) for line in written.wrong if (line, False) not in answers]
        return [
            (question_html.answer_line_of(line, self.question, self.kind), is_right)
            for line, is_right in answers
        ]

    def problems(self) -> list[str]:
        return question_html.problems(self.question, self.kind)

    def has_caution(self) -> bool:
        return bool(self.suspect or self.problems())

    @cached_property
    def suspect(self) -> str:
        """A choice that seems to refer to others by position, which shuffling would break."""
        # A poll's choices are never shuffled.
        choices = self.kind.shown if self.kind.is_scored else ()
        return next(iter(references.suspects(self.question.text, choices)), "")
