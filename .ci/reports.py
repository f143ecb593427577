"""Opens reports in Chromium, and compiles one with LaTeX.

Usage: reports.py PATH-TO-DOKUBENCH
"""

import base64
import json
import re
import sys
import unittest
from pathlib import Path

from chromium import HARD, HOSTILE, PHONE, PUZZLE, InChromium

DOKUBENCH = Path(sys.argv.pop(1)).resolve()


class Reports(InChromium):
    def table_with(self, heading):
        return next(table for table in self.all("table")
                    if heading in self.texts("th button", table))

    def test_a_table_keeps_its_names_in_sight_and_its_dashes_last(self):
        self.call(DOKUBENCH, "run", "--solver=sat", "--solver=dlx",
                  "--solver=band", "--corpus=hard", "--sample=2", "--out=run")
        self.browser.get((self.folder / "run/report.html").as_uri())
        table = self.all("table")[0]
        column = self.texts("th", table).index("trials")
        for order in (["band", "dlx", "sat"], ["dlx", "band", "sat"]):
            self.all("th button", table)[column].click()
            self.assertEqual(self.texts("td:nth-child(2)", table), order)

        self.resize(PHONE)
        scroll = "arguments[0].parentElement.scrollLeft = 300"
        self.browser.execute_script(scroll, table)
        corpus, solver = self.all("td", table)[:2]
        self.wait.until(lambda _: abs(
            self.box(solver)["left"] - self.box(corpus)["right"]) < 1)
        self.assertLess(self.box(table)["left"], -200)
        self.assertGreater(self.box(corpus)["left"], 0)

    def test_fractions_sort_by_their_value(self):
        (self.folder / "few.txt").write_text(f"{PUZZLE}\n")
        (self.folder / "many.txt").write_text(f"{PUZZLE}\n{HARD}\n" * 2)
        self.call(DOKUBENCH, "run", "--solver=dfs", "--trials=999",
                  "--corpus=few.txt", "--corpus=many.txt", "--out=run")
        self.browser.get((self.folder / "run/report.html").as_uri())
        table = self.table_with("solved")
        self.all("th button", table)[2].click()
        solved = self.texts("td:nth-child(3)", table)
        self.assertEqual(solved, ["2/4", "1/1"])

    def test_a_printed_table_has_all_its_headings_on_every_page(self):
        (self.folder / "p.txt").write_text(PUZZLE)
        corpora = [f"{{ name = 'set{n}', source = 'p.txt' }}"
                   for n in range(70)]
        (self.folder / "study.toml").write_text(
            f"solvers = ['dlx']\ncorpora = [{', '.join(corpora)}]")
        self.call(DOKUBENCH, "run", "study.toml", "--out=run")
        self.browser.get((self.folder / "run/report.html").as_uri())
        table = self.table_with("solved")
        headings = {word for text in self.texts("th button", table)
                    for word in text.split()}
        self.resize(PHONE)
        scroll = "arguments[0].parentElement.scrollLeft = 300"
        self.browser.execute_script(scroll, table)
        printed = base64.b64decode(self.browser.print_page())
        (self.folder / "p.pdf").write_bytes(printed)
        text = self.call("pdftotext", "-layout", "p.pdf", "-")
        pages = [page for page in text.split("\f")
                 if re.search(r"set\d+ +dlx +1/1", page)]
        self.assertGreater(len(pages), 1)
        for page in pages:
            self.assertLessEqual(headings, set(page.split()))

    def test_a_history_opens_with_the_commit_that_made_a_change(self):
        git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
        self.call(*git, "init")
        (self.folder / "p.txt").write_text(HARD)
        for run, spec in enumerate(["dlx", "dfs"]):
            (self.folder / "study.toml").write_text(
                f"solvers = [{{ label = 'mine', spec = '{spec}' }}]\n"
                "corpora = ['p.txt']\ntimeout = '1m'")
            self.call(*git, "add", "study.toml")
            self.call(*git, "commit", "-m", f"Use {spec}")
            self.call(DOKUBENCH, "run", "study.toml", f"--out=run{run}")
        self.call(DOKUBENCH, "history", "run0", "run1", "--out=trend")
        self.resize(PHONE)
        self.browser.get(next(self.folder.glob("trend/*.html")).as_uri())
        commit = self.call(*git, "rev-parse", "--short=7", "HEAD").strip()
        first = next(item for item in self.all("p, li") if commit in item.text)
        self.assertLess(self.box(first)["bottom"], PHONE[1])
        self.assertLess(self.box(first)["right"], PHONE[0])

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


if __name__ == "__main__":
    unittest.main()
