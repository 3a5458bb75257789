"""The admin's Find a person page."""

import json

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.views.groups.making import browser_of, make_group
from tests.views.rooms.playing import Hosted, join, team_up
from trivia.models import Member


def test_a_person_is_found_exported_and_erased_on_a_phone(open_tab, db):
    admin = UserFactory(username="Officer", is_staff=True, is_superuser=True)
    host = signed_in(UserFactory(username="Ann Smithson", email="ann@example.com"))
    group = make_group(host.user, "Ann Smith")
    join(Hosted(host, group=group.key).pin, "", browser_of(group, "Ann Smith"))
    team_up(Hosted(host, format="teams"), "Ann Smith’s Aces", "ann smith", "Bo")

    tab = open_tab("/admin/people/", screen="phone", user=admin)
    tab.fill(q="Smith, Ann")
    tab.press("Search")
    tab.page.get_by_label("Ann Smith Group member").check()
    tab.page.get_by_label("Ann Smithson Account").check()
    tab.check_axe_in_both_themes()
    with tab.page.expect_download() as download:
        tab.button("Export").click()
    assert json.loads(download.value.path().read_text())["members"][0]["name"] == "Ann Smith"
    tab.press("Erase…")
    tab.check_axe_in_both_themes()
    tab.press("Yes, erase")
    assert "Erased: 1 account, 1 group member, 1 result in a report." in tab.text
    assert not Member.objects.exists()
