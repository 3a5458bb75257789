"""The big screen's sounds, measured because nobody is listening."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

# Gives the peak, and the loudness of each tenth of a second.
RENDER = """async ([name, seconds]) => {
  const sounds = await import("/static/js/rooms/sounds.js");
  const rate = 22050;
  const context = new OfflineAudioContext(1, seconds * rate, rate);
  if (name !== "lobbyBar") sounds[name](context.destination, 0);
  else for (let bar = 0; bar * sounds.BAR_SECONDS < seconds; bar++) {
    sounds.lobbyBar(context.destination, bar * sounds.BAR_SECONDS, bar);
  }
  const samples = (await context.startRendering()).getChannelData(0);
  const levels = Array.from({ length: 10 * seconds }, (_, n) =>
    Math.hypot(...samples.subarray(n * rate / 10, (n + 1) * rate / 10)) / Math.sqrt(rate / 10));
  return [samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0), levels];
}"""
SECONDS = {
    "lobbyBar": 35,
    "pop": 1,
    "tick": 1,
    "section": 3,
    "reveal": 3,
    "standings": 3,
    "podium": 10,
}
# Playwright's own calls count as gestures, so the browser's block is imitated.
SPY = """window.notes = 0;
window.OscillatorNode = class extends OscillatorNode {
  start(at) { window.notes++; super.start(at); }
};
window.AudioContext = class extends AudioContext {
  constructor() { super(); this.isBlocked = true; this.suspend(); }
  get state() { return this.isBlocked ? "suspended" : super.state; }
  resume() { this.isBlocked = false; return super.resume(); }
}"""
DRAW = """async ([data, html]) => {
  const live = document.getElementById("live");
  const before = notes;
  Object.assign(live.dataset, data);
  live.innerHTML = html;
  await null;
  return notes > before;
}"""


def clock(left):
    return f'<div class="countdown is-ticking"><b>{left}</b></div>'


@pytest.fixture
def screen(open_tab):
    """A page with only what show.js needs, loaded during a reveal."""
    tab = open_tab()
    body = f"""<h1>Quiz</h1>{render_to_string("rooms/big_screen/sound_button.html")}
        <div id="live" data-phase="reveal" data-step="1" data-seated="1"></div>
        <script type="module" src="/static/js/rooms/show.js"></script>"""
    tab.page.route("**/show/", lambda route: route.fulfill(body=body, content_type="text/html"))
    tab.page.add_init_script(SPY)
    tab.visit("/show/")
    return tab


def sounds_at(screen, html="", **data):
    return screen.page.evaluate(DRAW, [data, html])


def test_every_piece_is_heard_and_none_clips(open_tab):
    page = open_tab().page
    peaks, levels = {}, {}
    for name, seconds in SECONDS.items():
        peaks[name], levels[name] = page.evaluate(RENDER, [name, seconds])
    loudest = {name: max(each) for name, each in levels.items()}
    assert max(peaks.values()) < 0.9
    assert peaks["lobbyBar"] + peaks["pop"] < 0.9
    assert 0.03 < min(loudest.values()) <= max(loudest.values()) < 4 * min(loudest.values())
    assert loudest["lobbyBar"] < loudest["reveal"] < loudest["podium"]
    for tenth in (10, 25, 45):  # Third, second and first place.
        assert levels["podium"][tenth] > 1.5 * levels["podium"][tenth - 1]


def test_sounds_follow_the_room(screen):
    screen.page.click("h1")
    expect(screen.button("Mute")).to_be_visible()
    assert screen.page.evaluate("notes") == 0
    assert sounds_at(screen, phase="section", step=2)
    assert not sounds_at(screen, "Redrawn")
    assert not sounds_at(screen, clock(3), phase="reading", step=3)
    assert not sounds_at(screen, clock(6), phase="question")
    assert sounds_at(screen, clock(5))
    assert not sounds_at(screen, clock(5))
    assert not sounds_at(screen, clock(4) + '<div class="clip is-playing"></div>')
    assert sounds_at(screen, phase="reveal", step=4)
    assert sounds_at(screen, phase="reveal", step=5)
    assert sounds_at(screen, phase="lobby")


def test_the_button_starts_blocked_sound_and_remembers_muting(screen):
    assert not sounds_at(screen, phase="standings", step=2)
    screen.button("Sound on").press("Enter")
    screen.button("Mute").click()
    assert not sounds_at(screen, phase="lobby", step=3)
    assert screen.page.evaluate("notes") == 0
    screen.visit("/show/")
    screen.page.click("h1")
    assert not sounds_at(screen, phase="lobby", step=3)
    screen.button("Sound on").click()
    screen.page.wait_for_function("notes > 0")


def test_a_browser_without_web_audio_is_silent(screen):
    screen.page.add_init_script("delete window.AudioContext")
    screen.visit("/show/")
    assert not sounds_at(screen, phase="lobby")
    expect(screen.page.locator("#mute")).to_be_hidden()
