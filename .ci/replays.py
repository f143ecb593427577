"""Opens replays in Chromium.

Usage: replays.py PATH-TO-DOKUBENCH
"""

import base64
import json
import re
import sys
import unittest
from pathlib import Path

from chromium import DESKTOP, HARD, HOSTILE, LAPTOP, PHONE, PUZZLE, InChromium
from literals import LITERAL, opposite, other_options, rules_out
from selenium.webdriver.common.keys import Keys

DOKUBENCH = Path(sys.argv.pop(1)).resolve()

# Each cell's value, or a dot.
GRID = """
const cells = arguments[0].querySelectorAll(".board [data-slot]");
const value = (cell) => cell.querySelector(".value")?.textContent ?? ".";
return [...cells].map(value).join("");
"""
# The height on the screen of the smallest symbol in the grid.
SMALLEST_SYMBOL = """
const size = (text) => text.getAttribute("font-size") * text.getScreenCTM().a;
const texts = document.querySelectorAll(".board [data-slot] text");
return Math.min(...[...texts].map(size));
"""
# Goes through the steps, and lists what the function `look` finds at each.
EACH_STEP = """
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const scrubber = document.getElementById("scrubber");
return Array.from({ length: Number(scrubber.max) }, (_, before) => {
  scrubber.value = before + 1;
  scrubber.dispatchEvent(new Event("input"));
  return look();
});
"""
# For each solver whose sentence names a cell, what cannot be seen.
OUT_OF_VIEW = r"""
function look() {
  const names = /(?:Trial \d+: \D*|then |end: |back (?=\S+ Un))r(\d+)c(\d+)/;
  const shows = (element, x, y) =>
    element.contains(document.elementFromPoint(x, y));
  const isSeen = (element, within = element.ownerSVGElement) => {
    const { left, top, right, bottom } = box(element);
    return shows(within, left + 2, top + 2)
      && shows(within, right - 2, bottom - 2);
  };
  return all(".replay").flatMap((panel) => {
    const reason = panel.querySelector(".reason");
    const [, row, column] = reason.textContent.match(names) ?? [];
    if (!row) return [];
    const cells = all(".board [data-slot]", panel);
    const place = (row - 1) * Math.sqrt(cells.length) + (column - 1);
    const cell = cells[place].querySelector("rect");
    const isNumbered = (number, start, end) => all(".board text", panel).some(
      (text) => text.textContent === number && !text.closest("[data-slot]")
        && box(text)[start] > box(cell)[start]
        && box(text)[end] < box(cell)[end] && isSeen(text));
    const seen = {
      cell: isSeen(cell),
      row: isNumbered(row, "top", "bottom"),
      column: isNumbered(column, "left", "right"),
      sentence: isSeen(reason, reason)
        && reason.scrollHeight <= reason.clientHeight + 1,
    };
    const hidden = Object.keys(seen).filter((part) => !seen[part]);
    return [hidden.map((part) => `${part}: ${reason.textContent}`)];
  });
}
"""
# The implication graph of a step that learns a clause.
GRAPH = """
function look() {
  const sentence = document.querySelector(".reason").textContent;
  if (!sentence.startsWith("Learn")) return { sentence };
  const texts = (selector, within) =>
    all(selector, within).map((text) => text.textContent);
  const chips = all(".graph rect").map(box);
  const isBehindChip = (arrow) => [...Array(19).keys()].some((part) => {
    const { x, y } = arrow
      .getPointAtLength((arrow.getTotalLength() - 20) * (part + 1) / 20)
      .matrixTransform(arrow.getScreenCTM());
    return chips.some((chip) =>
      x > chip.left && x < chip.right && y > chip.top && y < chip.bottom);
  });
  const origin = (arrow) => {
    const { y } = arrow.getPointAtLength(0)
      .matrixTransform(arrow.getScreenCTM());
    return all(".graph .node").find((node) => y < box(node).bottom)
      .nextSibling.textContent;
  };
  return {
    sentence,
    conditions: texts(".graph .learnt + text"),
    forced: texts(".graph .forced + text"),
    hidden_arrows: all(".graph .arrow").filter(isBehindChip).length,
    rows: all(".graph .node").map((node) => ({
      literal: node.nextSibling.textContent,
      why: node.nextSibling.nextSibling?.textContent,
      causes: texts(".premise + text", node.parentNode),
      arrows: all(".arrow", node.parentNode).map(origin),
    })),
  };
}
"""


