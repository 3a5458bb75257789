"""Adding a file's questions to the bank."""

from trivia.services.importing.categories import category_for_file, checked_category
from trivia.services.importing.outcomes import Outcome, summary
from trivia.services.importing.publishing import import_reading
from trivia.services.importing.rows import question_from
from trivia.services.importing.staging import clear_abandoned

__all__ = [
    "Outcome",
    "category_for_file",
    "checked_category",
    "clear_abandoned",
    "import_reading",
    "question_from",
    "summary",
]
