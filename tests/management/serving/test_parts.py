import errno
import socket
from unittest import mock

import ifaddr
import pytest
from django.core.management import CommandError, call_command

from trivia.management.serving import addresses, assets


@pytest.fixture
def interfaces(monkeypatch):
    ips = [("2001:db8::7", 0, 0), "127.0.0.1", "169.254.0.3", "192.0.2.7", ("fe80::1", 0, 2)]
    adapter = ifaddr.Adapter("wifi", "wifi", [ifaddr.IP(ip, 24, "wifi") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(socket, "gethostname", lambda: "laptop.lan")


@pytest.mark.usefixtures("interfaces")
@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1", ["127.0.0.1"]),
        ("::1", ["[::1]"]),
        ("0.0.0.0", ["192.0.2.7", "127.0.0.1"]),
        ("::", ["192.0.2.7", "[2001:db8::7]", "[::1]"]),
    ],
)
def test_addresses_that_others_can_open_come_first(host, expected):
    assert addresses.reachable_hosts(host) == expected


@pytest.mark.usefixtures("interfaces")
def test_the_machines_name_is_allowed_only_when_serving_the_network():
    assert {"laptop.lan", "laptop.local"} < set(addresses.allowed_hosts("0.0.0.0"))
    assert addresses.allowed_hosts("127.0.0.1") == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("number", "reason"), [(errno.EACCES, "Permission denied"), (-2, "no such host")]
)
def test_a_socket_that_cannot_be_had_is_explained(monkeypatch, number, reason):
    def refuse(*args, **kwargs):
        raise OSError(number, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(CommandError, match=f"Cannot listen on localhost, port 80: {reason}"):
        addresses.listen("localhost", 80)


def test_a_socket_that_nothing_serves_does_not_count_as_answering():
    with addresses.listen("127.0.0.1", 0) as listener:
        assert not addresses.is_responding(listener)


def test_static_files_are_collected_only_when_they_change(settings, tmp_path):
    source, collected = tmp_path / "source/site.css", tmp_path / "collected/site.css"
    source.parent.mkdir()
    source.write_text("first")
    settings.WHITENOISE_USE_FINDERS = False
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [source.parent]
    settings.STATIC_ROOT = collected.parent
    assets.collect_if_changed()
    assert collected.read_text() == "first"

    collected.write_text("left alone")
    assets.collect_if_changed()
    assert collected.read_text() == "left alone"

    source.write_text("second")
    assets.collect_if_changed()
    assert collected.read_text() == "second"


def test_several_workers_are_refused_on_windows():
    with (
        mock.patch("trivia.management.commands.serve.sys", platform="win32"),
        pytest.raises(CommandError, match="--workers must be 1 on Windows"),
    ):
        call_command("serve", "--workers=2", "--port=0")
