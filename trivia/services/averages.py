"""Site-wide averages. A background task computes them, and pages read them from the cache."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils import translation
from django.utils.formats import number_format
from django.utils.functional import lazy

from trivia import languages
from trivia.services.site import background


def with_average(template: str, average: str) -> object:
    """A lazy sentence, whose words and number format follow the language that is active."""
    return lazy(lambda: translation.gettext(template) % {"average": number_format(average)}, str)()


@dataclass(frozen=True)
class CachedSentence:
    # `task` is the dotted name of the task that calls `refresh`. It is also the cache key.
    task: str
    # A lazy string lets one calculation be worded in every language.
    compose: Callable[[], object]

    def read(self) -> str:
        stored = cache.get(self.task, "")
        # An earlier release stored the English sentence alone.
        return str(stored.get(languages.current(), "") if isinstance(stored, dict) else stored)

    def refresh(self) -> None:
        sentence, worded = self.compose(), {}
        for code, _name in settings.LANGUAGES:
            with translation.override(code):
                worded[code] = str(sentence)
        cache.set(self.task, worded, timeout=None)

    def refresh_soon(self) -> None:
        background.queue_once_per_burst(self.task)
