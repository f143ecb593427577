"use strict";
/* exported replay */

// The state of a search after some of its steps. Nothing here touches the page.

/** A trial, or the exclusion of one, with all that the search did under it. */
function node(step) {
  return { step, children: [], trials: 1, solutions: 0, isUndone: false };
}

function replay(puzzle, trace, count) {
  const root = node(null);
  // Each placement that stands, after the puzzle itself, with the candidates removed under it.
  const frames = [{ removed: [], path: [root] }];
  const ancestors = () => frames.flatMap((frame) => frame.path);
  let settled = 0;
  const steps = trace.steps.slice(0, count);
  for (const step of steps) {
    frames.splice(frames.length - step.undone).forEach((frame) => (frame.path[0].isUndone = true));
    settled += step.settled;
    const frame = frames.at(-1);
    frame.removed.push(...step.removed);
    if (step.kind === "trial" || step.kind === "exclude") {
      const child = node(step);
      frame.path.at(-1).children.push(child);
      ancestors().forEach((ancestor) => ancestor.trials++);
      if (step.kind === "trial") frames.push({ step, removed: [], path: [child] });
      else frame.path.push(child);
    }
    if (step.kind === "solution") ancestors().forEach((ancestor) => ancestor.solutions++);
  }
  const placements = frames.slice(1).map((frame) => frame.step);
  const removed = frames.flatMap((frame) => frame.removed);
  return { root, settled, placements, last: steps.at(-1), cells: cellsOf(puzzle, placements, removed) };
}

/** For each cell: its trial value, its live candidates, and how many placements rule out each other one. */
function cellsOf(puzzle, placements, removed) {
  const cells = puzzle.candidates.map((candidates) => ({ live: new Set(candidates), counters: new Map() }));
  for (const { cell, value } of placements) {
    cells[cell].value = value;
    const peers = new Set(puzzle.houses.filter((house) => house.includes(cell)).flat());
    for (const peer of peers) {
      if (peer === cell || !puzzle.candidates[peer].includes(value)) continue;
      cells[peer].live.delete(value);
      cells[peer].counters.set(value, (cells[peer].counters.get(value) ?? 0) + 1);
    }
  }
  for (const [cell, value] of removed) cells[cell].live.delete(value);
  return cells;
}
