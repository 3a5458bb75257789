"""Reads a quiz as people type it: questions, choices or none, and the answers marked somehow."""

import re
from dataclasses import replace

from trivia.formats.checks import fit, numbering, skipping
from trivia.formats.messages import Message, first_few
from trivia.formats.prose import drafts, end_key, inference, questions
from trivia.formats.prose.doubts import Doubts
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.keys import Keys
from trivia.formats.prose.lines import conventions, labels, markdown, outline, splitting
from trivia.formats.prose.lines.labels import Role
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.records import MAX_EXPLANATION, Options, QuestionRecord, Reading, excerpt
from trivia.formats.text import markup
from trivia.formats.text.styled import Styled
from trivia.rules.errors import BadInput, gettext_noop

AIKEN, MARKDOWN, PLAIN = "Aiken", "Markdown", "plain text"

_AIKEN = re.compile(r"[\r\n]ANSWER: ?[A-Z] *+(?:[\r\n]|$)")
# Text from a web page has no-break spaces anywhere. Only those in "5 kg" and "Qui ?" are meant.
_NO_BREAK = re.compile(r"(?<![\d«])\xa0(?![?!:;»])")
_LETTER = re.compile(r"\(?[A-Fa-f](?>, ?[A-Fa-f])*+[.)]?")
_MARKS = re.compile(
    r"[(\[]\d{1,3}\s?(?:marks?|points?|pts?|punkte?|puntos?|pontos?)\.?[)\]]", re.IGNORECASE
)
_MARKS_NOT_READ = gettext_noop(
    "Marks such as “%(marks)s” stay in the text, and every question is worth the same. "
    "To weigh a question, set its value in the editor."
)
_TITLE = gettext_noop("The text above %(where)s was taken as a title.")
_LEFT_OUT = gettext_noop("The text at %(where)s (“%(text)s”) is no question, and is left out.")
_MORE_LEFT_OUT = gettext_noop("Further texts left out: %(count)d.")
_CHECK = gettext_noop("Check %(where)s (“%(question)s”): %(doubt)s")


def read_text(text: str, options: Options) -> Reading:
    text = _NO_BREAK.sub(" ", text)
    # Aiken is plain text, whatever its questions quote.
    if options.format == "aiken" or (not options.format and _AIKEN.search(text)):
        return read(markdown.plain_paragraphs(text), AIKEN, options)
    if options.format == "markdown" or (not options.format and markdown.is_markdown(text)):
        return read(markdown.paragraphs(text), MARKDOWN, options)
    return read(markdown.plain_paragraphs(text), PLAIN, options)


def read(paragraphs: list[Paragraph], format_name: str, options: Options) -> Reading:
    reading = Reading(format_name, for_quiz=options.for_quiz)
    found: list[Draft] = []
    paragraphs = list(map(_with_plain_spaces, paragraphs))
    every = conventions.apply(splitting.parts(conventions.without_tags(paragraphs)))
    for parts, key in end_key.split(every):
        some = drafts.gather(outline.assign_roles(parts))
        if key:
            end_key.apply(key, some, reading)
        found += some
    inference.find_choices(found)
    inference.find_verdicts(found)
    inference.find_answers(found, reading)
    found = _without_other_text(found, reading)
    _drop_false_sections(found, are_wanted=options.for_quiz)
    _add_records(found, reading, options)
    marks = (_MARKS.search(record.text) for record in reading.records)
    if options.for_quiz and (first := next(filter(None, marks), None)):
        reading.cautions.append(Message(_MARKS_NOT_READ, marks=first[0]))
    return reading


def _with_plain_spaces(paragraph: Paragraph) -> Paragraph:
    text, count = _NO_BREAK.subn(" ", paragraph.styled.text)
    return paragraph._replace(styled=Styled(text, paragraph.styled.spans)) if count else paragraph


def _without_other_text(found: list[Draft], reading: Reading) -> list[Draft]:
    """Leave out titles and instructions. Text after most of the answers explains them."""
    kept: list[Draft] = []
    left_out, section = [], ""
    explains = 2 * sum(bool(draft.rest) for draft in found) > len(found) > 1
    for draft in found:
        lines = draft.rest
        if not (draft.choices or draft.answers or draft.first.label or _has_question(draft.stem)):
            lines, section = draft.stem + lines, draft.section or section
        else:
            draft.section, section = draft.section or section, ""
            kept.append(draft)
            if explains or (draft.explanation and draft.number is not None):
                draft.explanation, draft.rest = draft.explanation + lines, []
                continue
        if _has_question(lines):
            draft.rest = []
            kept.append(Draft(lines[0], stem=lines))
        elif lines and kept:
            where, text = lines[0].paragraph.where, excerpt(lines[0].text)
            left_out.append(Message(_LEFT_OUT, where=where, text=text))
    if kept and (_drop_title(kept[0]) or kept[0] is not found[0]):
        reading.notes.append(Message(_TITLE, where=kept[0].first.paragraph.where))
    reading.cautions += first_few(left_out, _MORE_LEFT_OUT)
    return kept


