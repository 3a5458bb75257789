from datetime import timedelta
from io import StringIO
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from tests.support.opentdb import OUTAGE, TOO_FAST, question, serving
from trivia.management.commands import fetch_opentdb
from trivia.models import Question
from trivia.services.transfer import opentdb, opentdb_client


@pytest.fixture(autouse=True)
def api(db, clock, monkeypatch):
    with serving() as mock:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(opentdb, "BASE_URL", mock.url)
        monkeypatch.setattr(fetch_opentdb, "sleep", lambda s: clock.shift(timedelta(seconds=s)))
        yield mock
    assert mock.calls_too_fast == 0


def fetch(*args):
    out = StringIO()
    call_command("fetch_opentdb", *args, stdout=out)
    return out.getvalue()


def stored():
    return sorted(Question.objects.playable().values_list("text", flat=True))


@pytest.mark.parametrize("short_code", [1, 4])
@pytest.mark.parametrize("size", [1, 2, 24, 25, 49, 50, 51, 137])
def test_every_question_arrives_once_in_few_calls(api, size, short_code):
    api.fill(size)
    api.short_code = short_code
    assert fetch("--all").endswith(f"Imported {size}, duplicates 0, skipped 0.\n")
    assert stored() == api.texts()
    assert len(api.amounts) <= size // 50 + 1 + 6


def test_a_question_is_decoded_once_and_credited(api):
    api.bank = [question(1)]
    fetch("--amount", "1", "--base-url", api.url + "/")
    got = Question.objects.get()
    assert (got.text, got.correct) == ('Is "&lt;" Zoë\'s no. 1?', "R&B")
    assert got.wrong_answers == ["<b>", "Jazz", "Folk"]
    assert (got.category.name, got.difficulty) == ("Science & Nature", "normal")
    assert "Open Trivia DB" in got.source
    assert "CC BY-SA 4.0" in got.source


@pytest.mark.parametrize(("args", "amounts"), [((), [50]), (("--amount", "70"), [50, 20])])
def test_it_asks_for_no_more_than_is_wanted(api, args, amounts):
    api.fill(90)
    fetch(*args)
    assert api.amounts == amounts
    assert len(set(stored())) == sum(amounts)


def test_asking_for_too_many_gets_what_there_is(api):
    api.fill(7)
    assert "only 7 of the 20" in fetch("--amount", "20")
    assert stored() == api.texts()


def test_fetching_again_adds_nothing(api, clock):
    api.fill(8)
    fetch("--all")
    clock.shift(timedelta(minutes=1))
    assert fetch("--all").endswith("Imported 0, duplicates 8, skipped 0.\n")
    assert stored() == api.texts()


@pytest.mark.parametrize("difficulty", ["normal", "Medium"])
def test_category_and_difficulty_narrow_it(api, difficulty):
    api.fill(30)
    fetch("--all", "--category", "9", "--difficulty", difficulty)
    assert stored() == api.texts(category="General Knowledge", difficulty="medium")


@pytest.mark.parametrize("call", [2, 3, 6])
@pytest.mark.parametrize(("args", "count"), [(("--all",), 120), (("--amount", "119"), 119)])
def test_an_expired_token_is_replaced_and_repeats_do_not_count(api, call, args, count):
    api.fill(120)
    api.mishaps[call] = api.tokens.clear
    assert fetch(*args).endswith(f"Imported {count}, duplicates 0, skipped 0.\n")
    assert len(set(stored())) == count
    assert len(api.calls) < 25


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (OUTAGE, "web page instead of JSON"),
        ((503, b"<h1>Down</h1>"), "HTTP 503"),
        ((302, b""), "HTTP 302"),
        (TOO_FAST, "too many calls"),
        ((200, {"response_code": 5, "results": []}), "too many calls"),
        ((None, b""), "cannot be reached"),
        ((200, b" " * 1_000_001), "over 1 MB"),
        ((200, b"[" * 100_000), "instead of JSON"),
        ((200, {"response_code": 9}), "makes no sense"),
        ((200, {"response_code": 0, "results": "x"}), "makes no sense"),
        ((200, {"response_code": 0, "results": []}), "makes no sense"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
class TestFailedCalls:
    def test_are_made_again(self, api, reply, message):
        api.fill(6)
        api.mishaps = dict.fromkeys([1, 3, 5, 6, 7, 9], reply)
        assert message in fetch("--all", "--category", "9")
        assert stored() == api.texts(category="General Knowledge")

    def test_end_the_fetch_which_keeps_what_it_has(self, api, reply, message):
        api.fill(60)
        api.mishaps = dict.fromkeys(range(3, 99), reply)
        with pytest.raises(CommandError, match=f"{message}.*Gave up after 4 tries"):
            fetch("--all")
        assert (len(stored()), len(api.calls)) == (50, 6)


def test_a_silent_server_is_not_waited_for(api, monkeypatch):
    monkeypatch.setattr(opentdb_client, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(opentdb, "MAX_FAILURES", 1)
    released = Event()
    api.mishaps[1] = lambda: released.wait() and OUTAGE
    try:
        with pytest.raises(CommandError, match="timed out"):
            fetch()
    finally:
        released.set()


def test_an_interruption_keeps_what_has_arrived(api, monkeypatch):
    wait = fetch_opentdb.sleep

    def interrupt(seconds):
        if api.amounts:
            raise KeyboardInterrupt
        wait(seconds)

    api.fill(60)
    monkeypatch.setattr(fetch_opentdb, "sleep", interrupt)
    with pytest.raises(CommandError, match="Interrupted"):
        fetch("--all")
    assert len(stored()) == 50


def test_unusable_rows_are_skipped_by_name(api):
    rows = [question(1), {**question(2), "incorrect_answers": []}, None]
    api.mishaps[2] = (200, {"response_code": 0, "results": rows})
    out = fetch("--amount", "3")
    assert "no. 2?" in out
    assert out.endswith("Imported 1, duplicates 0, skipped 2.\n")


@pytest.mark.parametrize(
    ("code", "message"), [(2, "refused a parameter"), (3, "forgetting"), (4, "no such questions")]
)
def test_a_lasting_refusal_ends_the_fetch(api, code, message):
    api.draw = lambda **query: (code, [])
    with pytest.raises(CommandError, match=message):
        fetch("--all")
    assert len(api.calls) <= 8


def test_a_server_that_ignores_tokens_is_not_asked_for_ever(api):
    api.fill(50)
    api.remembers = False
    with pytest.raises(CommandError, match="same questions"):
        fetch("--all")
    assert stored() == api.texts()


def test_an_unknown_category_lists_the_known_ones(api):
    with pytest.raises(CommandError, match=r"no category 99.*17 'Science & Nature'"):
        fetch("--category", "99")


@pytest.mark.parametrize(
    "args",
    [("--amount", "0"), ("--category", "-1"), ("--amount", "5", "--all"), ("--difficulty", "x")],
)
def test_bad_flags_are_refused_before_any_call(api, args):
    with pytest.raises(CommandError, match=args[0]):
        fetch(*args)
    assert api.calls == []


@pytest.mark.parametrize(
    "url",
    ["", "http://", "{host}", "ftp://{host}", "file://{tmp}", "{url}x", "{url}/?a", "{url}/ é"],
)
def test_only_a_web_address_is_a_base_url(api, url, tmp_path):
    url = url.format(url=api.url, host=api.url.removeprefix("http://"), tmp=tmp_path)
    with pytest.raises(CommandError, match="base URL"):
        fetch("--base-url", url)
    assert api.calls == []
