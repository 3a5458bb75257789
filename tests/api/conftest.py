import pytest

pytest.register_assert_rewrite("tests.api.calling")

from tests.api.calling import Bot  # noqa: E402
from tests.support.words import add_hangman_word  # noqa: E402


@pytest.fixture
def bot(owner):
    """The player whose browser is `owner`, with a token."""
    return Bot.of(owner.user)


@pytest.fixture
def staff_bot(staff):
    return Bot.of(staff.user)


@pytest.fixture
def anyone(db):
    return Bot()


@pytest.fixture
def quartz(db):
    """The only word that the site can pick."""
    add_hangman_word("quartz")
