from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _


class TriviaConfig(AppConfig):
    name = "trivia"
    verbose_name = _("Games")

    def ready(self) -> None:
        post_migrate.connect(_register_schedules, sender=self)


def _register_schedules(**kwargs: Any) -> None:
    """Let a plain `migrate` and `qcluster` run the scheduled jobs, as `serve` does."""
    import_string("trivia.services.site.schedules.register")()
