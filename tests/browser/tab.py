"""One visitor's browser, which checks every page that it is led to."""

import re
import shutil
from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings

from tests.conftest import signed_in

# The headless shell is the same engine, and saves building a browser's window for each visitor.
CHROMIUM = (
    shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)

# The phone's height is what a small one has left between the browser's own bars.
SCREENS = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
RUN_AXE = """async () => {
  const {violations} = await axe.run({
    resultTypes: ["violations"],
    preload: false,
    rules: {"target-size": {enabled: true}},  // WCAG 2.2 AA, which axe leaves off.
  });
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html}\\n${node.failureSummary}`));
}"""


class Tab:
    """Fails on a request that leaves the site, a console or CSP error, or sideways scrolling.

    `page` is Playwright's. Wrap whatever loads a new page in `navigating()`.
    """

    def __init__(self, browser, site, *, screen="desktop", theme="light", js=True, user=None):
        self.site, self.js = site, js
        self.problems = []
        self._error_pages = set()
        self.context = browser.new_context(
            base_url=site,
            viewport=SCREENS[screen],
            color_scheme=theme,
            java_script_enabled=js,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(15_000)
        # Given a function, Playwright would hold every request until the test next calls it.
        self.context.route(re.compile(f"^(?!{re.escape(site)}/)"), self._stop_request)
        self.context.on("console", self._note_console)
        self.context.on("weberror", lambda event: self.problems.append(str(event.error)))
        self.page = self.context.new_page()
        self._devtools = self.context.new_cdp_session(self.page)
        if user:
            self.sign_in(user)

    def _stop_request(self, route):
        self.problems.append(f"A request left the site: {route.request.url}")
        route.abort()

    def _note_console(self, message):
        url = message.location["url"]
        is_expected = url in self._error_pages and "responded with a status" in message.text
        if message.type == "error" and not is_expected:
            self.problems.append(f"{message.text} ({url})")

    def sign_in(self, user):
        name = settings.SESSION_COOKIE_NAME
        value = signed_in(user).cookies[name].value
        self.context.add_cookies([{"name": name, "value": value, "url": self.site}])

    @contextmanager
    def navigating(self, status=200):
        with self.page.expect_navigation() as navigation:
            yield
        response = navigation.value
        assert response.status == status, response.url
        self.check()

    def expect_error_at(self, url):
        self._error_pages.add(url)

    def visit(self, path, status=200):
        if status != 200:
            self.expect_error_at(self.site + path)
        with self.navigating(status):
            self.page.goto(path)

    def button(self, name):
        """By its whole name, or by a regular expression."""
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        with self.navigating():
            self.button(name).first.click()

    def follow(self, name):
        with self.navigating():
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(str(value))

    @property
    def text(self):
        return " ".join(self.page.locator("main").inner_text().split())

    def shows_whole(self, selector):
        """Whether it is all on the screen, without scrolling."""
        box = self.page.locator(selector).bounding_box()
        return 0 <= box["y"] <= self.page.viewport_size["height"] - box["height"]

    def check(self):
        assert self.page.evaluate(OVERFLOW) <= 0, f"{self.page.url} scrolls sideways"
        self._raise_problems()

    def check_axe(self):
        with self._scripts_allowed():
            if not self.page.evaluate("'axe' in window"):
                self._devtools.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
            violations = self.page.evaluate(RUN_AXE)
        assert not violations, "\n".join([self.page.url, *violations])

    def check_axe_in_both_themes(self):
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme)
            self.check_axe()

    @contextmanager
    def _scripts_allowed(self):
        """Axe needs timers. The page's own scripts, skipped as it loaded, stay skipped."""
        if self.js:
            yield
            return
        for is_disabled in (True, False):  # Chromium acts only on a change.
            self._devtools.send("Emulation.setScriptExecutionDisabled", {"value": is_disabled})
        try:
            yield
        finally:
            self._devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})

    def close(self):
        self.context.close()
        self._raise_problems()

    def _raise_problems(self):
        problems, self.problems = self.problems, []
        assert not problems, "\n".join(problems)
