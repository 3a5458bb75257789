from unittest import mock

import pytest
from django.core import management
from django.urls import clear_url_caches

from tests.releases import RELEASES, surface
from trivia import urls
from trivia.management.commands import restore

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_nothing_that_was_released_is_gone(release):
    assert surface.gone(release) == []


def test_the_guard_names_what_was_removed_and_nothing_else(tmp_path):
    (tmp_path / "surface.txt").write_text("\n".join(surface.current()), encoding="utf-8")
    fewer = [each for each in urls.urlpatterns if str(each.pattern) != "history/"]
    commands = management.get_commands() | {"backup": "elsewhere"}
    resolver = surface.get_resolver().url_patterns[0]
    try:
        with (
            mock.patch.dict(resolver.__dict__, url_patterns=fewer),
            mock.patch.object(surface, "get_commands", return_value=commands),
            mock.patch.object(restore.Command, "add_arguments", lambda _, p: p.add_argument("f")),
        ):
            gone = surface.gone(tmp_path)
    finally:
        clear_url_caches()
    assert gone == [
        "command backup",
        "command backup argument 1",
        "command restore --force",
        "route /history/",
        "route /history/ GET",
    ]


def test_the_next_record_covers_the_fields_of_forms():
    assert surface.current() >= {
        "form /quizzes/*/assign/ closes_at",
        "form of kind number number-unit",
        "form field team_name",
    }


def test_the_first_record_covers_every_kind_of_promise():
    recorded = (RELEASES[0] / "surface.txt").read_text(encoding="utf-8")
    for line in (
        "route /game/score POST",
        "route /trivia/*/answer/ POST",
        "command serve --port",
        "setting KAFKA_BOOTSTRAP_SERVERS",
        "setting TRIVIA_SIGNUP=closed",
        "api GET /api/trivia/v1/game/{key} takes path key",
        "api GET /api/trivia/v1/game/{key} replies 200 body.urlsafe_key: string",
        "migration 0001_initial ",
    ):
        assert line in recorded
