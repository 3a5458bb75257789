"""The real PostgreSQL, Redis, nginx and an SMTP server, each private and on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from tests.support.serving import PATIENCE_SECONDS, ROOT, wait_for

EXAMPLES = ROOT / "docs" / "running" / "examples"


def find(name):
    """A program's path. Without it the test is skipped, except in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), "/usr/sbin", *map(str, debian)]
    if not (path := shutil.which(name, path=os.pathsep.join(folders))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Daemon:
    """A server that can be stopped, and started again on the same port."""

    def __init__(self, command, port, url, *, stop_signal=signal.SIGTERM, **options):
        self.command, self.port, self.url = command, port, url
        self.stop_signal, self.options = stop_signal, options

    def start(self):
        self.process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, **self.options)
        wait_for(lambda: self.process.poll() is not None or self.answers(), self.command[0])
        assert self.process.poll() is None

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE_SECONDS)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


class Postgres(Daemon):
    def answers(self):
        return subprocess.run([find("pg_isready"), "-qd", self.url], check=False).returncode == 0

    def query(self, sql):
        import psycopg  # noqa: PLC0415 - an extra

        with psycopg.connect(self.url, autocommit=True) as connection:
            return connection.execute(sql).fetchall()


@contextmanager
def postgres():
    initdb, port = find("initdb"), free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [initdb, "-Ddata", "-Utrivia", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        command = [find("postgres"), "-Ddata", "-F", "-h127.0.0.1", f"-p{port}", f"-k{folder}"]
        url = f"postgres://trivia@127.0.0.1:{port}/postgres"
        # SIGINT disconnects its clients, as a service manager's restart does.
        with Postgres(command, port, url, stop_signal=signal.SIGINT, **options) as server:
            yield server


@contextmanager
def pgbouncer(server):
    """A pool in transaction mode in front of that PostgreSQL."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pool.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={server.port} user=trivia\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PgBouncer refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        url = f"postgres://trivia@127.0.0.1:{port}/postgres?disable_server_side_cursors=true"
        with Daemon([find("pgbouncer"), "-q", "pool.ini"], port, url, **options) as pool:
            yield pool


def redis(folder):
    port = free_port()
    command = [find("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Daemon(command, port, f"redis://127.0.0.1:{port}/0", cwd=folder)


def nginx(folder, port, upstream_urls):
    """The manual's configuration. It leaves `fullchain.pem` and `upstreams.log` in the folder."""
    certificate = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run([find("openssl"), *certificate.split()], cwd=folder, check=True)
    site = (EXAMPLES / "nginx.conf").read_text(encoding="utf-8")
    for old, new in {
        "127.0.0.1:8001;": f"{upstream_urls[0].removeprefix('http://')};",
        "127.0.0.1:8002;": f"{upstream_urls[1].removeprefix('http://')};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:443": f"listen 127.0.0.1:{free_port()}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen [::]:80": f"listen 127.0.0.1:{free_port()}",
        "/etc/letsencrypt/live/quiz.example.org": str(folder),
    }.items():
        assert old in site
        site = site.replace(old, new)
    (folder / "site.conf").write_text(site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "main.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http {"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + "log_format short $upstream_addr; access_log upstreams.log short; include site.conf; }"
    )
    command = [find("nginx"), "-p", str(folder), "-c", "main.conf", "-e", "stderr"]
    return Daemon(command, port, f"https://127.0.0.1:{port}")


class Mailbox:
    def __init__(self, port):
        self.url = f"smtp://127.0.0.1:{port}"
        self.mails, self.is_refusing, self.refusals = [], False, 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_refusing:
            self.refusals += 1
            return "451 Try again later"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def smtp():
    port = free_port()
    server = Controller(Mailbox(port), hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    try:
        yield server.handler
    finally:
        server.stop()
