"""The rows of the status page: how each part of the site is, and what to do about it."""

import platform
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from pathlib import Path

import django
from django.conf import settings
from django.db import OperationalError, connection
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from trivia import dates
from trivia.models import SiteValue
from trivia.services.site import addresses, background, locks
from trivia.services.site.backups import automatic, outcomes
from trivia.services.site.status import health, mail_trial
from trivia.version import version

LOW_DISK_BYTES = 500 * 2**20
TASKS_LATE_AFTER = timedelta(minutes=5)
BACKUP_OLD_AFTER = timedelta(days=7)
PHONE_RECENT_FOR = timedelta(days=1)


class State(Enum):
    FINE = gettext_lazy("Fine")
    PROBLEM = gettext_lazy("Needs attention")
    UNKNOWN = gettext_lazy("Not known")
    OFF = gettext_lazy("Off")
    WORKING = gettext_lazy("Under way")


@dataclass(frozen=True)
class Row:
    state: State | None
    lines: list[str]


def rows(now: datetime) -> dict[str, Row]:
    errors = health.write_errors()
    return {
        "version": _version(),
        "database": _database(errors.database),
        "disk": _disk(errors.data_folder),
        "tasks": _tasks(now),
        "backups": _backups(now),
        "mail": _mail(),
        "phones": _phones(now),
    }


def _version() -> Row:
    line = _("Triviasite %(site)s, on Django %(django)s and Python %(python)s.") % {
        "site": version(),
        "django": django.get_version(),
        "python": platform.python_version(),
    }
    return Row(None, [line])


def _database(write_error: str) -> Row:
    facts = {
        "kind": connection.display_name,
        "version": ".".join(map(str, connection.get_database_version())),
        "name": connection.settings_dict["NAME"],
    }
    lines = [_("%(kind)s %(version)s: %(name)s") % facts]
    if not write_error:
        return Row(State.FINE, lines)
    advice = _(
        "The database cannot be written, so nobody can play: %(cause)s. "
        "Check that its disk has room, and that it is not read-only."
    )
    return Row(State.PROBLEM, [*lines, advice % {"cause": write_error}])


def _disk(write_error: str) -> Row:
    lines, advice = [], ""
    with suppress(OSError):  # The write has then failed too, and says why.
        usage = shutil.disk_usage(settings.DATA_DIR)
        sizes = {"free": filesizeformat(usage.free), "total": filesizeformat(usage.total)}
        line = _("%(free)s of %(total)s is free on the disk of %(folder)s.")
        lines.append(line % {**sizes, "folder": settings.DATA_DIR})
        if usage.free < LOW_DISK_BYTES:
            advice = _("That is little. Free some space, since play stops on a full disk.")
    if write_error:
        advice = _(
            "The data folder cannot be written: %(cause)s. "
            "Free some space, or let the site's user write to it."
        ) % {"cause": write_error}
    return Row(State.PROBLEM, [*lines, advice]) if advice else Row(State.FINE, lines)


def _tasks(now: datetime) -> Row:
    advice = _(
        "Reminders, backups and housekeeping need the task cluster. Start the site without "
        "--no-tasks, or run qcluster beside it. If you have, look for errors in its log."
    )
    if (last_run := background.last_task_run()) is None:
        line = _("No task has run yet. On a new site the first one runs within a minute.")
        return Row(State.UNKNOWN, [line, advice])
    line = _("The task cluster last ran on %(time)s.") % {"time": _time(last_run)}
    is_late = now - last_run > TASKS_LATE_AFTER
    return Row(State.PROBLEM, [line, advice]) if is_late else Row(State.FINE, [line])


