"""Sending a test mail from the status page, and remembering the result."""

import json
import smtplib
import socket
import ssl
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_noop

from trivia.models import SiteValue
from trivia.rules.text import squeeze
from trivia.services.site import addresses, rate_limits

LAST_TRIAL = "mail_trial"
MAX_DETAIL = 300
ONCE_PER_FORM = rate_limits.RateLimit("mail-trials-of-form", 1, timedelta(days=1))

UNFINISHED = gettext_noop("The mail server has not answered yet. Reload this page in a moment.")
# The first match counts, so a narrow error stands before one that it extends.
PROBLEMS: dict[type[Exception] | tuple[type[Exception], ...], str] = {
    smtplib.SMTPAuthenticationError: gettext_noop(
        "The mail server refused the user or the password. Correct them in EMAIL_URL."
    ),
    smtplib.SMTPSenderRefused: gettext_noop(
        "The mail server refused the sender. Set TRIVIA_FROM_EMAIL to an address that it accepts, "
        "and give a user and a password in EMAIL_URL if it needs them."
    ),
    smtplib.SMTPRecipientsRefused: gettext_noop(
        "The mail server refused the recipient. Check the address, and whether the server needs a "
        "user and a password in EMAIL_URL."
    ),
    smtplib.SMTPDataError: gettext_noop("The mail server refused the message."),
    ssl.SSLCertVerificationError: gettext_noop(
        "The mail server's certificate is not trusted. Check the host name in EMAIL_URL."
    ),
    (ssl.SSLError, smtplib.SMTPNotSupportedError): gettext_noop(
        "The mail server does not offer this kind of connection. Check that EMAIL_URL starts with "
        "the right one of smtp://, smtp+tls:// and smtp+ssl:// for its port."
    ),
    socket.gaierror: gettext_noop("The mail server's name was not found. Check it in EMAIL_URL."),
    (ConnectionError, TimeoutError, smtplib.SMTPServerDisconnected): gettext_noop(
        "The mail server did not answer, or hung up. Check the host and the port in EMAIL_URL, "
        "and that no firewall is in the way."
    ),
    Exception: gettext_noop("The mail could not be sent. Check EMAIL_URL."),
}


class Trial(NamedTuple):
    at: datetime
    problem: str  # Untranslated, and empty if the server took the mail.
    detail: str


def send(address: str, idempotency_key: str, now: datetime) -> Trial:
    """Send a test mail. A repeat of the same form raises `TooOften`."""
    ONCE_PER_FORM.consume(f"{idempotency_key}/{address}", now)
    _save(Trial(now, UNFINISHED, ""))
    subject = gettext("A test from %(site)s") % {"site": settings.TRIVIA_SITE_NAME}
    body = gettext("The site at %(link)s can send mail.") % {"link": addresses.absolute_url("/")}
    trial = Trial(now, "", "")
    try:
        EmailMessage(squeeze(subject), body, to=[address]).send()
    except (OSError, ValueError) as error:
        problem = next(text for kind, text in PROBLEMS.items() if isinstance(error, kind))
        trial = Trial(now, problem, _detail(error))
    _save(trial)
    return trial


def latest() -> Trial | None:
    """Return the last trial, unless the mail settings have changed since."""
    stored = json.loads(SiteValue.objects.read(LAST_TRIAL) or "{}")
    if stored.get("settings") != _fingerprint():
        return None
    return Trial(datetime.fromisoformat(stored["at"]), stored["problem"], stored["detail"])


def _save(trial: Trial) -> None:
    stored = {**trial._asdict(), "settings": _fingerprint()}
    SiteValue.objects.write(LAST_TRIAL, json.dumps(stored, default=str))


def _fingerprint() -> str:
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    values = [settings.DEFAULT_FROM_EMAIL, *(getattr(settings, f"EMAIL_{name}") for name in names)]
    return salted_hmac("trivia.mail_trial", repr(values), algorithm="sha256").hexdigest()


def _detail(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    text = str(error)
    if isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_error
        words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        text = f"{error.smtp_code} {words}"
    if settings.EMAIL_HOST_PASSWORD:  # A server may repeat what it was sent.
        text = text.replace(settings.EMAIL_HOST_PASSWORD, "…")
    return squeeze(text)[:MAX_DETAIL]
