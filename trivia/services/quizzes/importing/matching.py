"""Finding which of a quiz's questions each question of a file is.

Equal kind, wording and choices make the same question. Anything less is only a likeness, because
two questions may share their wording ("Which is the odd one out?") or their choices. The accepted
answers of a question that is answered by typing count as its choices.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext_noop

from trivia.formats.records import QuestionRecord
from trivia.models import QuizQuestion
from trivia.rules import kinds
from trivia.rules import quizzes as rules
from trivia.rules.errors import BadInput, NotAllowed
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import caseless
from trivia.rules.text import normalized, with_straight_quotes
from trivia.services.media import pictures
from trivia.services.quizzes import editing


def answer_of(kind: Kind) -> tuple[str, ...]:
    """The right entries, in a form that is equal for questions that are marked alike."""
    entries = map(normalized, kind.written().correct)
    return tuple(sorted(entries) if isinstance(kind, kinds.Several | kinds.Match) else entries)


def _choices_of(kind: Kind) -> Sequence[str]:
    if kind.is_typed:
        return kind.written().correct
    shown = kind.shuffled(Random(0)).shown
    return (*kind.items, *shown) if isinstance(kind, kinds.Match) else shown


def _key_of(text: str) -> str:
    return with_straight_quotes(caseless(text))


class Key(NamedTuple):
    kind: str
    text: str
    choices: tuple[str, ...]
    # The picture's checksum, or "" if there is none.
    picture: str = ""

    @classmethod
    def of(cls, text: str, kind: Kind) -> "Key":
        return cls(kind.name, _key_of(text), tuple(sorted(map(_key_of, _choices_of(kind)))))

    @property
    def without_picture(self) -> "Key":
        return self._replace(picture="")


class Likeness(Enum):
    """How sure it is that a record is a version of a stored question."""

    # The wording and the choices are equal.
    CERTAIN = auto()
    # The wording is equal, and so are most of the choices.
    LIKELY = auto()
    # The wording is equal, and so are a third to a half of the choices, or the kind differs.
    UNSURE = auto()
    # The two only resemble each other, or have different pictures.
    SLIGHT = auto()


@dataclass
class Match:
    record: QuestionRecord
    # The record in the wording that the quiz holds, which may be from before it was reworded.
    compared: QuestionRecord
    key: Key
    stored: QuizQuestion | None = None
    likeness: Likeness = Likeness.SLIGHT
    has_new_picture: bool = False
    # The file gives the very same question in another place, which is the one that counts.
    is_repeat: bool = False
    # Another question in the file or the quiz reads the same, but has another right answer.
    is_contradicted: bool = False

    @property
    def is_certain(self) -> bool:
        return self.likeness is Likeness.CERTAIN

    @cached_property
    def answer(self) -> tuple[str, ...]:
        return answer_of(self.compared.kind)

    @property
    def may_recur(self) -> bool:
        """A slide, a poll or an open question may well stand in a quiz more than once."""
        record = self.compared
        return record.is_exact or (not record.is_choice and not record.kind.solution_lines())


def match(questions: Sequence[QuizQuestion], records: Sequence[QuestionRecord]) -> list[Match]:
    """Return a match for each record, in order. No stored question is matched twice."""
    pictures.check_total(record.picture for record in records)
    texts = {_key_of(record.text) for record in records if record.picture}
    keys = {question: _stored_key(question, texts) for question in questions}
    known = {key.without_picture for key in keys.values()}
    known_texts = {key.text for key in known}
    known_pictures = {key.picture for key in keys.values()}
    matches = [_unmatched(record, known, known_texts, known_pictures) for record in records]
    distinct = {
        at if each.may_recur else (each.key, each.answer) for at, each in enumerate(matches)
    }
    if len(distinct) > rules.MAX_QUESTIONS:
        raise NotAllowed(
            gettext_noop("A quiz holds %(limit)d questions, and this file has more."),
            limit=rules.MAX_QUESTIONS,
        )
    groups: dict[Key, list[Match]] = defaultdict(list)
    for each in matches:
        groups[each.key].append(each)
    free = dict(keys)
    # A sheet holds no pictures, so a record without one fits any. Those with one choose first.
    for key, group in sorted(groups.items(), key=lambda item: not item[0].picture):
        twins = [question for question, own in free.items() if key in (own, own.without_picture)]
        _pair_twins(group, twins)
        for each in group:
            if each.stored:
                del free[each.stored]
    in_quiz = Counter(key.text for key in keys.values())
    in_file = Counter(each.key.text for each in matches if not each.is_repeat)
    shared_texts = {text for text, times in (in_quiz | in_file).items() if times > 1}
    unpaired = [each for each in matches if not (each.stored or each.is_repeat)]
    _pair_similar(unpaired, free, shared_texts)
    return matches


def _pair_twins(group: list[Match], twins: list[QuizQuestion]) -> None:
    """Pair records and questions that all have the same wording and choices."""
    answers = {each.answer for each in group}
    is_in_order = len(group) == len(twins)
    theirs = {twin: answer_of(twin.as_kind()) for twin in twins}
    for each in group:
        fitting = (twin for twin in twins if is_in_order or theirs[twin] == each.answer)
        if twin := next(fitting, None):
            twins.remove(twin)
            each.stored = twin
    seen = {each.answer for each in group if each.stored}
    for each in group:
        if not each.stored:
            each.is_repeat = each.answer in seen and not each.may_recur
            seen.add(each.answer)
            if twins and not each.is_repeat:
                each.stored = twins.pop(0)
    if len(group) > 1:
        answers |= {theirs[each.stored] for each in group if each.stored}
    answers |= {theirs[twin] for twin in twins}
    for each in group:
        each.is_contradicted = len(answers) > 1 and not each.may_recur
        if each.stored:
            each.likeness = Likeness.CERTAIN


def _pair_similar(
    matches: list[Match], free: dict[QuizQuestion, Key], shared_texts: set[str]
) -> None:
    """Pair what is left, the most alike first."""
    words = {
        key.text: set(re.findall(r"\w+", key.text))
        for key in (*free.values(), *(each.key for each in matches))
    }
    pairs = []
    for each in matches:
        ours = each.key
        for question, theirs in free.items():
            if ours.text == theirs.text:
                pairs.append((True, _share(set(ours.choices), set(theirs.choices)), each, question))
            elif (ours.kind, ours.choices) == (theirs.kind, theirs.choices):
                share = _share(words[ours.text], words[theirs.text])
                if share >= 2 / 3:
                    pairs.append((False, share, each, question))
    pairs.sort(key=lambda pair: pair[:2], reverse=True)
    for has_same_text, share, each, question in pairs:
        if each.stored or question not in free:
            continue
        each.stored = question
        theirs = free.pop(question)
        each.has_new_picture = each.key.picture not in ("", theirs.picture)
        if has_same_text and not each.has_new_picture:
            each.likeness = _likeness(each.key, theirs, share, shared_texts)


def _likeness(ours: Key, theirs: Key, share: float, shared_texts: set[str]) -> Likeness:
    """For two questions with the same wording, and that `share` of their choices in common."""
    if ours.kind != theirs.kind:
        return Likeness.UNSURE
    if share > 1 / 2:
        return Likeness.LIKELY
    # A corrected typed answer has nothing in common with the old one, so only the wording can tell.
    if kinds.KINDS[ours.kind].is_typed:
        return Likeness.UNSURE if ours.text in shared_texts else Likeness.LIKELY
    return Likeness.UNSURE if share >= 1 / 3 else Likeness.SLIGHT


def _share(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(len(ours), len(theirs), 1)


def _unmatched(
    record: QuestionRecord, known: set[Key], known_texts: set[str], known_pictures: set[str]
) -> Match:
    forms = [(Key.of(r.text, r.kind), r) for r in (record, record.as_written) if r]
    key, compared = next((form for form in forms if form[0] in known), forms[0])
    if picture := record.picture:
        # Stored pictures are re-encoded. That is slow, so it is done only where one may match.
        if key.text in known_texts and hashlib.sha256(picture).hexdigest() not in known_pictures:
            with suppress(BadInput):  # The import itself reports an unusable picture.
                picture = pictures.prepare(picture).read()
        key = key._replace(picture=hashlib.sha256(picture).hexdigest())
    return Match(record, compared, key)


def _stored_key(question: QuizQuestion, texts_with_pictures: set[str]) -> Key:
    key = Key.of(question.text, question.as_kind())
    if question.picture and key.text in texts_with_pictures:
        return key._replace(picture=editing.digest(question.picture).hex())
    return key
