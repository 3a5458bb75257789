"""A real SMTP server on loopback, for the site to send to."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.operations.programs import free_port

SMTP = "django.core.mail.backends.smtp.EmailBackend"


class Mailbox:
    def __init__(self):
        self.mails, self.refused, self.port = [], set(), free_port()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        self.was_encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.was_signed_in = bool(session.authenticated)
        return "250 OK"

    def receive_from(self, settings):
        settings.EMAIL_BACKEND = SMTP
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", self.port

    @contextmanager
    def running(self, **options):
        server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", **options)
        server.start()
        try:
            yield self
        finally:
            server.stop()
