import os
import runpy
import ssl
import subprocess
from unittest import mock
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from tests.operations.programs import find
from tests.support.mail_server import Mailbox
from tests.support.serving import environment
from tests.views.accounts.passwords import ask_for_link
from triviasite.config import email, folders
from triviasite.config.readers import SettingError

USER, PASSWORD = "quiz@example.org", "p@ss/w:rd #1 100%+"

# aiosmtpd warns about its own use of an old attribute.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


def test_without_a_mail_server_mail_is_logged_with_its_links_whole(settings, caplog):
    settings.EMAIL_BACKEND = "triviasite.backends.mail.LogBackend"
    link = f"http://localhost/é?key={'a' * 1000}"
    assert send_mail("Your game", link, None, ["ada@example.org"]) == 1
    assert f"To: ada@example.org\nSubject: Your game\n\n{link}" in caplog.text


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    options = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run([find("openssl"), *options.split()], cwd=folder, check=True)
    return folder / "cert.pem"


@pytest.fixture
def reset_through(visitor, owner, settings, certificate, tmp_path, monkeypatch):
    """Ask for a reset link on a site with that EMAIL_URL. Returns the mailbox and the page."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_name("key.pem"))
    servers = {
        "smtp": {"auth_require_tls": False},
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
    }

    def authenticate(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (USER.encode(), PASSWORD.encode()), handled=False)

    def reset(scheme, *, server=None, password=PASSWORD, host="127.0.0.1"):
        mailbox = Mailbox()
        url = f"{scheme}://{quote(USER)}:{quote(password, safe='')}@{host}:{mailbox.port}"
        with mock.patch.dict(os.environ, environment(tmp_path, EMAIL_URL=url), clear=True):
            loaded = runpy.run_path(str(folders.PACKAGE_DIR / "settings.py"))
        for name in (name for name in loaded if name.startswith("EMAIL_")):
            setattr(settings, name, loaded[name])
        with mailbox.running(authenticator=authenticate, **servers[server or scheme]):
            return mailbox, ask_for_link(visitor, "owner@example.com")

    return reset


@pytest.mark.parametrize(
    ("scheme", "is_encrypted"), [("smtp", False), ("smtp+tls", True), ("smtp+ssl", True)]
)
def test_mail_arrives_with_a_password_over_each_kind_of_connection(
    reset_through, scheme, is_encrypted
):
    mailbox, page = reset_through(scheme)
    assert [mail["To"] for mail in mailbox.mails] == ["owner@example.com"]
    assert (mailbox.was_encrypted, mailbox.was_signed_in) == (is_encrypted, True)
    assert "on its way" in page


@pytest.mark.parametrize(
    ("scheme", "fault", "logged"),
    [
        ("smtp+tls", {"password": "a guess"}, "SMTPAuthenticationError"),
        ("smtp+tls", {"server": "smtp"}, "STARTTLS extension not supported"),
        ("smtp+ssl", {"server": "smtp"}, "SSLError"),
        ("smtp+tls", {"host": "localhost"}, "not valid for 'localhost'"),
        ("smtp+ssl", {"host": "localhost"}, "not valid for 'localhost'"),
    ],
)
def test_a_connection_that_fails_sends_nothing_and_logs_why(
    reset_through, caplog, scheme, fault, logged
):
    mailbox, page = reset_through(scheme, **fault)
    assert mailbox.mails == []
    assert "cannot send mail just now" in page
    ours = "".join(each.message for each in caplog.records if each.name.startswith("trivia"))
    assert logged in ours
    assert fault.get("password", PASSWORD) not in ours


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_certificate_that_is_not_trusted_is_refused(reset_through, monkeypatch, caplog, scheme):
    monkeypatch.delenv("SSL_CERT_FILE")
    mailbox, _ = reset_through(scheme)
    assert mailbox.mails == []
    assert "certificate verify failed" in caplog.text


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("smtp+tls://me:p%C3%A4ss@mail", "ASCII"),
        ("smtp+tls://mé:pass@mail", "ASCII"),
        ("smtp+tls://me:123/x@mail", "%2F"),
        ("smtp+tls://me:#x@mail", "%23"),
    ],
)
def test_a_password_that_could_never_be_sent_stops_the_start(monkeypatch, url, problem):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(SettingError, match=f"^EMAIL_URL: .*{problem}"):
        email.server()
