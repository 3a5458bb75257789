from threading import Thread

import pytest

from tests.views.accounts.provider import Provider


@pytest.fixture
def provider(settings):
    server = Provider()
    Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
    settings.TRIVIA_OIDC_URL, settings.TRIVIA_OIDC_NAME = server.url, "School"
    settings.TRIVIA_OIDC_CLIENT_ID, settings.TRIVIA_OIDC_CLIENT_SECRET = "quiz", "secret"
    yield server
    server.stop()
