from playwright.sync_api import expect

from tests.api.calling import Bot


def test_the_try_it_page_starts_a_game_with_a_token(open_tab, questions):
    token = Bot.named("Ann").token
    tab = open_tab("/api/docs", screen="phone")
    expect(tab.page.locator(".opblock")).to_have_count(30)
    tab.button("Authorize").click()
    tab.page.locator(".modal-ux input").fill(token)
    tab.check_axe_in_both_themes()
    tab.button("Apply credentials").click()
    tab.button("Close").last.click()

    operation = tab.page.locator(".opblock[id$=new_trivia_game]")
    operation.locator(".opblock-summary-control").click()
    tab.button("Try it out").click()
    tab.button("Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("What is fact")
    tab.page.locator(".opblock[id$=get_high_scores] .opblock-summary-control").last.click()
    tab.button("Try it out").click()
    tab.check()
    tab.check_axe_in_both_themes()