def _has_question(lines: list[labels.Part]) -> bool:
    return any(line.asks for line in lines)


def _drop_title(draft: Draft) -> bool:
    """Remove a title above the first question's text, and return whether there was one."""
    stem = draft.stem
    start = max((at for at, line in enumerate(stem) if line.paragraph.follows_blank), default=0)
    is_sentence = any(line.text.endswith((*".:?;{}",)) for line in stem[:start])
    if not start or is_sentence or draft.first.role is Role.QUESTION or "\n" in stem[start].text:
        return False
    draft.first, draft.stem = stem[start], stem[start:]
    return True


def _drop_false_sections(found: list[Draft], *, are_wanted: bool) -> None:
    """Drop a lone heading, which is the title, and headings that each have one question."""
    count = sum(bool(draft.section) for draft in found)
    are_titles = (count == 1 and bool(found[0].section)) or count > max(3, len(found) / 2)
    for draft in found:
        if not are_wanted or (are_titles and not labels.is_section(draft.section)):
            draft.section = ""


def _add_records(found: list[Draft], reading: Reading, options: Options) -> None:
    keys, doubts = Keys(found, options.answer_is), Doubts(found)
    answers = [markup.plain(d.answers[0]) for d in found if d.answers and not d.choices]
    takes_truth = sum(questions.truth_in(answer)[0] is not None for answer in answers) > 1
    has_choices = 2 * sum(bool(draft.choices) for draft in found) >= len(found)
    are_letters = 2 * sum(bool(_LETTER.fullmatch(answer)) for answer in answers) > len(answers)
    # In such a file, an answer such as "B" means that the question's choices were not found.
    expects_choices = has_choices or are_letters
    numbers = [draft.number for draft in found if draft.number is not None]
    is_counted = len(numbers) > 2 or numbering.count_up(numbers, 0)
    drops_numbers = is_counted or reading.format not in {AIKEN, PLAIN}
    section, fitting, warnings = "", 0, []
    for draft in found:
        where, count = draft.first.paragraph.where, len(reading.records)
        section = draft.section or section
        title = next((line.text for line in draft.stem if line.text), draft.first.text)
        with reading.skipping_if_refused(where, title):
            if draft.problem:
                raise draft.problem
            if len(draft.choices) == 1:
                raise BadInput(skipping.TOO_FEW)
            if draft.choices:
                key = keys.of(draft)
                record = questions.with_choices(draft, key)
                doubt = key.doubt or doubts.about(draft, key.right)
            else:
                record = questions.without_choices(draft, takes_truth=takes_truth)
                if expects_choices and _LETTER.fullmatch(record.correct):
                    raise BadInput(skipping.TOO_FEW)
                doubt = doubts.about(draft, [])
            fitting += 1
            reading.add(_finished(replace(record, section=section), draft, drops_numbers, reading))
        if len(reading.records) > count:
            section = ""
            if doubt:
                warnings.append(Message(_CHECK, where=where, question=excerpt(title), doubt=doubt))
    if reading.records:
        reading.warnings += [*fit.doubts(fitting, len(found)), *warnings]
    if is_counted and reading.records:
        reading.notes.append(Message(numbering.LEFT_OUT))


def _finished(
    record: QuestionRecord, draft: Draft, drops_numbers: bool, reading: Reading
) -> QuestionRecord:
    """Drop an overlong explanation, and put back a number that may be part of the question."""
    if len(record.explanation) > MAX_EXPLANATION:
        template = gettext_noop("The explanation at %(where)s is too long, and is left out.")
        reading.cautions.append(Message(template, where=record.where))
        record = replace(record, explanation="")
    first = draft.first
    if draft.number is None:
        return record
    # A lone number may belong to the question, as in "1. FC Köln".
    numbered = replace(
        record, text=first.paragraph.styled.text[: first.start].lstrip() + record.text
    )
    return (
        replace(record, as_written=numbered) if drops_numbers or not first.punctuation else numbered
    )