class Replays(InChromium):
    def wait_for_replay(self):
        """A replay is busy until it has unpacked its steps."""
        self.wait.until(lambda _: not self.all("[aria-busy=true]"))

    def replay(self, puzzle, *flags):
        """Opens a replay, and returns the sentences of its steps from 1."""
        (self.folder / "p.txt").write_text(puzzle)
        command = [DOKUBENCH, "explain", "p.txt", "--timeout=1h", *flags]
        self.call(*command, "--out=p.html")
        self.browser.get("about:blank")
        self.browser.get((self.folder / "p.html").as_uri())
        lines = self.call(*command).splitlines()
        self.wait_for_replay()
        return [line[7:] for line in lines if line[:5].strip().isdigit()]

    def step(self):
        return int(self.all("#position")[0].text.split()[1])

    def go_to(self, step):
        self.browser.execute_script(f"location.hash = 'step={step}'")
        self.wait.until(lambda _: self.step() == step)

    def at_each_step(self, look):
        """What a script finds at each step, once the page is laid out."""
        self.browser.set_script_timeout(600)
        self.browser.execute_async_script(
            "requestAnimationFrame(() => setTimeout(arguments[0]))")
        return self.browser.execute_script(look + EACH_STEP)

    def go_to_first(self, words, sentences):
        """Goes to the first step with these words, and returns its text."""
        sentence = next(told for told in sentences if words in told)
        self.go_to(sentences.index(sentence) + 1)
        self.assertEqual(self.all(".reason")[0].text, sentence)
        return sentence

    def test_a_replay_steps_and_scrubs_to_the_right_grid(self):
        entry = {"puzzle": PUZZLE, "name": HOSTILE}
        (self.folder / "p.json").write_text(json.dumps(entry))
        names = ["counted", "dfs", "dlx", "cp", "band"]
        solvers = [f"--solver={name}" for name in [*names, "sat"]]
        self.call(DOKUBENCH, "explain", "p.json", *solvers, "--out=p.html")
        self.browser.get((self.folder / "p.html").as_uri())
        self.wait_for_replay()
        self.assertIn(HOSTILE, self.all(".aside")[0].text)
        self.assertIn("no steps to show", self.all(".solver")[-1].text)
        views = self.all(".replay")

        def grid(view=views[0]):
            return self.browser.execute_script(GRID, view)

        self.assertEqual(grid(), PUZZLE)
        self.all("#step")[0].click()
        self.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(grid(), "628" + PUZZLE[3:])

        scrub = "arguments[0].value = arguments[1];" \
            "arguments[0].dispatchEvent(new Event('input'))"
        for step, first_row in [(26, "62854719."), (25, "628547139")]:
            self.browser.execute_script(scrub, *self.all("#scrubber"), step)
            self.assertEqual(grid()[:9], first_row)
        self.assertEqual(len(self.all(".board .fault", views[0])), 1)
        self.assertEqual(self.texts(".order .active + text"), ["r1c9"])
        self.assertEqual(len(self.all(".order .settled")), 15)

        self.press(Keys.END)
        for name, view in zip(names, views):
            solved = self.call(DOKUBENCH, "solve", "p.json", "--solver", name)
            self.assertEqual(grid(view), solved.strip(), name)
        heat = self.texts(".heat .count", views[0])
        self.assertEqual(sum(map(int, heat)), 38)
        self.assertEqual(self.texts("summary", views[0]),
                         ["r1c8=3 failed after 2 trials"])

    def test_the_keys_do_the_same_after_any_click(self):
        self.replay(HARD, "--solver=dfs")
        for selector in ("#first", "#back", "#step", "[data-speed='40']",
                         "#scrubber", "[data-save=svg]"):
            self.all(selector)[0].click()
            start = self.step()
            self.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
            self.assertEqual(self.step(), start + 1, selector)
            self.press(Keys.SPACE)
            self.wait.until(lambda _: self.step() > start + 1)
            self.press(Keys.SPACE)
            self.assertEqual(self.all("#play")[0].text, "Play", selector)
            self.press(Keys.HOME)
            self.assertEqual(self.step(), 0, selector)

    def test_the_address_keeps_the_step_and_a_branch_stays_open(self):
        self.replay(PUZZLE, "--solver=counted", "--step=30")
        self.assertEqual(self.step(), 30)
        self.all("summary")[0].click()
        self.wait.until(lambda _: "r1c9=9" in self.all(".trials")[0].text)
        self.press(Keys.RIGHT, Keys.HOME, Keys.END, Keys.LEFT)
        self.assertIn("r1c9=9", self.all(".trials")[0].text)
        self.assertTrue(self.browser.current_url.endswith("#step=38"))
        self.browser.refresh()
        self.wait_for_replay()
        self.assertEqual(self.step(), 38)

    def test_the_address_catches_up_with_a_key_that_is_held(self):
        self.replay(HARD, "--solver=dlx", "--steps=400")
        # Chromium drops changes of the address past 200 in 10 seconds.
        self.browser.execute_script("""
            const held = { key: "ArrowRight", repeat: true };
            for (let count = 0; count < 300; count++)
              document.dispatchEvent(new KeyboardEvent("keydown", held));""")
        self.assertEqual(self.step(), 300)
        self.wait.until(lambda _: self.browser.current_url.endswith("=300"))

    def test_a_step_has_its_cell_its_numbers_and_its_sentence_in_view(self):
        def generated(layout, givens):
            return self.call(DOKUBENCH, "generate", f"--layout={layout}",
                             "--kind=random", f"--givens={givens}", "--seed=1")

        # The last of these steps of cdcl on HARD has a very long sentence.
        for puzzle, steps, solvers in [
                (HARD, 17, ["dlx", "cdcl"]),
                (generated("4x4", "40%"), 30, ["dlx", "cdcl"]),
                (generated("5x5", "60%"), 10, ["dlx", "local"])]:
            for shown in (solvers[:1], solvers):
                flags = [f"--solver={solver}" for solver in shown]
                self.replay(puzzle, f"--steps={steps}", *flags)
                for size in (PHONE, DESKTOP, LAPTOP):
                    self.resize(size)
                    named = sum(self.at_each_step(OUT_OF_VIEW), [])
                    with self.subTest(len(puzzle), shown=shown, size=size):
                        self.assertGreater(len(named), steps / 2)
                        self.assertEqual(sum(named, []), [])

    def test_a_pair_of_small_grids_fits_a_laptop_whole(self):
        sentences = self.replay(HARD, "--solver=cdcl", "--solver=dlx",
                                "--steps=20")
        self.resize(LAPTOP)
        self.go_to_first("Learn clause 2:", sentences)
        for panel in self.all(".replay"):
            grid = self.box(self.all(".board svg", panel)[0])
            sentence = self.box(self.all(".reason", panel)[0])
            self.assertLessEqual(grid["bottom"], sentence["top"])
            self.assertLessEqual(sentence["bottom"], LAPTOP[1])

    def test_the_tree_covers_a_search_whose_steps_are_cut(self):
        self.replay(HARD, "--solver=dlx", "--steps=20")
        self.assertIn("r8c7=3: 1,761 trials", self.texts(".tree text"))
        whole = self.box(self.all(".tree svg")[0])["width"]
        widest = max(self.box(b)["width"] for b in self.all(".tree .failed"))
        self.assertAlmostEqual(widest / whole, 1761 / 2080, places=2)
        cut, cursor = (self.box(line) for line in self.all(".tree .cursor"))
        self.assertLess(cursor["x"], cut["x"])
        self.press(Keys.END)
        self.assertEqual(self.box(self.all(".tree .cursor")[1])["x"], cut["x"])

    def test_clause_learning_shows_its_trail_graph_clause_and_backjump(self):
        sentences = self.replay(HARD, "--solver=cdcl")
        self.go_to_first("Conflict 1:", sentences)
        made = [told.split("decide ")[1].split(",")[0]
                for told in sentences[:self.step()] if "decide" in told]
        self.assertEqual(self.texts(".levels .decision + text"), made)
        self.assertEqual(self.texts(".graph .fault + text"), ["conflict"])
        lesson = self.go_to_first("Learn clause 1:", sentences)
        supposed = self.texts(".graph .node.current + text")
        self.assertEqual(len(supposed), 1)
        self.assertIn(f"then {opposite(supposed[0])}.", lesson)
        self.go_to_first("Backjump", sentences)
        self.assertEqual(self.texts(".levels .decision + text"), made[:-1])

    def test_the_graph_proves_each_learnt_clause(self):
        givens = [f"r{cell // 9 + 1}c{cell % 9 + 1}={value}"
                  for cell, value in enumerate(HARD) if value != "."]
        for solver, steps in [("cdcl", 200), ("cdcl:learning=decisions", 40),
                              ("cdcl:minimisation=none", 40)]:
            self.replay(HARD, f"--solver={solver}", f"--steps={steps}")
            found = self.at_each_step(GRAPH)
            # Then the givens are all that the graph takes for granted.
            self.assertNotIn("level 0", str([s["sentence"] for s in found]))
            graphs = [step for step in found if "rows" in step]
            self.assertGreater(len(graphs), 3)
            for graph in graphs:
                with self.subTest(solver, sentence=graph["sentence"]):
                    self.assert_proves_clause(graph, givens)

    def assert_proves_clause(self, graph, givens):
        lesson = graph["sentence"].split(" Otherwise")[0]
        *conditions, forced = re.findall(LITERAL, lesson)
        self.assertEqual(set(graph["conditions"]), set(conditions))
        self.assertEqual(graph["forced"], [forced])
        self.assertEqual(graph["hidden_arrows"], 0)
        known = []
        for row in graph["rows"]:
            literal, causes = row["literal"], row["causes"]
            derived = [cause for cause in causes if cause not in conditions]
            self.assertEqual(row["arrows"], derived)
            self.assertLessEqual(set(derived), set(known))
            if not causes:
                self.assertEqual(literal, opposite(forced))
            options = other_options(literal, row["why"])
            for option in options or []:
                self.assertTrue(
                    any(rules_out(c, option) for c in causes + givens), row)
            for cause in causes if options else []:
                self.assertTrue(any(rules_out(cause, o) for o in options), row)
            known.append(literal)
        self.assertEqual(known[-1], "conflict")

    def test_the_list_of_trials_gives_each_the_fate_that_the_tree_does(self):
        sentences = self.replay(HARD, "--solver=cdcl")
        self.assertIn("r8c7=3: 81 trials", self.texts(".tree .failed + text"))
        self.press(Keys.END)
        self.assertIn("r8c7=3 failed after 81 trials", self.texts("summary"))

        # Only the latest of the decisions that a backjump takes back failed.
        self.go_to_first("takes back 2 decisions", sentences)
        earlier = self.all(".trials > details")[-1]
        self.assertIn("was left unfinished after", earlier.text)
        self.all("summary", earlier)[0].click()
        self.wait.until(lambda _: len(self.texts("summary", earlier)) > 1)
        self.assertIn("failed after", self.texts("summary", earlier)[-1])

    def test_dancing_links_cover_and_uncover(self):
        sentences = self.replay(HARD, "--solver=dlx", "--steps=100")
        self.go_to_first("Covering its 4 items hides 5 other", sentences)
        self.assertEqual(len(self.all(".matrix .hidden")), 5)
        self.assertEqual(len(self.all(".matrix .covered")), 1)
        self.go_to_first("Uncovering", sentences)
        self.assertEqual(self.all(".matrix .hidden, .matrix .covered"), [])
        self.assertEqual(len(self.all(".matrix .uncovered")), 1)

    def test_the_queue_of_ac3_starts_with_the_arc_that_is_revised_next(self):
        sentences = self.replay(PUZZLE, "--solver=ac3", "--each-inference")
        self.go_to_first("can only be", sentences)
        front = self.texts(".queue .arc + text")[0]
        self.assertIn(f"Revise {front}:", sentences[self.step()])

    def test_a_technique_shows_its_pattern(self):
        puzzle = self.call(DOKUBENCH, "generate", "--rating=4.2")
        self.go_to_first("XY-wing", self.replay(puzzle, "--solver=human"))
        self.assertEqual(len(self.all(".board .cause")), 3)
        self.assertEqual(len(self.all(".board .key")), 6)
        self.assertEqual(self.texts(".ladder .current + text"),
                         ["4.2 XY-wing"])

    def test_a_dead_end_of_propagation_marks_its_cause(self):
        for solver in ("band", "cp"):
            sentences = self.replay(HARD, f"--solver={solver}")
            self.go_to_first("Dead end", sentences)
            self.assertTrue(self.all(".board .fault"), solver)
            self.assertTrue(self.all(".board .cause, .board .key"), solver)

    def test_local_search_draws_its_empty_cells_down_to_none(self):
        sentences = self.replay(HARD, "--solver=local", "--steps=50")
        self.go_to_first("must be emptied", sentences)
        self.assertTrue(self.all(".board .fault"))
        curve = self.box(self.all("path.curve")[0])
        levels = [self.box(rule)["y"] for rule in self.all(".empties .rule")]
        self.assertAlmostEqual(curve["top"], min(levels), delta=1)
        self.assertAlmostEqual(curve["bottom"], max(levels), delta=1)

    def test_a_large_grid_can_be_read_and_fits_beside_its_tree(self):
        puzzle = self.call(DOKUBENCH, "generate", "--layout=4x4",
                           "--kind=random", "--givens=110")
        self.replay(puzzle, "--solver=cp")
        for size in (PHONE, DESKTOP):
            self.resize(size)
            run = self.browser.execute_script
            self.assertGreaterEqual(run(SMALLEST_SYMBOL), 9)
            width = run("return document.documentElement.scrollWidth")
            self.assertLessEqual(width, size[0])
        for picture in self.all(".board svg, .tree svg"):
            self.assertLessEqual(self.box(picture)["right"], DESKTOP[0])
            self.assertLessEqual(self.box(picture)["bottom"], DESKTOP[1])

    def test_a_solver_without_steps_gets_no_controls(self):
        self.replay(PUZZLE, "--solver=sat")
        self.assertEqual(self.all(".controls"), [])

    def test_the_buttons_save_the_slide_that_the_command_draws(self):
        sentence = self.replay(HARD, "--solver=cdcl")[10]
        self.press(Keys.END)
        self.go_to(11)
        self.call(DOKUBENCH, "explain", "p.txt", "--solver=cdcl",
                  "--timeout=1h", "--step=11", "--out=slide.svg")
        for ending in ("svg", "png"):
            self.all(f"[data-save={ending}]")[0].click()
            saved = self.folder / f"cdcl-step-11.{ending}"
            self.wait.until(lambda _: saved.exists() and saved.stat().st_size)
        self.assertEqual(saved.read_bytes()[1:4], b"PNG")
        self.assertEqual(saved.with_suffix(".svg").read_bytes(),
                         (self.folder / "slide.svg").read_bytes())

        # A browser without a window has no print dialog.
        self.browser.execute_script("window.print = () => {}")
        self.all("[data-save=pdf]")[0].click()
        printed = self.browser.execute_cdp_cmd(
            "Page.printToPDF", {"preferCSSPageSize": True})
        (self.folder / "s.pdf").write_bytes(base64.b64decode(printed["data"]))
        text = self.call("pdftotext", "s.pdf", "-")
        self.assertEqual(text.count("\f"), 1)
        self.assertIn(sentence, " ".join(text.split()))
        self.assertNotIn("step by step", text)


if __name__ == "__main__":
    unittest.main()
