"""Short ways to say what a file should be read as."""

from trivia.formats.reading import read
from trivia.formats.records import Options


def read_text(text, name=""):
    return read(text.encode(), Options(format=name))


def questions(reading):
    return [(record.text, record.correct, *record.wrong) for record in reading.records]


def only_record(text, name=""):
    reading = read_text(text, name)
    assert not reading.skipped, str(reading.skipped[0].reason)
    [record] = reading.records
    return record


def only_reason(text, name=""):
    reading = read_text(text, name)
    assert not reading.records
    [skipped] = reading.skipped
    return str(skipped.reason)


def for_quiz(text, **options):
    return read(text.encode(), Options(for_quiz=True, **options))


def found(text):
    reading = for_quiz(text)
    assert [str(each.reason) for each in reading.skipped] == []
    assert [str(each) for each in reading.warnings] == []
    return [(each.text, each.correct, {each.correct, *each.wrong}) for each in reading.records]
