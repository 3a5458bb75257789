"""What an import would do: which questions are new, and which the bank has already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.core.files.base import ContentFile

from trivia.formats.records import QuestionRecord, Reading, Skipped
from trivia.models import Category, Question
from trivia.models.questions import WRONG_FIELDS
from trivia.rules.errors import BadInput
from trivia.rules.kinds.choice import caseless
from trivia.rules.text import name_key
from trivia.services import content_languages
from trivia.services.media import pictures
from trivia.services.transfer.importing.outcomes import Conflict, Outcome
from trivia.services.transfer.importing.rows import padded

CHOICE_FIELDS = ("correct", *WRONG_FIELDS)
HELP_FIELDS = ("clue1", "clue2", "explanation", "is_formatted")
# Older SQLite takes no more than 999 parameters.
CATEGORIES_PER_QUERY = 500


class New(NamedTuple):
    record: QuestionRecord
    category_key: str
    picture: ContentFile | None


@dataclass
class Plan:
    outcome: Outcome
    new: list[New] = field(default_factory=list)
    # The name of each category by its key.
    categories: dict[str, str] = field(default_factory=dict)
    # The bank's questions as an update would leave them: only CHOICE_FIELDS and HELP_FIELDS.
    changed: list[Question] = field(default_factory=list)


def make_plan(reading: Reading, category: str, fallback: str, language: str) -> Plan:
    plan = Plan(Outcome(skipped=list(reading.skipped), language=language))
    in_file = _distinct_questions(plan, reading.records, category, fallback)
    known, playable, differing = set(), set(), set()
    for key, row, choices in _duplicates(in_file, list(plan.categories)):
        known.add(key)
        if row.status == Question.Status.APPROVED:
            playable.add(key)
        if _compare(plan, in_file[key].record, row, choices):
            differing.add(key)
    plan.new = [first for key, first in in_file.items() if key not in known]
    plan.outcome.imported = len(plan.new)
    plan.outcome.duplicates += len(known)
    plan.outcome.differing = len(differing)
    plan.outcome.out_of_play = len(known - playable)
    stored = {each.name_key: each for each in Category.objects.all()}
    for each in (stored[key] for key in plan.categories if key in stored):
        content_languages.check_import(each.name, each.language, language)
        if language and not each.language:
            plan.outcome.labelled_categories.append(each.name)
    plan.outcome.new_categories = [
        name for key, name in plan.categories.items() if key not in stored
    ]
    return plan


def _distinct_questions(
    plan: Plan, records: Sequence[QuestionRecord], category: str, fallback: str
) -> dict[str, New]:
    """The file's questions by their duplicate key. Where several share a key, the first counts."""
    key_of = cache(name_key)
    in_file: dict[str, New] = {}
    for record in records:
        name = category or (record.category if key_of(record.category) else fallback)
        choices = (record.correct, *record.wrong)
        key = _key(key_of(name), record.text, choices)
        if record.picture and key in in_file and in_file[key].record.picture != record.picture:
            key = _with_answer(key, record.correct)
        if first := in_file.get(key):
            plan.outcome.duplicates += 1
            earlier = first.record
            if record.as_choice().answer_among(earlier.as_choice().choices):
                plan.outcome.conflicts.append(Conflict(record, earlier.correct, earlier.where))
            continue
        try:
            picture = pictures.prepare(record.picture) if record.picture else None
        except BadInput as reason:
            plan.outcome.skipped.append(Skipped.of(record.where, record.text, reason))
            continue
        plan.categories.setdefault(key_of(name), name)
        in_file[key] = New(record, key_of(name), picture)
    return in_file


def _duplicates(
    in_file: dict[str, New], category_keys: list[str]
) -> Iterator[tuple[str, Any, list[str]]]:
    """Yield each of the bank's questions that the file has too, with its key and its choices."""
    reworded = {
        _key(first.category_key, old.text, (old.correct, *old.wrong)): key
        for key, first in in_file.items()
        if (old := first.record.as_written)
    }
    pictured = defaultdict(list)
    for category_key, row in _bank_rows(category_keys):
        choices = _choices(row)
        key = _key(category_key, row.text, choices)
        if key not in in_file and key in reworded:
            key = reworded[key]
            choices = _as_reworded(choices, in_file[key].record)
        if key in in_file and row.picture:
            pictured[key].append((row, choices))
        elif key in in_file:
            yield key, row, choices
    # Questions such as "Which flag is this?" may differ only in their pictures. A sheet holds no
    # pictures, so where several read the same, only the right answer can tell which one is meant.
    for key, alike in pictured.items():
        for row, choices in alike:
            if (own_key := _with_answer(key, row.correct)) in in_file:
                yield own_key, row, choices
            elif len(alike) == 1 or not in_file[key].record.as_choice().answer_among(choices):
                yield key, row, choices


def _bank_rows(category_keys: list[str]) -> Iterator[tuple[str, Any]]:
    """Rejected and retired questions count too, or each import would bring them back."""
    public = Question.objects.exclude(status=Question.Status.STAGED)
    fields = ("id", "category_id", "status", "text", "picture", *CHOICE_FIELDS, *HELP_FIELDS)
    for start in range(0, len(category_keys), CATEGORIES_PER_QUERY):
        some = category_keys[start : start + CATEGORIES_PER_QUERY]
        keys = dict(Category.objects.filter(name_key__in=some).values_list("pk", "name_key"))
        rows: Any = public.filter(category__in=keys).values_list(*fields, named=True)
        yield from ((keys[row.category_id], row) for row in rows.iterator())


def _choices(row: Any) -> list[str]:
    return [choice for name in CHOICE_FIELDS if (choice := getattr(row, name))]


def _as_reworded(choices: list[str], record: QuestionRecord) -> list[str]:
    """The bank's choices, with "Both A and B" written out as it now is in the record."""
    written = record.as_written or record
    pairs = zip((written.correct, *written.wrong), (record.correct, *record.wrong), strict=True)
    wordings = {caseless(old): new for old, new in pairs if old != new}
    return [wordings.get(caseless(choice), choice) for choice in choices]


def _compare(plan: Plan, record: QuestionRecord, row: Any, choices: list[str]) -> bool:
    """Note how the file differs from the bank, and return whether it does.

    A field that the file leaves empty does not count as a difference.
    """
    if right := record.as_choice().answer_among(choices):
        plan.outcome.conflicts.append(Conflict(record, row.correct))
        choices[0], choices[right] = choices[right], choices[0]
    helps = {name: getattr(record, name) or getattr(row, name) for name in HELP_FIELDS}
    if "is_formatted" in record.stated:
        helps["is_formatted"] = record.is_formatted
    if choices == _choices(row) and all(text == getattr(row, name) for name, text in helps.items()):
        return False
    answers = dict(zip(CHOICE_FIELDS, (choices[0], *padded(choices[1:])), strict=True))
    plan.changed.append(Question(pk=row.id, **answers, **helps))
    return True


def _key(category_key: str, text: str, choices: Sequence[str]) -> str:
    return "\n".join((category_key, caseless(text), *sorted(map(caseless, choices))))


def _with_answer(key: str, correct: str) -> str:
    return f"{key}\n={caseless(correct)}"
