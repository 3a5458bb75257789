import re
from datetime import timedelta

from tests.api.calling import Bot
from tests.support.playing import get, post, start
from trivia.models import ApiToken

URL = "/accounts/tokens/"


def create(page, label):
    button = page.button("Create token")
    return post(page.client, button.action, **button.data | {"label": label})


def shown_token(page):
    found = re.search(r"\b[0-9a-f]{48}\b", page.html)
    return found and found[0]


def test_a_token_is_shown_once_and_works_until_it_is_revoked(owner):
    page = create(get(owner, "/accounts/").follow("API tokens"), "<b>Bot</b>")
    bot = Bot(shown_token(page))
    bot.trivia("GET user/Owner/games")
    assert "<b>Bot</b>" in page
    assert not shown_token(page.reload())
    assert bot.token not in str(ApiToken.objects.values().get())
    for _ in range(2):
        assert "revoked" in page.press("Revoke")
    bot.trivia("GET user/Owner/games", 401)


def test_no_cache_may_keep_a_new_token(owner):
    assert "no-store" in owner.post(URL, {"label": "Bot"})["Cache-Control"]


def test_a_form_sent_twice_makes_one_token_and_shows_it_both_times(owner):
    form = get(owner, URL)
    first, second = (shown_token(create(form, "Bot")) for _ in range(2))
    assert (second, ApiToken.objects.count()) == (first, 1)
    Bot(second).trivia("GET user/Owner/games")


def test_neither_another_form_nor_a_late_repeat_shows_the_token(owner, clock):
    form = get(owner, URL)
    create(form, "Bot")
    other = create(get(owner, URL), "Bot")
    clock.shift(timedelta(minutes=2))
    for page in (other, create(form, "Bot")):
        assert "You have a token with that label" in page
        assert (page.fields["label"], shown_token(page)) == ("Bot", None)


def test_a_repeat_does_not_bring_a_revoked_token_back(owner):
    form = get(owner, URL)
    page = create(form, "Bot")
    page.press("Revoke")
    create(form, "Bot")
    Bot(shown_token(page)).trivia("GET user/Owner/games", 401)


def test_a_label_is_optional_and_short(owner):
    assert "at most 60" in create(get(owner, URL), "x" * 61)
    assert shown_token(get(owner, URL).press("Create token"))


def test_nobody_else_sees_or_revokes_a_token(owner, stranger):
    revoke = create(get(owner, URL), "Mine alone").button("Revoke").action
    assert "Mine alone" not in get(stranger, URL)
    stranger.post(revoke)
    owner.get(revoke)
    owner.post(f"{URL}{10**30}/revoke/")
    assert ApiToken.objects.count() == 1


def test_visitors_and_guests_cannot_make_tokens(visitor, questions):
    assert visitor.post(URL, {"label": "Bot"}).status_code == 302
    start(visitor)
    assert visitor.post(URL, {"label": "Bot"}).status_code == 302
    assert not ApiToken.objects.exists()


def test_a_free_label_is_suggested(owner):
    page = get(owner, URL).press("Create token")
    assert ApiToken.objects.get().label == "Token 1"
    assert page.fields["label"] == "Token 2"
