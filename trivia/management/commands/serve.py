"""Runs the whole site: the web server and the task cluster."""

import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from trivia.management.serving import addresses, assets, cluster, upgrade, web
from trivia.management.serving.supervisor import Child, Supervisor
from trivia.services.accounts import first_admin
from trivia.services.bank import starter
from trivia.services.site import addresses as site
from trivia.services.site import locks, schedules


class Command(BaseCommand):
    help = "Prepares the database, then runs the web server and the background tasks."
    # System checks test the code and not the set-up, and they would slow every start.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="The address to listen on (default 127.0.0.1). 0.0.0.0 lets the network in.",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="The port (default 8000). 0 picks a free one."
        )
        parser.add_argument(
            "--published-port",
            type=int,
            metavar="PORT",
            help="In a container: the port of the host machine that leads to --port.",
        )
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="Web processes (default 1)."
        )
        parser.add_argument(
            "--no-tasks", action="store_true", help="Leave background tasks to another process."
        )

    def handle(
        self,
        *,
        host: str,
        port: int,
        published_port: int | None,
        workers: int,
        no_tasks: bool,
        **options: Any,
    ) -> None:
        if not host:
            raise CommandError("--host must not be empty.")
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if published_port is not None and not 1 <= published_port <= 65535:
            raise CommandError("--published-port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        # uvicorn's workers cannot share one listening socket on Windows.
        if workers > 1 and sys.platform == "win32":
            raise CommandError("--workers must be 1 on Windows. Leave the option out.")
        # Listening comes first, so a port in use is reported before anything slow.
        with addresses.listen(host, port) as listener, suppress(KeyboardInterrupt):
            urls = site_urls(host, listener.getsockname()[1], published_port)
            admin_path = prepare_site(urls[0])
            web.load_application()
            Supervisor(children(listener, host, workers, tasks=not no_tasks)).run(
                is_ready=lambda: addresses.is_responding(listener),
                on_ready=lambda: self.announce(urls, admin_path, published=bool(published_port)),
            )

    def announce(self, urls: list[str], admin_path: str | None, *, published: bool) -> None:
        public = settings.TRIVIA_SITE_URL or urls[0]
        lines = [f"{settings.TRIVIA_SITE_NAME} is running at {public}/"]
        if settings.TRIVIA_SITE_URL:
            lines += [f"Listening on {url}/" for url in urls if url != public]
        elif published:
            lines.append(
                "For phones and other machines, or if you published another port, set "
                "TRIVIA_SITE_URL to the address to open, such as http://192.168.1.20:8000."
            )
        else:
            lines += [f"Also at {url}/" for url in urls[1:]]
        if admin_path:
            lines.append(f"Create the first admin with this one-time link: {public}{admin_path}")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()


def site_urls(host: str, port: int, published_port: int | None) -> list[str]:
    """Return the addresses that a browser can open, with the best one to share first."""
    if published_port:
        # A container's own addresses are of no use outside it, and it cannot see its host's.
        return [settings.TRIVIA_SITE_URL or f"http://127.0.0.1:{published_port}"]
    return [f"http://{name}:{port}" for name in addresses.reachable_hosts(host)]


def prepare_site(url: str) -> str | None:
    """Bring the data up to date. Returns the path that creates the first admin, if none exists."""
    with locks.MIGRATION.taken(wait=True):
        upgrade.migrate()
        starter.load_on_first_start()
        schedules.register()
        site.save_address(url)
        assets.collect_if_changed()
        return first_admin.link_path()


def children(listener: socket.socket, host: str, workers: int, *, tasks: bool) -> list[Child]:
    extra_hosts = [] if settings.TRIVIA_SITE_URL else addresses.allowed_hosts(host)
    web_workers = [Child("web worker", web.run, (listener, extra_hosts)) for _ in range(workers)]
    return [*web_workers, Child("task cluster", cluster.run)] if tasks else web_workers
