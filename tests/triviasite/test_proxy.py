import pytest

from triviasite.web.proxy import client_address, forwarded_client


@pytest.mark.parametrize(
    ("proxies", "header", "expected"),
    [
        (1, "192.0.2.7", "192.0.2.7"),
        (1, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (2, "198.51.100.1, 2001:db8::7, 192.0.2.7", "2001:db8::7"),
        (2, "192.0.2.7", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_the_client_is_whoever_reached_the_outermost_proxy(rf, settings, proxies, header, expected):
    settings.TRIVIA_PROXY_COUNT = proxies
    request = rf.get("/", headers={"X-Forwarded-For": header})
    assert forwarded_client(client_address)(request) == expected
