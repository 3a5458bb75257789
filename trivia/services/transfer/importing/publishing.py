"""Running an import. It is all or nothing, and concurrent imports add no question twice."""

import secrets

from django.db import transaction
from django.utils import timezone

from trivia.formats.records import Reading
from trivia.models import Category, SiteValue, prepared
from trivia.services import bank
from trivia.services.bank import todays_list
from trivia.services.transfer.importing import categories, planning, staging
from trivia.services.transfer.importing.outcomes import Outcome
from trivia.services.transfer.importing.planning import Plan
from trivia.services.transfer.importing.staging import Batch, Progress

# Each import changes this value, so a concurrent import can tell that its duplicate check is stale.
LAST_IMPORT = "last_import"


def import_reading(
    reading: Reading,
    *,
    category: str = "",
    language: str = "",
    file_name: str = "",
    update: bool = False,
    strict: bool = False,
    dry_run: bool = False,
    progress: Progress = lambda done, total: None,
) -> Outcome:
    """Add the questions that the bank lacks. Do not call this inside a transaction.

    A question goes into `category`, else its own category, else one named after the file. A dry run
    returns the same outcome but changes nothing. Categories without a language get `language`,
    and `BadInput` is raised if one has another.
    """
    category = categories.checked_category(category)
    fallback = categories.category_for_file(file_name)
    is_shortened = categories.is_shortened(file_name)
    if not dry_run:
        staging.clear_abandoned(timezone.now())
    batch = Batch([])
    try:
        # The loop repeats only when another import has finished or has discarded our staged rows.
        while True:
            last_import = SiteValue.objects.read(LAST_IMPORT)
            plan = planning.make_plan(reading, category, fallback, language)
            if is_shortened and not category and fallback in plan.categories.values():
                plan.outcome.shortened_category = fallback
            if strict and (plan.outcome.skipped or reading.warnings):
                plan.outcome.is_refused, plan.outcome.imported = True, 0
                plan.outcome.labelled_categories.clear()
                return plan.outcome
            if update:
                plan.outcome.updated = plan.outcome.differing
            else:
                plan.changed.clear()
            if dry_run or not (plan.new or plan.changed or plan.outcome.labelled_categories):
                return plan.outcome
            if [each.record for each in plan.new] != [each.record for each in batch.new]:
                batch.discard()
                batch = Batch(plan.new)
                batch.stage(progress)
            if _publish(plan, batch, last_import, progress):
                return plan.outcome
    finally:
        batch.discard()


def _publish(plan: Plan, batch: Batch, last_import: str, progress: Progress) -> bool:
    is_long = len(batch.new) > staging.ROWS_PER_TRANSACTION
    with transaction.atomic():
        SiteValue.objects.get_or_create(name=LAST_IMPORT)
        unchanged = SiteValue.objects.filter(name=LAST_IMPORT, value=last_import)
        if not unchanged.update(value=secrets.token_hex(8)):
            return False
        if not batch.reveal(plan.categories, progress):
            transaction.set_rollback(True)
            batch.new = []  # Emptying the batch makes the next try stage the questions again.
            return False
        for key in plan.categories if plan.outcome.language else ():
            Category.objects.filter(name_key=key, language="").update(
                language=plan.outcome.language
            )
        for question in plan.changed:
            prepared.store(question, *planning.CHOICE_FIELDS, *planning.HELP_FIELDS)
        bank.mark_changed()
        plan.outcome.daily_notes = todays_list.refresh()
    if is_long:
        # Older staged rows most likely belong to a crashed run of this same import. If their import
        # is still running, it stages them again.
        staging.discard(staging.staged().filter(created_at__lt=batch.started_at))
    return True
