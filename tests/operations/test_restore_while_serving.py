"""`restore --force` under a running site, whose processes remember what it replaces."""

import re

from tests.operations.visiting import PASSWORD, Browser, live_room, run_task
from tests.releases import RELEASES
from tests.support.serving import serve

NEW_CATEGORY = "/admin/trivia/category/add/"
MAKE_STAFF = "from trivia.models import User; User.objects.update(is_staff=True)"
# As in an archive of another site, which numbered them in another order.
RENUMBER_TYPES = """
from django.contrib.contenttypes.models import ContentType
from django.contrib.admin.models import LogEntry
LogEntry.objects.all().delete()
ContentType.objects.filter(model="category").delete()
ContentType.objects.create(app_label="trivia", model="category")
"""


def run(site, *arguments):
    done = site.manage(*map(str, arguments))
    assert done.returncode == 0, done.stderr


def test_the_site_goes_on_from_the_archive(tmp_path):
    archive = tmp_path / "site.zip"
    with serve(prepared=True) as site, Browser(site.url) as ada, Browser(site.url) as phone:
        ada.sign_up("Ada")
        game = ada.start_game()
        run(site, "shell", "-c", MAKE_STAFF)
        ada.press(ada.open(NEW_CATEGORY), name="Early")
        with live_room(ada, phone) as room:
            run(site, "shell", "-c", RENUMBER_TYPES)
            run(site, "backup", archive)
            room.play_a_question()
            ada.press(game, "answer/", choice=0)

            run(site, "restore", archive, "--force")

            room.hear("lobby")
            assert ada.open("/accounts/").url.path == "/accounts/login/"
            ada.press(ada.open("/accounts/login/"), username="Ada", password=PASSWORD)
            room.play_a_question()
        ada.press(ada.open(game.url), "answer/", choice=0)
        ada.press(ada.open(NEW_CATEGORY), name="Late")

        run(site, "restore", RELEASES[0] / "backup.zip", "--force")

        categories = phone.open("/api/trivia/v1/categories").json()["items"]
        assert categories == [{"name": "General", "questions": 30}]
        assert re.search(r"What is fact \d+", phone.start_game().text)
        phone.move_in_every_game()
        run_task(site, "beat")
        assert "Traceback" not in site.output
