"""One site's data, and the `serve` that is started on it and killed."""

import os
import re
import signal
from contextlib import contextmanager, nullcontext, suppress

from tests.faults import audit
from tests.faults.browser import Violation
from tests.support import serving

ERROR = re.compile(r"^(?:\S+ \S+ (?:ERROR|CRITICAL) |Traceback ).*", re.MULTILINE)


class Victim:
    def __init__(self, folder, variables):
        self.folder, self.data_dir, self.variables = folder, folder / "data", variables
        self.database = "PostgreSQL" if "DATABASE_URL" in variables else "SQLite"
        self.starts = []
        folder.mkdir()

    def start(self):
        # A new port each time, as another program could take the old one meanwhile.
        command = [*serving.MANAGE, "serve", "--port=0", "--workers=2"]
        log = self.folder / f"serve-{len(self.starts)}.log"
        self.starts.append(serving.Site(command, self.data_dir, self.variables, log))

    def url_once_ready(self):
        self.starts[-1].wait_until_ready()
        return self.starts[-1].url

    def kill(self):
        """All its processes at once: `serve` leads a group of its own."""
        if not self.starts or (site := self.starts[-1]).process.poll() is not None:
            return
        processes = site.processes()
        with suppress(ProcessLookupError):
            os.killpg(site.process.pid, signal.SIGKILL)
        site.process.wait()
        serving.wait_for(lambda: not serving.alive(processes), "the site to die")

    def manage(self, *arguments):
        done = serving.manage(self.data_dir, *arguments, **self.variables)
        if done.returncode:
            raise Violation(f"`{arguments[0]}` failed on {self.database}: {done.stderr}")

    def read(self, function):
        return audit.call(function, self.data_dir, self.variables)

    def logged_errors(self):
        return [f"Logged: {line}" for site in self.starts for line in ERROR.findall(site.output)]


@contextmanager
def empty_site(folder, *, on_postgres):
    with serving.own_stores() if on_postgres else nullcontext({}) as variables:
        site = Victim(folder, variables)
        try:
            yield site
        finally:
            site.kill()
