"""Firefox and WebKit on a real `serve`. Playwright cannot drive Debian's builds; Selenium can."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.factories import PASSWORD
from tests.support.serving import serve
from tests.views.rooms.playing import add_host, pin_in

PATIENCE_SECONDS = 30
# A page counts as shown once its scripts have run. WebKit's own `element.text` misses some text.
MAIN_TEXT = """return document.readyState == "complete"
    ? document.querySelector("main").innerText : "";"""

# Selenium's WebKit driver calls Selenium's own deprecated code.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def required(path, name):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")
    return str(path)


def program(*names):
    return required(next(filter(None, map(shutil.which, names)), None), names[0])


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = required(next(found, None), "WebKit's MiniBrowser")
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


@contextmanager
def virtual_display():
    """WebKit has no headless mode. Xvfb picks a free display and prints its number."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, condition, what):
        """An element may be missing, replaced or not yet ready for a tap, so errors are retried."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [WebDriverException])
        try:
            wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"{self.driver.name} gave up on {what!r}. It shows: {self.text}")

    def visit(self, path):
        self.driver.get(self.site + path)

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.driver.find_element(By.NAME, name)
            field.clear()
            field.send_keys(str(value))

    def click(self, xpath):
        self.until(lambda: self.driver.find_element(By.XPATH, xpath).click() or True, xpath)

    def press(self, label):
        self.click(f"//main//button[normalize-space() = '{label}'][not(@disabled)]")

    @property
    def text(self):
        return " ".join(self.driver.execute_script(MAIN_TEXT).split())

    def sees(self, text):
        self.until(lambda: text in self.text, text)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch, virtual_display() as display:
        # Otherwise Selenium may download a browser, and report its use.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        with (
            firefox(environment) as gecko,
            webkit(environment) as gtk,
            serve(None, "--no-tasks", prepared=True) as site,
        ):
            add_host(site, {}, {})
            yield Window(gecko, site.url), Window(gtk, site.url)


def play_clues(player):
    player.visit("/trivia/?rounds=2")
    player.press("Start")
    player.sees("Question 1 of 2")
    player.press("Clue")
    player.until(lambda: player.driver.find_element(By.CLASS_NAME, "clue"), "the clue")
    player.click("//button[contains(@class, 'choice')]")
    player.sees("Question 2 of 2")
    # Only a script makes a digit pick a choice.
    player.driver.find_element(By.TAG_NAME, "body").send_keys("2")
    player.sees("Game over")


def play_a_room(host, phone):
    host.visit("/accounts/login/?next=/host/")
    host.fill(username="Host", password=PASSWORD)
    host.press("Sign in")
    host.sees("Create room")
    host.click("//option[normalize-space() = 'Quiz night']")
    host.click("//summary[normalize-space() = 'Options']")
    host.fill(seconds=240, reading=0)
    host.click("//input[@name = 'ignores_speed']")
    host.press("Create room")
    host.sees("PIN")

    phone.visit("/join/")
    phone.fill(pin=pin_in(host.text), nickname="Ann")
    phone.press("Join")
    host.sees("Ann")
    phone.sees("You’re in!")
    # A form that the scripts failed to send would load a new page, and lose this mark.
    phone.driver.execute_script("document.body.dataset.mark = 'kept'")

    host.press("Start")
    phone.press("Right 1")
    phone.sees("Correct!")
    host.sees("That is why 1.")
    host.press("Next")
    phone.press("Wrong 2")
    host.sees("That is why 2.")
    host.press("Next")
    host.sees("Podium")
    host.sees("Ann 1000")
    assert phone.driver.execute_script("return document.body.dataset.mark") == "kept"


def test_each_plays_clues_hosts_a_room_and_joins_the_others(windows):
    """One test, so that only one worker starts the browsers."""
    for host, phone in (windows, windows[::-1]):
        play_clues(host)
        play_a_room(host, phone)
        for window in windows:
            window.driver.delete_all_cookies()
