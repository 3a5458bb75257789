import pytest

from tests.admin.site.privacy import save
from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get, post
from tests.views.rooms.playing import Hosted

pytestmark = pytest.mark.django_db


def test_a_site_without_notices_links_none(visitor):
    assert "notice" not in get(visitor, "/").text
    assert get(visitor, "/privacy/").status == get(visitor, "/legal/").status == 404


def test_a_notice_is_linked_from_every_kind_of_page(settings, staff, visitor):
    room = Hosted(staff)
    (phone,) = room.seat("Ann")
    save(staff, privacy_notice="We keep **little**.", legal_notice="Run by the school.")
    settings.TRIVIA_ACCESS = "members"
    pages = [get(visitor, url) for url in ("/", "/join/", "/nowhere/", "/%00")]
    for page in [*pages, phone.reload(), room.screen, get(staff, "/admin/")]:
        assert (page.link("Privacy notice"), page.link("Legal notice")) == ("/privacy/", "/legal/")
    assert "We keep <strong>little</strong>." in get(visitor, "/privacy/").html
    assert "Run by the school." in get(visitor, "/legal/")

    save(staff, legal_notice=" ")
    assert "Legal notice" not in get(visitor, "/")


def test_addresses_in_a_notice_are_links(staff, visitor):
    save(staff, legal_notice="See https://example.org/a or write to dpo@example.org.")
    html = get(visitor, "/legal/").html
    assert 'href="https://example.org/a"' in html
    assert 'href="mailto:dpo@example.org"' in html


def test_a_notice_runs_no_script_and_loads_nothing(staff, visitor):
    text = "<script>x</script> [a](javascript:x) ![b](/b.png)\n\n|c|\n|-:|\n|d|"
    save(staff, privacy_notice=text)
    html = get(visitor, "/privacy/").html.partition("<article")[2]
    assert "&lt;script&gt;" in html
    assert "<td>d</td>" in html
    assert not any(each in html for each in ("<script", 'href="javascript', "<img", "style="))


def test_an_address_alone_leads_to_that_page(staff, visitor):
    save(staff, privacy_notice="https://example.org/privacy?lang=en\r\n")
    assert visitor.get("/privacy/")["Location"] == "https://example.org/privacy?lang=en"


def test_a_second_tab_undoes_nothing(staff, visitor):
    save(staff, privacy_notice="First\r\ndraft")
    earlier = get(staff, "/admin/privacy/")
    save(staff, privacy_notice="Final", leaderboards_need_account="on", report_days="30")
    page = earlier.press("Save", legal_notice="Legal")
    names = ("privacy_notice", "legal_notice", "leaderboards_need_account", "report_days")
    assert [page.fields[name] for name in names] == ["Final", "Legal", "on", "30"]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"report_days": "0"}, "greater than or equal to 1"),
        ({"report_days": "a year"}, "whole number"),
        ({"legal_notice": "x" * 50_001}, "at most 50000"),
    ],
)
def test_bad_input_is_named_and_what_was_typed_is_kept(staff, visitor, typed, problem):
    page = save(staff, privacy_notice="Kept", **typed)
    assert problem in page
    assert page.fields["privacy_notice"] == "Kept"
    assert get(visitor, "/privacy/").status == 404


def test_only_a_superuser_has_the_page(db):
    editor = signed_in(UserFactory(is_staff=True))
    assert "Privacy" not in get(editor, "/admin/")
    assert post(editor, "/admin/privacy/", legal_notice="Mine").status == 403
