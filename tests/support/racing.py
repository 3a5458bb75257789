"""Requests that arrive together. Threads see only what is committed: use `transactional_db`."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from threading import Barrier

from django.db import connections
from django.test import Client


def at_once(calls):
    """Make each call in a thread of its own, all released together, and return the results."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait()
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def tap(client, button, **typed):
    """A call that presses the button in another tab of the same browser."""
    tab = Client()
    tab.cookies = deepcopy(client.cookies)
    return partial(tab.post, button.action, button.data | typed)


def press_at_once(client, button, copies=20, **typed):
    return at_once([tap(client, button, **typed) for _ in range(copies)])
