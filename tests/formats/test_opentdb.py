import base64
import json
from urllib.parse import quote

import pytest

from tests.formats.readings import only_reason, only_record
from trivia.formats import opentdb
from trivia.formats.records import QuestionRecord

RESULT = {
    "type": "multiple",
    "difficulty": "medium",
    "category": "Art &amp; Craft",
    "question": "Is &amp;lt; &quot;less&quot; in a&copy=1?",
    "correct_answer": "S&iacute;",
    "incorrect_answers": ["It&#039;s not", 1.5, 0],
}


@pytest.mark.parametrize(
    "shape", ['{"response_code":0,"results":[%s]}', "[%s]", "%s", '[{"results":[%s]}]\n[]']
)
def test_entities_are_decoded_once_in_every_field(shape):
    assert only_record(shape % json.dumps(RESULT)) == QuestionRecord(
        'Is &lt; "less" in a&copy=1?',
        "Sí",
        ("It's not", "1.5", "0"),
        category="Art & Craft",
        source=opentdb.CREDIT,
    )


@pytest.mark.parametrize("encode", [quote, lambda text: base64.b64encode(text.encode()).decode()])
def test_the_apis_other_encodings_leave_entities_alone(encode):
    plain = {
        "type": "multiple",
        "difficulty": "hard",
        "question": "&lt; é?",
        "correct_answer": "%41",
    }
    result = {key: encode(value) for key, value in plain.items()}
    result["incorrect_answers"] = [encode("a b")]
    expected = QuestionRecord("&lt; é?", "%41", ("a b",), difficulty="hard", source=opentdb.CREDIT)
    assert only_record(json.dumps([result])) == expected


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"correct_answer": ["a", "b"]}, "several right"),
        ({"correct_answer": None}, "right answer is missing"),
        ({"incorrect_answers": ["Sí", "b"]}, "repeats"),
        ({"question": {"text": "Q?"}}, "“question” is not text"),
        ({"question": "\ud800"}, "broken character"),
        ({"type": "Ym9vbGVhbg=="}, "badly encoded"),
    ],
)
def test_a_bad_result_is_skipped(change, reason):
    assert reason in only_reason(json.dumps([RESULT | change]))
