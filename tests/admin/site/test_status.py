import re
import socket
from datetime import timedelta
from unittest import mock

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command
from django.test import Client

from tests.admin.pages import staff_with
from tests.operations import programs
from tests.support.playing import get, post
from tests.views.site.test_health import read_only_database
from trivia import tasks
from trivia.services.site import addresses

STATUS = "/admin/status/"
PHONE = "Mozilla/5.0 (Linux; Android 10; K) Chrome/120.0 Mobile Safari/537.36"
commits = pytest.mark.django_db(transaction=True)


def row(client, name):
    """The text of one row, from its state on."""
    sections = re.findall(r"<section>(.*?)</section>", get(client, STATUS).html, re.DOTALL)
    texts = [" ".join(re.sub(r"<.*?>", " ", each).split()) for each in sections]
    return next(text for text in texts if text.startswith(name)).removeprefix(f"{name} ")


def use_mail_server(settings, port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port


@pytest.fixture
def mailbox(settings):
    with programs.smtp() as mailbox:
        use_mail_server(settings, int(mailbox.url.rpartition(":")[2]))
        yield mailbox


def test_only_a_superuser_opens_it(staff, owner):
    assert get(staff, "/admin/").follow("Status").heading == "Status"
    assert re.match(r"Triviasite \d+\.\d+", row(staff, "Version"))
    assert owner.get(STATUS).status_code == 302
    assert staff_with("view_question").post(STATUS, {"action": "back-up"}).status_code == 403
    assert staff.post(STATUS, {"action": "dance"}).status_code == 400


@commits
def test_a_read_only_database(staff):
    assert row(staff, "Database").startswith("Fine")
    with read_only_database():
        assert re.match("Needs attention.*cannot be written.*read-?only", row(staff, "Database"))
        assert "Nothing was done" in get(staff, STATUS).press("Back up now")


def test_a_disk_that_is_low_or_gone(staff, settings, tmp_path):
    for free, start in ((2**30, "Fine 1.0 GB of"), (2**20, "Needs attention 1.0 MB of")):
        with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=free, total=2**31)):
            assert row(staff, "Disk").startswith(start)
    settings.DATA_DIR = tmp_path / "unmounted"
    assert re.match("Needs attention.*No such file", row(staff, "Disk"))


def test_the_task_cluster(staff, clock):
    assert row(staff, "Background tasks").startswith("Not known")
    tasks.beat()
    assert row(staff, "Background tasks").startswith("Fine")
    clock.shift(timedelta(minutes=6))
    assert re.match("Needs attention.*--no-tasks", row(staff, "Background tasks"))


@commits
def test_the_backup_command_is_reported(staff, tmp_path, clock):
    assert re.match("Needs attention The site knows of no backup", row(staff, "Backups"))
    with pytest.raises(CommandError):
        call_command("backup", str(tmp_path / "missing" / "site.zip"))
    assert re.match("Needs attention The backup command failed.*No such", row(staff, "Backups"))
    call_command("backup", str(tmp_path / "site.zip"))
    assert re.match(r"Fine The last backup.*site\.zip", row(staff, "Backups"))
    clock.shift(timedelta(days=8))
    assert re.match("Needs attention.*over a week ago", row(staff, "Backups"))


@commits
def test_a_read_only_database_can_still_be_backed_up(tmp_path):
    with read_only_database():
        call_command("backup", str(tmp_path / "site.zip"))
    assert (tmp_path / "site.zip").exists()


@pytest.mark.parametrize("typed", ["0", "61", "many", ""])
def test_a_bad_number_of_nights_is_refused(staff, typed):
    page = get(staff, STATUS).press("Switch on", nights=typed)
    assert ("errorlist" in page.html, page.fields["nights"]) == (True, typed)
    assert "Nightly backups are off." in page


def test_without_a_mail_server_no_test_is_sent(staff, mailoutbox):
    assert re.match("Off.*EMAIL_URL", row(staff, "Mail"))
    assert "No test was sent" in post(staff, STATUS, action="mail", address="ada@example.org")
    assert not mailoutbox


def test_a_test_mail_is_sent_once_and_holds_for_those_settings(staff, mailbox, settings):
    assert row(staff, "Mail").startswith("Not known")
    page = get(staff, STATUS)
    assert page.press("Send now", address="ada").fields["address"] == "ada"
    assert "took the test for ada@example.org" in page.press("Send now", address="ada@example.org")
    assert "already started" in page.press("Send now", address="ada@example.org")
    assert [mail["To"] for mail in mailbox.mails] == ["ada@example.org"]
    assert row(staff, "Mail").startswith("Fine")
    settings.EMAIL_HOST_PASSWORD = "another"
    assert row(staff, "Mail").startswith("Not known")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("EMAIL_USE_TLS", "STARTTLS extension not supported.*kind of connection"),
        ("EMAIL_USE_SSL", "SSL.*kind of connection"),
        ("", "451 Try again later The mail server refused the message"),
    ],
)
def test_a_failed_test_names_its_cause(staff, mailbox, settings, setting, cause):
    mailbox.is_refusing = True
    if setting:
        setattr(settings, setting, True)
    assert "failed" in get(staff, STATUS).press("Send now", address="ada@example.org")
    assert re.match(f"Needs attention.*{cause}", row(staff, "Mail"))


def test_a_mail_server_that_is_down(staff, settings):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        use_mail_server(settings, unanswered.getsockname()[1])
        page = get(staff, STATUS).press("Send now", address="ada@example.org")
    assert "Connection refused" in page
    assert "The mail server did not answer" in page


def test_a_wrong_password_is_named_and_never_shown(staff, settings):
    class Echo:
        async def handle_AUTH(self, *args):  # noqa: N802
            return "535 <b>swordfish</b> is wrong"

    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ada", "swordfish"
    use_mail_server(settings, programs.free_port())
    server = Controller(
        Echo(),
        "127.0.0.1",
        settings.EMAIL_PORT,
        server_hostname="localhost",
        auth_require_tls=False,
    )
    server.start()
    try:
        page = get(staff, STATUS).press("Send now", address="ada@example.org")
    finally:
        server.stop()
    assert "535 <b>…</b> is wrong" in page
    assert "refused the user or the password" in page
    assert "swordfish" not in page.html


def test_phones_are_fine_only_once_one_has_got_through(staff, settings, clock, monkeypatch):
    monkeypatch.setattr(addresses, "_phone_noted_at", None)
    settings.ALLOWED_HOSTS = ["*"]
    assert "does not know its address" in row(staff, "Phones")
    addresses.save_address("http://127.0.0.1:8000")
    assert re.match("Needs attention.*--host 0.0.0.0", row(staff, "Phones"))
    assert 'class="qr"' not in get(staff, STATUS).html

    addresses.save_address("http://192.0.2.7:8000")
    Client().get("/", headers={"host": "192.0.2.7:8000"})
    Client().get("/", headers={"host": "localhost:8000", "user-agent": PHONE})
    assert re.match("Not known No phone.*http://192.0.2.7:8000/", row(staff, "Phones"))
    assert 'class="qr"' in get(staff, STATUS).html

    Client().get("/", headers={"host": "192.0.2.7:8000", "user-agent": PHONE})
    assert row(staff, "Phones").startswith("Fine A phone last opened")
    clock.shift(timedelta(days=2))
    assert row(staff, "Phones").startswith("Not known A phone last opened")
    addresses.save_address("http://192.0.2.8:8000")
    assert row(staff, "Phones").startswith("Not known No phone")
