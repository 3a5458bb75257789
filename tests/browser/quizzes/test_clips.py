"""Playing a clip on the big screen and on a phone."""

from playwright.sync_api import expect

from tests.browser.files import song
from tests.browser.rooms.devices import seated_phone
from tests.support import clip_files
from tests.views.rooms.playing import Hosted, make_quiz

REFUSE_AUTOPLAY = """
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  return window.event?.type === "click" ? play.call(this) : Promise.reject(new Error("Refused"));
};"""


def wait_until(tab, condition):
    """Return the clip's position, once the condition on `media` holds."""
    media = "document.querySelector('audio')"
    tab.page.wait_for_function(f"() => {{ const media = {media}; return media && {condition} }}")
    return tab.page.evaluate(f"{media}.currentTime")


def test_a_rooms_clip_plays_on_through_redraws_and_phones_only_offer_it(open_tab, owner):
    room = Hosted(owner, song(clip_start=5), reading=1, seconds=120)
    host = open_tab(room.lobby.url, user=owner.user)
    phone = seated_phone(open_tab, room)
    fetched = []
    phone.page.on("request", lambda request: "/clips/" in request.url and fetched.append(request))
    host.button("Start").click()
    wait_until(host, "!media.paused && media.currentTime > 5")
    host.page.evaluate("document.querySelector('audio').isFirst = true")
    host.page.locator(".choice").first.wait_for()
    host.page.get_by_text("More", exact=True).click()
    host.button("Lock room").click()
    host.button("Unlock room").wait_for()
    wait_until(host, "media.isFirst && !media.paused")

    assert fetched == []
    phone.button("Play clip").click()
    wait_until(phone, "media.currentTime > 5")
    host.button("Pause").click()
    paused_at = wait_until(host, "media.paused")
    wait_until(phone, "media.paused")
    host.button("Resume").click()
    wait_until(host, f"media.isFirst && media.currentTime > {paused_at}")
    wait_until(phone, "!media.paused")
    phone.check_axe()

    host.button("Reveal").click()
    wait_until(host, "!media.isFirst && media.paused")
    expect(host.button("Play clip")).to_be_visible()


def test_a_refused_clip_has_a_button_and_keeps_to_its_part_each_time(open_tab, owner):
    room = Hosted(owner, song(clip_start=5, clip_end=6), seconds=120)
    host = open_tab(room.lobby.url, user=owner.user)
    host.page.add_init_script(REFUSE_AUTOPLAY)
    room.press("Start")
    host.visit(room.lobby.url)
    for _ in range(2):
        host.button("Play clip").click()
        wait_until(host, "media.paused && media.currentTime >= 6")
    assert host.page.evaluate("document.querySelector('audio').played.start(0)") == 5


def test_the_start_and_end_work_without_javascript(open_tab, owner):
    quiz = make_quiz(owner.user, song(clip_start=5, clip_end=5.5))
    tab = open_tab(f"/quizzes/{quiz.key}/preview/", user=owner.user, js=False)
    audio = tab.page.locator("audio")
    audio.press("Space")
    expect(audio).not_to_have_js_property("currentTime", 0)
    expect(audio).to_have_js_property("paused", True)
    assert audio.evaluate("(media) => media.currentTime") >= 5.5


def test_the_editor_takes_a_clip_and_refuses_a_large_one_unsent(open_tab, owner, tmp_path):
    tab = open_tab(make_quiz(owner.user, {}).get_absolute_url(), user=owner.user, screen="phone")
    page, sent, file = tab.page, [], tmp_path / "song.wav"
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.get_by_text("Sound or video clip").click()
    tab.fill(text="Which?", clip_description="A hum", clip_start="0:05")
    file.write_bytes(clip_files.wav(2700))
    page.get_by_label("Clip", exact=True).set_input_files(file)
    tab.button("True").click()
    expect(page.locator("#div_id_clip")).to_contain_text("The clip is over 20 MB.")
    assert sent == []

    file.write_bytes(clip_files.wav(60))
    page.get_by_label("Clip", exact=True).set_input_files([])
    page.get_by_label("Clip", exact=True).set_input_files(file)
    tab.button("True").click()
    expect(page.locator(".quiz-row").last).to_contain_text("Sound clip")
    expect(page.get_by_label("Clip", exact=True)).to_have_value("")

    with tab.navigating():
        page.get_by_role("link", name="Edit").last.click()
    tab.button("Play clip").click()
    wait_until(tab, "media.currentTime > 5")
    page.get_by_role("slider").press("ArrowRight")
    tab.check_axe_in_both_themes()
    tab.visit(page.url)
    expect(page.locator("#draft")).to_be_hidden()
