"""Fixtures for the games with a clock."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone


@pytest.fixture
def wait():
    """Time stands still, except for `wait(seconds)`."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield lambda seconds: clock.shift(timedelta(seconds=seconds))
