"""Opens the report and the replay in Chromium, and compiles the LaTeX report.

Usage: browser.py PATH-TO-DOKUBENCH
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

DOKUBENCH = Path(sys.argv.pop(1)).resolve()
PUZZLE = (
    "6..5471...3.8167....4.3.65.519.283..38269451."
    "4...5.982241.65.7..93.7.....5...2..1"
)
HOSTILE = "=</script><b id=x>&_%|#$~^\\{ [数] <!--"

# Each cell's given, trial or forced value, or a dot.
GRID = """
const cells = arguments[0].querySelectorAll(".board .grid > div");
const value = (cell) => cell.querySelector(".marks") ? "." : cell.textContent;
return [...cells].map(value).join("");
"""


class Pages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        for flag in ("headless", "no-sandbox", "disable-dev-shm-usage"):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service("/usr/bin/chromedriver")
        self.browser = webdriver.Chrome(service=service, options=options)
        self.addCleanup(self.browser.quit)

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

    def test_the_report_sorts_and_compiles_and_names_stay_text(self):
        name = json.dumps(HOSTILE)
        (self.folder / "study.toml").write_text(
            f"name = {name}\nsample = 4\nisomorphs = 2\nrounds = 2\n"
            f"solvers = ['sat', {{ label = {name}, spec = 'band' }}, 'dlx']\n"
            f"corpora = [{{ name = {name}, source = 'hard' }}]"
        )
        self.call(DOKUBENCH, "run", "study.toml", "--out", "run")
        self.browser.get((self.folder / "run/report.html").as_uri())
        self.assertIn(HOSTILE, self.all("h1")[0].text)
        widths = [i.get_property("naturalWidth") for i in self.all("img")]
        self.assertTrue(len(widths) == 7 and all(widths), widths)

        summary = (self.folder / "run/summary.csv").read_text().splitlines()
        medians = [int(row.split(",")[11]) for row in summary[1:]]
        order = [n for _, n in sorted(zip(medians, ["sat", HOSTILE, "dlx"]))]
        table = self.all("table")[0]
        for expected in (order, order[::-1]):
            self.all("th button", table)[3].click()
            solvers = self.all("td:nth-child(2)", table)
            self.assertEqual([cell.text for cell in solvers], expected)

        self.folder /= "run"
        self.call("pdflatex", "-halt-on-error", "report.tex")
        self.assertIn("script", self.call("pdftotext", "report.pdf", "-"))

    def test_a_replay_steps_and_scrubs_to_the_right_grid(self):
        entry = {"puzzle": PUZZLE, "name": HOSTILE}
        (self.folder / "p.json").write_text(json.dumps(entry))
        names = ["counted", "dfs", "dlx", "cp", "band"]
        solvers = [f"--solver={name}" for name in [*names, "sat"]]
        self.call(DOKUBENCH, "explain", "p.json", *solvers, "--out=p.html")
        self.browser.get((self.folder / "p.html").as_uri())
        self.assertIn(HOSTILE, self.all(".aside")[0].text)
        self.assertIn("no steps to show", self.all(".solver")[-1].text)
        views = self.all(".replay")

        def grid(view=views[0]):
            return self.browser.execute_script(GRID, view)

        def press(*keys):
            self.all("body")[0].send_keys(*keys)

        self.assertEqual(grid(), PUZZLE)
        self.all("#step")[0].click()
        press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(grid(), "628" + PUZZLE[3:])

        scrub = "arguments[0].value = arguments[1];" \
            "arguments[0].dispatchEvent(new Event('input'))"
        for step, first_row in [(26, "62854719."), (25, "628547139")]:
            self.browser.execute_script(scrub, *self.all("#scrubber"), step)
            self.assertEqual(grid()[:9], first_row)
        self.assertEqual(len(self.all(".board .empty", views[0])), 1)
        self.assertEqual(self.all(".order .active")[0].text, "r1c9")
        self.assertEqual(len(self.all(".order .settled")), 15)

        press(Keys.END)
        for name, view in zip(names, views):
            solved = self.call(DOKUBENCH, "solve", "p.json", "--solver", name)
            self.assertEqual(grid(view), solved.strip(), name)
        heat = [cell.text for cell in self.all(".heat .grid > div", views[0])]
        self.assertEqual(sum(int(n) for n in heat if n.isdigit()), 38)
        folded = self.all("summary", views[0])
        self.assertEqual([f.text for f in folded],
                         ["r1c8=3 failed after 2 trials"])
        folded[0].click()
        wait = WebDriverWait(self.browser, 60)
        wait.until(lambda _: "r1c9=9" in self.all(".tree")[0].text)

        press(Keys.HOME)
        self.all("#play")[0].click()
        wait.until(lambda _: grid().startswith("628"))
        self.all("#play")[0].click()
        self.assertEqual(self.all("#play")[0].text, "Play")


if __name__ == "__main__":
    unittest.main()
