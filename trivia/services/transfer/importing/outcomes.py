"""The outcome of an import, and the messages that report it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from trivia.formats.messages import Place
from trivia.formats.records import QuestionRecord, Reading, Skipped, excerpt
from trivia.rules.text import squeeze
from trivia.services import content_languages
from trivia.wording import wording


def summary(imported: int, duplicates: int, skipped: int) -> str:
    """Return the line that ends the report of every kind of import."""
    counts = {"imported": imported, "duplicates": duplicates, "skipped": skipped}
    return (
        gettext("Imported %(imported)d, duplicates %(duplicates)d, skipped %(skipped)d.") % counts
    )


class Conflict(NamedTuple):
    """A duplicate question that marks a different choice as correct."""

    record: QuestionRecord
    other_answer: str
    # This is the other answer's place in the same file, or None if that answer is in the bank.
    other_where: Place | None = None

    @property
    def where(self) -> str:
        return wording(self.record.where)

    @property
    def in_words(self) -> str:
        words = (
            gettext("It marks “%(ours)s” as right, but %(where)s marks “%(other)s” and counts.")
            if self.other_where
            else gettext("The file marks “%(ours)s” as right, and the bank “%(other)s”.")
        )
        answers = {"ours": squeeze(self.record.correct), "other": squeeze(self.other_answer)}
        return words % {**answers, "where": self.other_where and wording(self.other_where)}


@dataclass
class Outcome:
    imported: int = 0
    duplicates: int = 0
    # These are the questions that the reader skipped, then those whose picture cannot be used.
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    # `differing` counts the duplicates whose answer, clues or explanation differ from the bank's.
    # `updated` counts those whose changes were applied.
    differing: int = 0
    updated: int = 0
    # This counts the duplicates of questions that are waiting, rejected or retired.
    out_of_play: int = 0
    is_refused: bool = False
    # These are the names of the categories that the import creates.
    new_categories: list[str] = field(default_factory=list)
    # The import gives `language` to its new categories, and to these, which have none yet.
    language: str = ""
    labelled_categories: list[str] = field(default_factory=list)
    # This is the category named after the file, if it is used and the file's name was too long.
    shortened_category: str = ""
    # These say how the updates have changed today's daily challenge.
    daily_notes: list[str] = field(default_factory=list)

    @property
    def usable(self) -> int:
        return self.imported + self.duplicates

    @property
    def summary(self) -> str:
        return summary(self.imported, self.duplicates, len(self.skipped))

    @property
    def notes(self) -> list[str]:
        updated = ngettext(
            "Updated %(count)d question.", "Updated %(count)d questions.", self.updated
        )
        idle = ngettext(
            "%(count)d duplicate is waiting, rejected or retired, and stays so.",
            "%(count)d duplicates are waiting, rejected or retired, and stay so.",
            self.out_of_play,
        )
        shortened = gettext("The file's name is too long for a category, so “%s” is used.")
        notes = (
            (updated % {"count": self.updated}, self.updated),
            (idle % {"count": self.out_of_play}, self.out_of_play),
            (shortened % self.shortened_category, self.shortened_category),
        )
        labelled = content_languages.notes_on_setting(self.labelled_categories, self.language)
        return [*(text for text, applies in notes if applies), *labelled, *self.daily_notes]

    def without_skipped(self, reading: Reading) -> Reading:
        """Return the reading with each question whose picture is unusable moved to `skipped`."""
        late = {(each.where, each.question) for each in self.skipped[len(reading.skipped) :]}
        kept = [
            record
            for record in reading.records
            if not (record.picture and (record.where, excerpt(record.text)) in late)
        ]
        return replace(reading, records=kept, skipped=self.skipped)
