"""What the tests of pages share: a browser, a folder and some inputs."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

DESKTOP, LAPTOP, PHONE = (1280, 800), (1366, 650), (375, 667)
PUZZLE = (
    "6..5471...3.8167....4.3.65.519.283..38269451."
    "4...5.982241.65.7..93.7.....5...2..1"
)
HARD = (
    "8..........36......7..9.2...5...7.......457."
    "....1...3...1....68..85...1..9....4.."
)
HOSTILE = "=</script><b id=x>&_%|#$~^\\{ [数] <!--"


class InChromium(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        for flag in ("headless", "no-sandbox", "disable-dev-shm-usage"):
            options.add_argument("--" + flag)
        # The driver would lift a limit that users' browsers have.
        options.add_experimental_option(
            "excludeSwitches", ["disable-ipc-flooding-protection"])
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        saving = {"download.default_directory": str(self.folder)}
        options.add_experimental_option("prefs", saving)
        service = Service("/usr/bin/chromedriver")
        self.browser = webdriver.Chrome(service=service, options=options)
        self.addCleanup(self.browser.quit)
        self.wait = WebDriverWait(self.browser, 60)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.all("#x"), [])
        loaded = "return performance.getEntriesByType('resource').length"
        self.assertEqual(self.browser.execute_script(loaded), 0)

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True)
        output = (done.stdout + done.stderr).decode(errors="replace")
        self.assertEqual(done.returncode, 0, output[-3000:])
        return done.stdout.decode(errors="replace")

    def all(self, selector, within=None):
        within = within or self.browser
        return within.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector, within=None):
        found = self.all(selector, within)
        return [element.get_property("textContent") for element in found]

    def box(self, element):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return self.browser.execute_script(script, element)

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1],
                   "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride", metrics)

    def press(self, *keys):
        """Sends keys to whatever has the focus."""
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
