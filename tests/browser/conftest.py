"""Chromium on a live site. A test asks for `open_tab`, and may use factories and time-machine."""

import asyncio
import os
from contextlib import ExitStack

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.test import override_settings
from playwright.sync_api import sync_playwright

pytest.register_assert_rewrite("tests.browser.tab")

from tests.browser.tab import CHROMIUM, Tab  # noqa: E402


@pytest.fixture(scope="session")
def _chromium():
    """The browser, and Playwright's event loop.

    Playwright leaves its loop marked as running, under which `asyncio.run` and Django's ORM
    refuse to work. So the mark is there only while a browser test runs.
    """
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture(scope="session")
def _static_root(tmp_path_factory):
    """The live server serves only collected files."""
    root = tmp_path_factory.mktemp("static")
    with override_settings(STATIC_ROOT=root):
        call_command("collectstatic", interactive=False, verbosity=0)
    return root


@pytest.fixture
def browser(_chromium, _static_root, live_server, transactional_db, settings, monkeypatch):
    chromium, loop = _chromium
    settings.STATIC_ROOT = _static_root
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    asyncio._set_running_loop(loop)
    yield chromium
    connections.close_all()  # Under a running loop Django opens connections of their own.
    asyncio._set_running_loop(None)
    _empty_cache_table(settings.CACHES["default"]["LOCATION"])


def _empty_cache_table(name):
    """It is no model's table, so the flush after a test leaves it full."""
    if name in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")


@pytest.fixture
def open_tab(browser, live_server):
    """Opens a path in a browser of its own. It takes `Tab`'s options."""
    with ExitStack() as stack:

        def open_tab(path="/", **options):
            tab = Tab(browser, live_server.url, **options)
            stack.callback(tab.close)
            tab.visit(path)
            return tab

        yield open_tab
