"""A closed site with its notices, as a visitor and its admin see it."""

from tests.factories import UserFactory

NOTICE = "# Who we are\n\nWrite to [us](/join/).\n\n| Data | Kept |\n|-|-|\n| Marks | A year |"


def test_the_way_in_and_the_notices(open_tab, settings):
    settings.TRIVIA_ACCESS = "members"
    admin = UserFactory(is_staff=True, is_superuser=True)
    tab = open_tab("/admin/privacy/", screen="phone", user=admin)
    tab.fill(privacy_notice=NOTICE, report_days=365)
    tab.press("Save")
    tab.check_axe_in_both_themes()

    tab = open_tab("/", screen="phone")
    tab.check_axe_in_both_themes()
    tab.fill(pin="123456")
    tab.press("Join")
    assert tab.page.locator("[name=pin]").input_value() == "123456"
    tab.follow("Privacy notice")
    assert "Marks A year" in tab.text
    tab.check_axe_in_both_themes()