def _backups(now: datetime) -> Row:
    is_running = False
    with suppress(OperationalError):  # No backup can be running if its lock cannot be made.
        is_running = locks.BACKUP.is_held()
    known = {source: outcomes.read(source) for source in outcomes.SOURCES}
    saved = [(each.saved_at, source) for source, each in known.items() if each.saved_at]
    saved_at, source = max(saved, default=(None, ""))
    failures = _failures(known, saved_at, is_running=is_running)
    state, lines = State.PROBLEM, [_("The site knows of no backup.")]
    if saved_at:
        last = known[source]
        facts = {"time": _time(saved_at), "path": last.path, "size": filesizeformat(last.size)}
        lines = [_("The last backup was made on %(time)s: %(path)s (%(size)s).") % facts]
        if now - saved_at > BACKUP_OLD_AFTER:
            lines.append(_("That is over a week ago. Make a new one."))
        elif source != outcomes.COMMAND and not Path(last.path).exists():
            state = State.UNKNOWN
            lines.append(_("That file is not on this machine. Unless you have it, make a new one."))
        else:
            state = State.FINE
    elif not automatic.nights_kept():
        lines.append(_("Switch nightly backups on, or make one now."))
    if is_running:
        state = State.WORKING
        lines.append(_("A backup is being made. Reload this page to see how it went."))
    elif automatic.due(now):
        lines.append(_("A backup is waiting for the task cluster. Reload this page in a moment."))
    return Row(State.PROBLEM if failures else state, [*failures, *lines])


def _failures(
    known: dict[str, outcomes.Outcome], saved_at: datetime | None, *, is_running: bool
) -> list[str]:
    sentences = {
        outcomes.NIGHTLY: _("The nightly backup failed on %(time)s: %(cause)s"),
        outcomes.MANUAL: _("The backup that was asked for failed on %(time)s: %(cause)s"),
        outcomes.COMMAND: _("The backup command failed on %(time)s: %(cause)s"),
    }
    lines = []
    for source, each in known.items():
        if not each.failed_at or (is_running and each.cause == automatic.INTERRUPTED):
            continue
        # While nightly backups are on, a failed one is shown until a nightly one succeeds.
        is_retried = source == outcomes.NIGHTLY and automatic.nights_kept()
        if is_retried or not saved_at or each.failed_at > saved_at:
            lines.append(
                sentences[source] % {"time": _time(each.failed_at), "cause": _(each.cause)}
            )
            if is_retried:
                lines.append(_("It is tried again every hour, and the earlier backups are kept."))
    return lines


def _mail() -> Row:
    if not settings.EMAIL_HOST:
        line = _(
            "No mail is sent: password reset links and reminders are written to the log. "
            "To send them, set EMAIL_URL and restart the site."
        )
        return Row(State.OFF, [line])
    server = _("Mail goes through %(host)s, port %(port)d, from %(sender)s.") % {
        "host": settings.EMAIL_HOST,
        "port": settings.EMAIL_PORT,
        "sender": settings.DEFAULT_FROM_EMAIL,
    }
    if (trial := mail_trial.latest()) is None:
        return Row(State.UNKNOWN, [server, _("These settings have not been tested.")])
    if trial.problem == mail_trial.UNFINISHED:
        return Row(State.UNKNOWN, [server, _(trial.problem)])
    facts = {"time": _time(trial.at), "detail": trial.detail}
    if trial.problem:
        failure = _("A test failed on %(time)s: %(detail)s") % facts
        return Row(State.PROBLEM, [server, failure, _(trial.problem)])
    success = _("The mail server took a test on %(time)s. Check that it arrived.") % facts
    return Row(State.FINE, [server, success])


def _phones(now: datetime) -> Row:
    link, seen = addresses.absolute_url("/"), addresses.phone_last_seen()
    if seen and now - seen < PHONE_RECENT_FOR:
        return Row(State.FINE, [_last_phone(seen)])
    if not (settings.TRIVIA_SITE_URL or SiteValue.objects.read(addresses.ADDRESS)):
        return Row(State.UNKNOWN, [_("The site does not know its address. Set TRIVIA_SITE_URL.")])
    if addresses.is_out_of_reach(link):
        advice = _(
            "Phones cannot use the site's links, because its address works only on this machine. "
            "Start it with --host 0.0.0.0. In a container, set TRIVIA_SITE_URL instead, and "
            "behind a proxy TRIVIA_PROXY_COUNT too."
        )
        return Row(State.PROBLEM, [advice])
    advice = _(
        "Scan the code with a phone, then reload this page. If the phone cannot connect, check "
        "the server's firewall, and that the phone is on the same network. If the address is "
        "wrong, set TRIVIA_SITE_URL."
    )
    line = _last_phone(seen) if seen else _("No phone has been seen at this address.")
    return Row(State.UNKNOWN, [line, advice])


def _last_phone(seen: datetime) -> str:
    return _("A phone last opened the site on %(time)s.") % {"time": _time(seen)}


def _time(when: datetime) -> str:
    return dates.when(when, "time and zone")
