"""One Chromium tab, which shows a page that the test client has already fetched."""

import shutil
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from playwright.sync_api import sync_playwright

from tests.browser.tab import RUN_AXE, SCREENS

PROJECTOR = {"width": 1280, "height": 720}
PAPER = {"width": 720, "height": 720}
FLAGS = ["--disable-gpu", "--disable-features=RenderDocument"]
MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")
# A page must stay as it was sent: no stream, no poll, no running clock and no form sent by itself.
STAND_STILL = """
  window.EventSource = class { close() {} };
  window.fetch = () => new Promise(() => {});
  window.setTimeout = window.setInterval = () => 0;
  addEventListener("submit", (event) => event.preventDefault(), true);
"""


class Camera:
    def __init__(self, options):
        self.options, self.html, self.site = options, "", ""
        self.tab = self.devtools = None
        settings.WHITENOISE_MAX_AGE = 3600
        self._django = WSGIHandler()

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"].startswith(("/static/", "/pictures/", "/clips/")):
            return self._django(environ, start_response)
        start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
        return [self.html.encode()]

    def shoot(self, page, path, *, projector, paper):
        """Save the picture, and return the visible text and what is wrong with the layout."""
        self.html, tab = page.html, self.tab
        size = PROJECTOR if projector else PAPER if paper else SCREENS[self.options.screen]
        if size != tab.viewport_size:
            tab.set_viewport_size(size)
        if paper:
            tab.emulate_media(media="print")
        tab.goto(self.site + page.url)
        # Playwright's own calls load its scripts into each page, which doubles the tour's time.
        call = {"expression": f"({MEASURE})({projector:d})", "awaitPromise": True}
        measured = self.devtools.send("Runtime.evaluate", call | {"returnByValue": True})
        text, problems, height = measured["result"]["value"]
        area = {"x": 0, "y": 0, "scale": 1, **size} | ({} if projector else {"height": height})
        is_long = area["height"] > size["height"]
        options = {"clip": area, "captureBeyondViewport": is_long, "optimizeForSpeed": True}
        path.write_bytes(b64decode(self.devtools.send("Page.captureScreenshot", options)["data"]))
        if paper:
            tab.emulate_media(media="screen")
        if self.options.axe:
            tab.evaluate("window.setTimeout = window.realSetTimeout")
            tab.evaluate(AXE_SCRIPT)
            problems += [f"axe: {each.splitlines()[0]}" for each in tab.evaluate(RUN_AXE)]
        return text, problems


@contextmanager
def opened(options):
    camera = Camera(options)
    with (
        ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server,
        sync_playwright() as playwright,
    ):
        server.set_app(camera)
        Thread(target=server.serve_forever, daemon=True).start()
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        camera.site = f"http://127.0.0.1:{server.server_port}"
        camera.tab = playwright.chromium.launch(executable_path=path, args=FLAGS).new_page(
            color_scheme=options.theme, reduced_motion="reduce", locale=options.language
        )
        camera.tab.add_init_script(f"window.realSetTimeout = setTimeout; {STAND_STILL}")
        camera.devtools = camera.tab.context.new_cdp_session(camera.tab)
        yield camera
        server.shutdown()
