"""Loading the content that a site starts with, and each later edition of the starter bank."""

import csv
import hashlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from trivia.games import GAMES
from trivia.models import Category, Question, StarterItem
from trivia.models.prepared import insert, store
from trivia.services import bank
from trivia.services.content_languages import ENGLISH
from trivia.services.media import pictures

# Raise this when the questions change, so that existing sites get them at their next start.
EDITION = 2
# Every starter question's source begins like this.
BANK_NAME = "Triviasite starter bank"
QUESTION_CREDIT = f"{BANK_NAME} (model-written)"
# A new edition may change these fields of a question.
REVISED_FIELDS = (
    *("difficulty", "text", "correct", "wrong1", "wrong2", "wrong3"),
    *("clue1", "clue2", "explanation"),
)

Row = dict[str, str]


@transaction.atomic
def load_on_first_start() -> list[str]:
    """Load each set of starter content that the site has not had, and return their names."""
    loaders = {"questions": load_questions} | {
        game.kind: load for game in GAMES.values() if (load := game.optional_hook("load_starter"))
    }
    new = [name for name in loaders if _mark_as_loaded(f"set/{name}")]
    if _mark_as_loaded(f"edition/{EDITION}") and "questions" not in new and _are_most_kept():
        new.append("questions")
    for name in new:
        loaders[name]()
    return new


def _mark_as_loaded(name: str) -> bool:
    """Return False if it was marked before."""
    return StarterItem.objects.get_or_create(name=name)[1]


def _are_most_kept() -> bool:
    """A host who has retired or deleted most of the starter questions does not want more."""
    kept = Question.objects.playable().filter(source__startswith=BANK_NAME).count()
    return 2 * kept >= StarterItem.objects.filter(name__startswith="question/").count()


@transaction.atomic
def load_questions() -> int:
    """Add the starter questions that this site has never had, and return how many."""
    rows = _read_questions()
    categories = _present_categories(_revise(rows))
    loaded = set(StarterItem.objects.values_list("name", flat=True))
    new = {name: row for key, row in rows.items() if (name := f"question/{key}") not in loaded}
    for name in sorted({row["category"] for row in new.values()} - categories.keys()):
        categories[name] = Category.objects.named(name, ENGLISH).pk
    insert(*(StarterItem(name=name) for name in new))
    insert(*(_question(row, categories[row["category"]]) for row in new.values()))
    bank.mark_changed()
    return len(new)


def _read_questions() -> dict[str, Row]:
    folder = settings.TRIVIA_FIXTURES_DIR
    paths = [*sorted(folder.glob("questions/*.csv")), *folder.glob("pictures/questions.csv")]
    rows = [row for path in paths for row in _read(path)]
    return {row.pop("id"): {"text": row.pop("question"), **row} for row in rows}


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _question(row: Row, category_id: int) -> Question:
    fields = {"source": QUESTION_CREDIT, **row}
    del fields["category"]
    if name := fields.get("picture"):
        path = settings.TRIVIA_FIXTURES_DIR / "pictures" / name
        fields["picture"] = pictures.store_unchanged(path.read_bytes())
    return Question(category_id=category_id, **fields)


def _revise(rows: dict[str, Row]) -> list[tuple[Row, Question]]:
    """Update and return the earlier editions' questions that staff have not edited or retired."""
    lists = settings.TRIVIA_FIXTURES_DIR.glob("editions/*.csv")
    keys = {row["digest"]: row["id"] for path in lists for row in _read(path)}
    revised = []
    for question in Question.objects.playable().filter(source=QUESTION_CREDIT, picture=""):
        row = rows.get(keys.get(digest(vars(question)), ""))
        if row and not (question.wrong4 or question.wrong5):
            for name in REVISED_FIELDS:
                setattr(question, name, row[name])
            store(question, *REVISED_FIELDS)
            revised.append((row, question))
    return revised


def _present_categories(known: list[tuple[Row, Question]]) -> dict[str, int]:
    """Find the id of each starter category by where its questions are, as staff may rename it."""
    counts = Counter((row["category"], question.category_id) for row, question in known)
    categories: dict[str, int] = {}
    for (name, category_id), _count in counts.most_common():
        categories.setdefault(name, category_id)
    return categories


def digest(fields: Mapping[str, Any]) -> str:
    """`fixtures/editions/` lists this for each question, as that edition had it."""
    text = "\n".join(fields[name] for name in REVISED_FIELDS)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
