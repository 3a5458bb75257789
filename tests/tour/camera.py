"""One Chromium tab, which shows a page that the test client has already fetched."""

from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from threading import Thread

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.tab import CHROMIUM, RUN_AXE, SCREENS
from tests.tour import sheets

PROJECTOR = {"width": 1280, "height": 720}
PAPER = {"width": 720, "height": 720}
FLAGS = ["--disable-gpu", "--disable-features=RenderDocument"]
MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")
KEYBOARD = Path(__file__).with_name("keyboard.js").read_text(encoding="utf-8")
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
        """Save the page's pictures, and return its visible text and what is wrong with it."""
        self.html = page.html
        sizes = [PROJECTOR] if projector else [PAPER] if paper else list(SCREENS.values())
        themes = ["light"] if paper else ["light", "dark"]
        if self.options.quick:
            sizes, themes = sizes[:1], themes[:1]
        texts, problems, pictures = [], [], []
        for size in sizes:
            if size != self.tab.viewport_size:
                self.tab.set_viewport_size(size)
            self.tab.emulate_media(media="print" if paper else "screen", color_scheme="light")
            self.tab.goto(self.site + page.url)
            text, found, height = self._run(f"({MEASURE})({projector:d})")
            texts.append(text)
            problems += found
            for theme in themes:
                self.tab.emulate_media(color_scheme=theme)
                pictures.append(self._picture(size, size["height"] if projector else height))
                # axe is slow, so it sees each size and each theme, but not each pair of them.
                if not self.options.quick and (size, theme) in _ends(sizes, themes):
                    self.tab.emulate_media(media="screen")  # No screen reader reads paper.
                    problems += self._axe()
            problems += self._run(f"({KEYBOARD})()")
        sheets.side_by_side(pictures).save(path, compress_level=1)
        return texts[0], problems

    def _run(self, script):
        # Playwright's own calls load its scripts into each page, which doubles the tour's time.
        call = {"expression": script, "awaitPromise": True, "returnByValue": True}
        reply = self.devtools.send("Runtime.evaluate", call)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def _picture(self, size, height):
        options = {
            "clip": {"x": 0, "y": 0, "scale": 1, "width": size["width"], "height": height},
            "captureBeyondViewport": height > size["height"],
            "optimizeForSpeed": True,
        }
        shot = self.devtools.send("Page.captureScreenshot", options)
        return Image.open(BytesIO(b64decode(shot["data"])))

    def _axe(self):
        self._run(f"window.setTimeout = window.realSetTimeout; {AXE_SCRIPT}; 0")
        return [f"axe: {each.splitlines()[0]}" for each in self._run(f"({RUN_AXE})()")]


def _ends(sizes, themes):
    return (sizes[0], themes[0]), (sizes[-1], themes[-1])


@contextmanager
def opened(options):
    camera = Camera(options)
    with (
        ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server,
        sync_playwright() as playwright,
    ):
        server.set_app(camera)
        Thread(target=server.serve_forever, daemon=True).start()
        camera.site = f"http://127.0.0.1:{server.server_port}"
        camera.tab = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_page(
            reduced_motion="reduce", locale=options.language
        )
        camera.tab.add_init_script(f"window.realSetTimeout = setTimeout; {STAND_STILL}")
        camera.devtools = camera.tab.context.new_cdp_session(camera.tab)
        yield camera
        server.shutdown()
